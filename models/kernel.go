package models

import "gonum.org/v1/gonum/floats"

// A vector is a point's inputs in fitted units. With one input, the second is 0.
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
}

// An explicitKernel has few enough features to list.
type explicitKernel interface {
	kernel
	// rank is the number of features, at most.
	rank() int
	// features returns them at some points, one column each, without a constant.
	features(points []vector) [][]float64
	// weigh returns the function w·features.
	weigh(w []float64) surface
}

// A gridSurface is a surface of two inputs.
type gridSurface interface {
	// addGrid adds the value at (xs[i], ys[j]) to dst[j*len(xs)+i].
	addGrid(dst, xs, ys []float64)
}

// KernelSpec declares a kernel.
type KernelSpec struct {
	Name, Title string
	Parameters  []Parameter
	// Straight says that its fits are lines, and Powers that its features are powers up to a degree.
	Straight, Powers bool
	// Indefinite says that it is not positive semi-definite, so that no optimum is claimed.
	Indefinite bool
	// Width, if not nil, returns how far a point's influence reaches, in fitted units.
	Width func(Params) float64

	build func(Params) kernel
}

var kernels = []*KernelSpec{&linearKernelSpec, &polyKernelSpec, &rbfKernelSpec, &sigmoidKernelSpec}

// LookupKernel returns a kernel's declaration. For any other name, it is that of the linear kernel.
func LookupKernel(name string) *KernelSpec {
	for _, k := range kernels {
		if k.Name == name {
			return k
		}
	}
	return &linearKernelSpec
}

// Kernel returns the declaration of the result's kernel, or of the linear one if the model has none.
func (r *Result) Kernel() *KernelSpec { return LookupKernel(r.Params.Text("kernel")) }

func newKernel(params Params) kernel { return LookupKernel(params.Text("kernel")).build(params) }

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
