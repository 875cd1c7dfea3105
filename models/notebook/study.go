package notebook

import (
	"cmp"
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
)

// Limits on a study.
const (
	MaxFolds     = 20
	MaxTestShare = 0.9
	// MaxSweepValues bounds the values that are typed for one parameter, and MaxMoves the pairs moved by hand.
	MaxSweepValues = 8
	MaxMoves       = 200
	// maxRate is far beyond the step size at which any descent diverges.
	maxRate = 1e100
)

const defaultFolds = 5

// Study holds the settings of the tabs under a figure.
type Study struct {
	// Sweep and SweepBy name the parameters across and down the tiles, and Vary the one that is cross-validated.
	Sweep   string `json:"sweep,omitempty"`
	SweepBy string `json:"sweep_by,omitempty"`
	Vary    string `json:"vary,omitempty"`
	// Values holds the values that were typed for a sweep, by parameter.
	Values    map[string][]float64 `json:"values,omitempty"`
	Folds     int                  `json:"folds"`
	FoldSeed  uint32               `json:"fold_seed,omitempty"`
	TestShare float64              `json:"test_share,omitempty"`
	TestSeed  uint32               `json:"test_seed,omitempty"`
	// TestLast holds out the share with the largest x, in place of a seeded one.
	TestLast bool   `json:"test_last,omitempty"`
	Step     int    `json:"step,omitempty"`
	StepSeed uint32 `json:"step_seed,omitempty"`
	// Solver chooses between SGD and SMO where both apply. Rate is gradient descent's step size, or 0 for the usual.
	Solver string  `json:"solver,omitempty"`
	Rate   float64 `json:"rate,omitempty"`
	// Moves are made by hand, after SMO's steps.
	Moves []Move `json:"moves,omitempty"`
	// Budget is a t that is more than the unpenalised fit spends.
	Budget float64 `json:"budget,omitempty"`
	// Probe is the x of the worked prediction. With ProbeY, it is where a classifier's f is read.
	Probe  *float64 `json:"probe,omitempty"`
	ProbeY *float64 `json:"probe_y,omitempty"`
	// ProbeInputs holds the worked prediction's inputs that are not on show, as x1, x2, …. One left out is at its mean.
	ProbeInputs map[string]float64 `json:"probe_inputs,omitempty"`
	// Height names what the Lift tab raises the points by, and Rise is how many per cent of its film have run.
	Height string   `json:"height,omitempty"`
	Rise   *float64 `json:"rise,omitempty"`
	// Threshold is the f above which the ROC tab predicts the +1 class.
	Threshold float64 `json:"threshold,omitempty"`
	// Tune and MeanRecall are the switches of the Compare tab.
	Tune       bool `json:"tune,omitempty"`
	MeanRecall bool `json:"mean_recall,omitempty"`
	// Rival is the Style of the fit that the one in focus is set against on the figure.
	Rival int `json:"rival,omitempty"`
	// Selected and Other count points from 1.
	Selected int `json:"selected,omitempty"`
	Other    int `json:"other,omitempty"`
}

// The solvers that an SVM can be watched with.
const (
	SGD = "sgd"
	SMO = "smo"
)

// A Move sets one point's α by hand, and a second's so that the classes stay in balance. Points count from 1.
type Move struct {
	First  int `json:"first"`
	Second int `json:"second"`
	// Alpha is nil until it has been moved.
	Alpha *float64 `json:"alpha,omitempty"`
}

func (c *Cell) normalizeStudy() error {
	s := &c.Study
	s.Folds = cmp.Or(s.Folds, defaultFolds)
	for name, values := range s.Values {
		if _, known := c.Parameter(name); !known {
			return c.noParameter(name)
		}
		if err := atMost("values in a sweep", len(values), MaxSweepValues); err != nil {
			return err
		}
	}
	switch {
	case s.Folds < 2 || s.Folds > MaxFolds:
		return invalid("Cross-validation takes 2 to %d folds, not %d.", MaxFolds, s.Folds)
	case s.TestShare < 0 || s.TestShare > MaxTestShare:
		return invalid("The share of test points is between 0 and %g, not %g.", MaxTestShare, s.TestShare)
	case s.Probe != nil && !within(models.MaxCoordinate, *s.Probe):
		return invalid("The x to predict at must be within ±%s.", notation.Brief(models.MaxCoordinate))
	case len(s.ProbeInputs) > models.MaxInputs || !within(models.MaxCoordinate, slices.Collect(maps.Values(s.ProbeInputs))...):
		return invalid("A prediction takes up to %d inputs, within ±%s.", models.MaxInputs, notation.Brief(models.MaxCoordinate))
	case s.ProbeY != nil && !within(models.MaxCoordinate, *s.ProbeY):
		return invalid("The probe must be within ±%s.", notation.Brief(models.MaxCoordinate))
	case s.Height != "" && !identifier.MatchString(s.Height):
		return invalid("%.40q is not the name of a height.", s.Height)
	case c.Tab != "" && !identifier.MatchString(c.Tab):
		return invalid("%.40q is not the name of a tab.", c.Tab)
	}
	return nil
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
