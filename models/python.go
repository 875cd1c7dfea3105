package models

import (
	"math"
	"slices"

	"marginalia/models/internal/python"
)

// Recipe is a model's part of a Python script. Its Imports are whole import lines; NumPy is there already, as np.
// Its Body fits the arrays X and y, defines predict(X), and prints what is particular to the model. With two classes
// y is −1 or 1, and predict gives f; with more, both are indices in Result.Classes.
type Recipe = python.Recipe

// Estimator is a fit as a scikit-learn pipeline. Its Steps are expressions, which may read the table X and the column
// y. Its Imports are as a Recipe's, and its Definitions are whole functions and classes. It has no steps where that
// would not give the fit's numbers, and a notebook then takes the Recipe.
type Estimator = python.Estimator

// scripted makes a Spec's Python of a writer of package python.
func scripted(write func(python.Fit) Recipe) func(*Result) Recipe {
	return func(r *Result) Recipe { return write(r.forPython()) }
}

// estimated does the same for a Spec's Estimator.
func estimated(write func(python.Fit) Estimator) func(*Result) Estimator {
	return func(r *Result) Estimator { return write(r.forPython()) }
}

func (r *Result) forPython() python.Fit {
	fit := python.Fit{
		Params: r.Params, Kernel: r.Kernel(), Inputs: r.InputCount(), Y: r.sample.y, Classes: len(r.Classes),
		Objective: r.Objective, Weights: r.FittedWeights, Undetermined: r.Warned(warnNotUnique),
		LooseIntercept: slices.ContainsFunc(r.Parts(), func(m *Result) bool { return m.Warned(warnInterceptNotUnique) }),
	}
	points := r.Sample()
	for k, p := range points {
		fit.X = append(fit.X, r.spec.Task.Inputs(p))
		features := r.FeaturesAt(p)
		fit.FeatureSizes = append(fit.FeatureSizes, make([]float64, len(features)-len(fit.FeatureSizes))...)
		for j, feature := range features {
			fit.FeatureSizes[j] = max(fit.FeatureSizes[j], math.Abs(feature))
		}
		fit.KernelSize += r.Similarity(p, p) / float64(len(points))
		if r.Trimmed != nil && r.Trimmed[r.sample.used[k]] {
			fit.Trimmed = append(fit.Trimmed, k)
		}
	}
	if r.Kernel().Straight {
		fit.KernelSize -= r.Similarity(r.MeanPoint(), r.MeanPoint()) // the script centres them
	}
	return fit
}
