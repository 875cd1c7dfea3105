package notebook

// The solvers that an SVM can be watched with.
const (
	SGD = "sgd"
	SMO = "smo"
)

// MaxMoves bounds the pairs that are moved by hand.
const MaxMoves = 200

// maxRate is far beyond the step size at which any descent diverges.
const maxRate = 1e100

// A Move sets one point's α by hand, and a second's so that the classes stay in balance. Points count from 1.
type Move struct {
	First  int `json:"first"`
	Second int `json:"second"`
	// Alpha is nil until it has been moved.
	Alpha *float64 `json:"alpha,omitempty"`
}

func (s Study) checkSolving() error {
	if s.Solver != "" && s.Solver != SGD && s.Solver != SMO {
		return oneOf("A solver", s.Solver, SGD, SMO)
	}
	if s.Rate < 0 || !within(maxRate, s.Rate) {
		return invalid("A step size is a number above 0, and up to %g.", maxRate)
	}
	return atMost("moves by hand", len(s.Moves), MaxMoves)
}
