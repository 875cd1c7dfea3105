package models

import "gonum.org/v1/gonum/floats"

// A vector is a point's inputs in fitted units. Regression leaves the second at 0.
type vector [2]float64

func (u vector) dot(v vector) float64 { return u[0]*v[0] + u[1]*v[1] }

// A kernel is a similarity k(u, v).
type kernel interface {
	at(u, v vector) float64
	// column sets dst[i] to k(points[i], v).
	column(dst []float64, points []vector, v vector)
	// sum returns the function Σ weights[i]·k(centres[i], ·).
	sum(centres []vector, weights []float64) surface
}

// A surface is a weighted sum of kernels.
type surface interface {
	// add adds the value at points[i] to dst[i].
	add(dst []float64, points []vector)
	// addGrid adds the value at (xs[i], ys[j]) to dst[j*len(xs)+i].
	addGrid(dst, xs, ys []float64)
}

// A kernelFamily declares a kernel's parameters, and builds it from their values.
type kernelFamily struct {
	parameters []Parameter
	build      func(Params) kernel
}

var kernels = map[string]kernelFamily{"linear": linearFamily, "poly": polyFamily, "rbf": rbfFamily, "sigmoid": sigmoidFamily}

func newKernel(params Params) kernel { return kernels[params.Text("kernel")].build(params) }

// kernelSum evaluates a surface term by term.
type kernelSum struct {
	kernel  kernel
	centres []vector
	weights []float64
}

func (s kernelSum) add(dst []float64, points []vector) {
	column := make([]float64, len(s.centres))
	for i, p := range points {
		s.kernel.column(column, s.centres, p)
		dst[i] += floats.Dot(column, s.weights)
	}
}
