package kernel

import (
	"slices"

	"marginalia/models/internal/param"
)

// Spec declares a kernel. Checks, controls, flags, solvers, figures and scripts all read it.
type Spec struct {
	// Name is for requests, and Title for people.
	Name, Title string
	// Help says in a sentence what its fits are like.
	Help string
	// Formula is k(u, v) in TeX. A parameter in it is written \gamma, or like \text{degree}.
	Formula    string
	Parameters []param.Parameter
	// New returns the kernel for vectors of this many inputs. Every parameter has its value.
	New func(p param.Params, inputs int) Kernel

	// Straight says that its fits are lines, and Powers that its features are powers up to a degree.
	Straight, Powers bool
	// Indefinite says that it is not positive semi-definite, so that no optimum is claimed.
	// Only the SVM takes such a kernel.
	Indefinite bool
	// Series says that it is for a regression of one input, and reads that in the data's own units.
	Series bool
	// Width, if not nil, returns how far a point's influence reaches, in fitted units. It says too that
	// the kernel is positive, and depends on u − v alone.
	Width func(param.Params) float64

	// Choose returns, for a Series, the value of a parameter other than γ that has no default.
	Choose func(name string, x, y []float64) float64
	// UsualGamma, unless it is 0, is a γ that suits any data, because this kernel's γ has no units.
	UsualGamma float64

	// Python is an expression for the matrix of k between the rows of the arrays U and V, in NumPy (np)
	// and the parameters' names, and Imports are the lines that it needs.
	Python  string
	Imports []string
	// InScikit says instead that scikit-learn's estimators take its name and its parameters as they are.
	InScikit bool
}

// ReadsTargets reports whether the kernel must read y for a parameter that is not given.
func (k *Spec) ReadsTargets(given param.Params) bool {
	return slices.ContainsFunc(k.Parameters, func(p param.Parameter) bool {
		return given[p.Name] == nil && p.Default == nil && p.Name != Gamma.Name
	})
}

// BuiltIn lists the kernels of this package, in the order in which they are offered.
var BuiltIn = []Spec{linearSpec, polySpec, rbfSpec, laplacianSpec, periodicSpec, sigmoidSpec}

// Gamma is the parameter that most kernels share. Without a value it is 1 over the inputs' total variance.
var Gamma = param.Parameter{
	Name: "gamma", Label: "Kernel γ",
	Help: "Scales the inputs inside the kernel: a larger γ lets the fit bend more sharply.",
	Kind: "number", Min: param.Smallest, Max: param.Largest, SliderMin: 1e-3, SliderMax: 1e3, Log: true,
	Low: "smooth", High: "wiggly", Symbol: "γ", Smoother: -1,
}
