package kernel

import (
	"math"

	"marginalia/models/internal/param"
)

var sigmoidSpec = Spec{
	Name: "sigmoid", Title: "Sigmoid", Formula: `\tanh(\gamma\, u \cdot v + \text{coef0})`,
	Help:       "The tanh of a dot product, as in a neural network.",
	Indefinite: true, InScikit: true,
	Parameters: []param.Parameter{
		Gamma,
		{
			Name: "coef0", Label: "coef0",
			Help: "Shifts the argument of tanh; a negative value makes the kernel behave more like RBF.",
			Kind: "number", Default: 1.0, Min: -param.Largest, Max: param.Largest, SliderMin: -5, SliderMax: 5,
			Low: "shifted down", High: "shifted up", Symbol: "coef0", Minor: true,
		},
	},
	New: func(p param.Params, _ int) Kernel { return sigmoid{p.Number("gamma"), p.Number("coef0")} },
}

// sigmoid is tanh(γ u·v + coef0).
type sigmoid struct{ gamma, coef0 float64 }

func (k sigmoid) At(u, v []float64) float64 { return math.Tanh(k.gamma*dot(u, v) + k.coef0) }

func (k sigmoid) column(dst []float64, points Rows, v []float64) {
	clear(dst)
	Plane(v).Add(dst, points)
	for i, product := range dst {
		dst[i] = math.Tanh(k.gamma*product + k.coef0)
	}
}

func (k sigmoid) sum(centres Rows, weights []float64) Surface {
	return sigmoidSum{terms{k, centres, weights}, k}
}

type sigmoidSum struct {
	terms
	sigmoid
}

// addGrid uses tanh(p + q) = 1 − 2/(exp(2p)·exp(2q) + 1), which needs one exponential a row and one a column.
func (s sigmoidSum) addGrid(dst []float64, g Grid) {
	const safeExponent = 300
	base, across := g.base(), make([]float64, len(g.Xs))
	for c, weight := range s.weights {
		centre, safe := s.centres.Row(c), true
		slope, rest := s.gamma*centre[g.Across], dot(centre, base)
		for i, x := range g.Xs {
			across[i], safe = math.Exp(2*slope*x), safe && math.Abs(slope*x) < safeExponent
		}
		for j, y := range g.Ys {
			q := centre[g.Up]*y + rest
			row, up := dst[j*len(across):][:len(across)], math.Exp(2*(s.gamma*q+s.coef0))
			for i, e := range across {
				if safe {
					row[i] += weight - 2*weight/(e*up+1)
				} else {
					row[i] += weight * math.Tanh(s.gamma*(centre[g.Across]*g.Xs[i]+q)+s.coef0)
				}
			}
		}
	}
}
