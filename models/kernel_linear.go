package models

// The linear kernel u·v is the polynomial kernel of degree 1 without a constant.
var linearKernelSpec = KernelSpec{
	Name: "linear", Title: "Linear", Straight: true,
	build: func(Params) kernel { return polyKernel{degree: 1, gamma: 1, linear: true} },
}
