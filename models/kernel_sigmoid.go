package models

import "math"

var sigmoidFamily = kernelFamily{
	parameters: []Parameter{
		gammaParameter,
		{
			Name: "coef0", Label: "coef0", Help: "Shifts the argument of tanh; a negative value makes the kernel behave more like RBF.",
			Kind: "number", Default: 1.0, Min: -largestNumber, Max: largestNumber, SliderMin: -5, SliderMax: 5, Low: "shifted down", High: "shifted up",
		},
	},
	build: func(p Params) kernel { return sigmoidKernel{gamma: p.Number("gamma"), coef0: p.Number("coef0")} },
}

// sigmoidKernel is tanh(γ u·v + coef0). It is not positive semi-definite.
type sigmoidKernel struct{ gamma, coef0 float64 }

func (k sigmoidKernel) at(u, v vector) float64 { return math.Tanh(k.gamma*u.dot(v) + k.coef0) }

func (k sigmoidKernel) column(dst []float64, points []vector, v vector) {
	for i, u := range points {
		dst[i] = k.at(u, v)
	}
}

func (k sigmoidKernel) sum(centres []vector, weights []float64) surface {
	return kernelSum{k, centres, weights}
}
