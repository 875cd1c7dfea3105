package tabs

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
)

// Vote is f(x) = Σ αᵢyᵢ k(xᵢ, x) + b at one point, in fitted units, over the points whose α is not 0.
type Vote struct {
	// Point is the index of x.
	Point int
	// Voters are the indices of those points, the largest term first. Pulls holds their αᵢyᵢ.
	Voters              []int
	Pulls, Similarities []float64
	B, F                float64
	// DigitsLost is set where the terms so dwarf f that rounding spoils their sum.
	DigitsLost bool
}

func newVote(e *analysis.Evaluation, fit *analysis.Fit) *Vote {
	v := &Vote{Point: e.Cell.Study.Selected - 1}
	if v.Point < 0 || v.Point >= len(e.Points) {
		v.Point = e.Used()[0]
	}
	similarities := make([]float64, len(e.Points))
	for i, alpha := range fit.Alpha {
		if alpha != 0 {
			v.Voters, similarities[i] = append(v.Voters, i), fit.Similarity(e.Points[i], e.Points[v.Point])
		}
	}
	size := func(i int) float64 { return math.Abs(fit.Alpha[i] * similarities[i]) }
	slices.SortStableFunc(v.Voters, func(a, b int) int { return cmp.Compare(size(b), size(a)) })
	for _, i := range v.Voters {
		v.Pulls, v.Similarities = append(v.Pulls, fit.Alpha[i]*fit.Sign(i)), append(v.Similarities, similarities[i])
	}
	if v.B, v.F = fit.Intercept, fit.Fitted[v.Point]; fit.Kernel().Straight && fit.Line != nil {
		centre, _ := fit.InputScaling()
		v.B = fit.Line.At(centre...)
	}
	const shownDigits = 1e-4
	v.DigitsLost = !(math.Abs(floats.Dot(v.Pulls, v.Similarities)+v.B-v.F) <= shownDigits*max(1, math.Abs(v.F)))
	return v
}

// summedWeights returns Σ αᵢyᵢxᵢ in fitted units, or nil for a curved kernel.
func summedWeights(fit *analysis.Fit) []float64 {
	if !fit.Kernel().Straight {
		return nil
	}
	// Since Σ αᵢyᵢ = 0, measuring from one of the points changes nothing, and far from 0 it saves digits.
	origin := inFittedUnits(fit, fit.Sample.Points[fit.Sample.Used()[0]])
	w := make([]float64, len(origin))
	for i, alpha := range fit.Alpha {
		if alpha != 0 {
			x := inFittedUnits(fit, fit.Sample.Points[i])
			floats.AddScaled(w, alpha*fit.Sign(i), floats.SubTo(x, x, origin))
		}
	}
	return w
}

// inFittedUnits returns a classifier's inputs at a point.
func inFittedUnits(fit *analysis.Fit, p models.Point) []float64 {
	centre, scale := fit.InputScaling()
	x := models.Classification.Inputs(p)
	floats.Sub(x, centre)
	floats.Div(x, scale)
	return x
}
