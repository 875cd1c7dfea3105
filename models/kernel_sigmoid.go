package models

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

var sigmoidKernelSpec = KernelSpec{
	Name: "sigmoid", Title: "Sigmoid", Indefinite: true,
	Parameters: []Parameter{
		gammaParameter,
		{
			Name: "coef0", Label: "coef0",
			Help: "Shifts the argument of tanh; a negative value makes the kernel behave more like RBF.",
			Kind: "number", Default: 1.0, Min: -largestNumber, Max: largestNumber, SliderMin: -5, SliderMax: 5,
			Low: "shifted down", High: "shifted up", Symbol: "coef0", Minor: true,
		},
	},
	build: func(p Params) kernel { return sigmoidKernel{gamma: p.Number("gamma"), coef0: p.Number("coef0")} },
}

// sigmoidKernel is tanh(γ u·v + coef0). It is not positive semi-definite.
type sigmoidKernel struct{ gamma, coef0 float64 }

func (k sigmoidKernel) at(u, v vector) float64 { return math.Tanh(k.gamma*u.dot(v) + k.coef0) }

func (k sigmoidKernel) between(u, v []float64) float64 {
	return math.Tanh(k.gamma*floats.Dot(u, v) + k.coef0)
}

func (k sigmoidKernel) column(dst []float64, points []vector, v vector) {
	for i, u := range points {
		dst[i] = k.at(u, v)
	}
}

func (k sigmoidKernel) sum(centres []vector, weights []float64) surface {
	return sigmoidSurface{kernelSum{k, centres, weights}, k}
}

type sigmoidSurface struct {
	kernelSum
	sigmoidKernel
}

// addGrid uses tanh(p + q) = 1 − 2/(exp(2p)·exp(2q) + 1), which needs one exponential a row and one a column.
func (s sigmoidSurface) addGrid(dst, xs, ys []float64) {
	const safeExponent = 300
	across := make([]float64, len(xs))
	for c, centre := range s.centres {
		weight, safe := s.weights[c], true
		for i, x := range xs {
			p := s.gamma * centre[0] * x
			across[i], safe = math.Exp(2*p), safe && math.Abs(p) < safeExponent
		}
		for j, y := range ys {
			row, up := dst[j*len(xs):][:len(xs)], math.Exp(2*(s.gamma*centre[1]*y+s.coef0))
			for i, e := range across {
				if safe {
					row[i] += weight - 2*weight/(e*up+1)
				} else {
					row[i] += weight * s.at(centre, vector{xs[i], y})
				}
			}
		}
	}
}
