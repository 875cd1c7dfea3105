package models

import (
	"math"
	"slices"

	"marginalia/models/internal/python"
)

// scripted makes a Spec's Python of a writer of package python.
func scripted(write func(python.Fit) python.Recipe) func(*Result) Recipe {
	return func(r *Result) Recipe { return Recipe(write(r.forPython())) }
}

// estimated does the same for a Spec's Estimator.
func estimated(write func(python.Fit) python.Estimator) func(*Result) Estimator {
	return func(r *Result) Estimator { return Estimator(write(r.forPython())) }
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
