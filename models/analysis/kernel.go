package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/notation"
)

// maxGramRows keeps each entry of the heat map large enough to see.
const maxGramRows = 60

// KernelView shows the kernel at work on a cell's points.
type KernelView struct {
	Fit *Fit
	// Rows are the points of the Gram matrix: by x, or by class and then x. Of many, it is an even sample.
	Rows []int
	Gram [][]float64
	// Selected and Other are indices of fitted points.
	Selected, Other int

	// Offset is b in Σ αᵢ k(xᵢ, x) + b, and DigitsLost is set where that sum cancels to noise. Regression only.
	Offset     float64
	DigitsLost bool

	slice func(x float64) models.Point

	// Pair is for a classifier only.
	Pair *Pair
}

// Pair is the kernel (u·v + 1)² for two points, worked directly and through its features.
type Pair struct {
	U, V                 [2]float64
	PhiU, PhiV           []float64
	Direct, WithFeatures float64
}

// Kernel computes the Kernel tab.
func (e *Evaluation) Kernel(_ context.Context, _ Progress) (*KernelView, error) {
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	if fit.Alpha == nil {
		strength, _ := fit.Form.Parameter(fit.Form.Spec.Strength)
		return nil, &Obstacle{
			Message: "Without a penalty there is no α, and so no bumps.",
			Remedy:  models.Params{strength.Name: strength.Default}, Offer: "Use " + notation.Setting(strength, strength.Default),
		}
	}
	fitted := e.Used()
	among := func(number, otherwise int) int {
		if slices.Contains(fitted, number-1) {
			return number - 1
		}
		return otherwise
	}
	k := &KernelView{Fit: fit, Selected: among(e.Cell.Study.Selected, fit.middlePull(fitted))}
	k.Other = among(e.Cell.Study.Other, fitted[0])
	k.Rows = e.gramRows(fitted, k.Selected)
	for _, a := range k.Rows {
		row := make([]float64, len(k.Rows))
		for j, b := range k.Rows {
			row[j] = fit.Similarity(e.Points[a], e.Points[b])
		}
		k.Gram = append(k.Gram, row)
	}
	if e.Classified {
		k.Pair = newPair(inFittedUnits(fit, e.Points[k.Selected]), inFittedUnits(fit, e.Points[k.Other]))
		return k, nil
	}
	k.Offset, k.slice = fit.dualOffset(), e.Slice()
	sum := k.Offset
	for _, i := range fitted {
		sum += fit.Alpha[i] * fit.Similarity(e.Points[i], e.Points[k.Selected])
	}
	k.DigitsLost = !e.agree(sum, fit.Fitted[k.Selected])
	return k, nil
}

// Bump returns αᵢ k(xᵢ, x).
func (k *KernelView) Bump(i int, x float64) float64 {
	return k.Fit.Alpha[i] * k.Fit.Similarity(k.Fit.Request.Points[i], k.slice(x))
}

func (e *Evaluation) gramRows(fitted []int, selected int) []int {
	order := func(a, b int) int {
		byClass := 0
		if e.Classified {
			byClass = e.Data.Points[a].Class - e.Data.Points[b].Class
		}
		return cmp.Or(byClass, cmp.Compare(e.Across(a), e.Across(b)), a-b)
	}
	sorted := slices.SortedFunc(slices.Values(fitted), order)
	if len(sorted) <= maxGramRows {
		return sorted
	}
	rows := []int{selected}
	for i := range maxGramRows - 1 {
		rows = append(rows, sorted[i*len(sorted)/(maxGramRows-1)])
	}
	slices.SortFunc(rows, order)
	return slices.Compact(rows)
}

func inFittedUnits(fit *Fit, p models.Point) [2]float64 {
	centre, scale := fit.Scaling()
	return [2]float64{(p.X - centre[0]) / scale[0], (p.Y - centre[1]) / scale[1]}
}

func newPair(u, v [2]float64) *Pair {
	features := func(p [2]float64) []float64 {
		x, y := p[0], p[1]
		return []float64{1, math.Sqrt2 * x, math.Sqrt2 * y, x * x, math.Sqrt2 * x * y, y * y}
	}
	p := &Pair{U: u, V: v, PhiU: features(u), PhiV: features(v)}
	base := u[0]*v[0] + u[1]*v[1] + 1
	p.Direct, p.WithFeatures = base*base, floats.Dot(p.PhiU, p.PhiV)
	return p
}
