package models

import (
	"fmt"
	"slices"
	"strings"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

// KernelSpec declares a kernel: its Name, Title, Formula in TeX and Parameters, the function New that
// makes it, its Python, and what may be assumed of it. "go doc ./models/internal/kernel Spec" has each field.
type KernelSpec = kernel.Spec

// Kernel is a similarity k(u, v): its one method is At(u, v []float64) float64.
type Kernel = kernel.Kernel

// KernelFunc makes a Kernel of a func(u, v []float64) float64.
type KernelFunc = kernel.Func

// linear is the kernel of a model that is given none.
const linear = "linear"

var kernels []*KernelSpec

// RegisterKernel adds a kernel, and offers it to each of this package's models that can take it. It is
// for a program's init, and panics if the name is taken or New is missing.
func RegisterKernel(k KernelSpec) {
	if _, err := FindKernel(k.Name); err == nil || k.Name == "" || k.New == nil {
		panic("models: a kernel needs a name of its own, and a New: " + k.Name)
	}
	kernels = append(kernels, &k)
	for _, spec := range specs {
		at := slices.IndexFunc(spec.Parameters, func(p Parameter) bool { return p.Name == "kernel" })
		if spec.takes != nil && spec.takes(&k) {
			spec.Parameters[at].Choices = append(spec.Parameters[at].Choices, k.Name)
		}
	}
}

// FindKernel returns a kernel's declaration, or an *Error that lists the kernels.
func FindKernel(name string) (*KernelSpec, error) {
	if at := slices.IndexFunc(kernels, func(k *KernelSpec) bool { return k.Name == name }); at >= 0 {
		return kernels[at], nil
	}
	names := lists.Map(kernels, func(k *KernelSpec) string { return k.Name })
	return nil, Errorf(CodeInvalid, "The kernel must be one of %s, not %s.", strings.Join(names, ", "), words.Quote(name))
}

// LookupKernel is FindKernel for a name that has been checked, or is empty. For any other name than a
// kernel's it returns the linear kernel's declaration.
func LookupKernel(name string) *KernelSpec {
	if name != "" {
		if k, err := FindKernel(name); err == nil {
			return k
		}
	}
	return kernels[0]
}

// Kernel returns the declaration of the result's kernel, or of the linear one if the model has none.
func (r *Result) Kernel() *KernelSpec { return LookupKernel(r.Params.Text("kernel")) }

// kernelParameter gets its choices as the kernels are registered.
var kernelParameter = Parameter{
	Name: "kernel", Label: "Kernel", Kind: "choice", Default: linear,
	Help: "How the similarity of two points is measured, which sets the shapes that the fit can take.",
}

func definite(k *KernelSpec) bool { return !k.Indefinite }

// buildKernel chooses the kernel's missing parameters from the sample, and makes it.
func (r *Result) buildKernel() error {
	spec, s := r.Kernel(), r.sample
	for _, p := range spec.Parameters {
		switch {
		case r.Params[p.Name] != nil:
		case p.Name == kernel.Gamma.Name:
			r.Params[p.Name] = s.defaultGamma()
		case spec.Choose != nil:
			r.Params[p.Name] = spec.Choose(p.Name, s.x, s.y)
		default:
			return Errorf(CodeInvalid, "The %s kernel needs a value for %s.", spec.Name, p.Name)
		}
	}
	if spec.Series {
		s.centre[0], s.scale[0] = 0, 1
	}
	r.kernel, r.units = spec.New(r.Params, r.InputCount()), s.units()
	return nil
}

// checkKernelSize refuses more points than a fit can take whose work grows with their square.
func (r *Result) checkKernelSize(most int) error {
	if len(r.sample.used) <= most {
		return nil
	}
	inputs := "one input"
	if count := r.InputCount(); count > 1 {
		inputs = fmt.Sprintf("%d inputs", count)
	}
	return Errorf(CodeOutOfReach, "With %s and these settings this kernel can fit up to %d points, and there are %d. "+
		"Use a sample of them, or the linear kernel.", inputs, most, len(r.sample.used))
}

// Similarity returns the kernel k(u, v) as fitted, for points in the data's units. For a model
// without a kernel it is the dot product of the two points' FeaturesAt.
func (r *Result) Similarity(u, v Point) float64 {
	if r.Params.Text("kernel") == "" {
		var dot float64
		other := r.FeaturesAt(v)
		for j, feature := range r.FeaturesAt(u) {
			dot += feature * other[j]
		}
		return dot
	}
	pair := r.units.rows(r.sample.complete(u), r.sample.complete(v))
	return r.kernel.At(pair.Row(0), pair.Row(1))
}
