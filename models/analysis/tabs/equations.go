package tabs

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

// Worked holds the equations of the fit in focus, with their numbers filled in.
type Worked struct {
	// Design is for a regression.
	*Design
	// DualWeights is Xᵀα, or a linear classifier's Σ αᵢyᵢxᵢ, summed as written.
	DualWeights []float64
	Prediction  Prediction

	// AlphaSums is Σ α over the −1 class and over the +1 class, for a classifier of two.
	AlphaSums [2]float64
	// Vote is a classifier's f at one of its points, as a sum over the support vectors.
	Vote *Vote
}

// Design is a regression fit's problem in matrix form, centred where there is an intercept.
type Design struct {
	*analysis.Fit
	// X has a row per fitted point. It is nil for the RBF kernel, as are the fields made from it.
	X      [][]float64
	Y      []float64
	XtX    [][]float64
	Xty, W []float64
	B      float64
	// Rows are the indices of the fitted points.
	Rows []int
}

// Prediction is f at one x by both routes.
type Prediction struct {
	X float64
	// Features and Similarities are φ(x), and k(xᵢ, x) for each fitted point.
	Features, Similarities []float64
	Primal, Dual           float64
	// DigitsLost is set where cancellation has spoilt the sum over α.
	DigitsLost bool
	// Caution is empty unless X lies far outside the data.
	Caution string
}

func newDesign(fit *analysis.Fit) *Design {
	points := fit.Sample.Points
	d := &Design{Fit: fit, Rows: fit.Sample.Used()}
	if d.W, d.B = fit.FeatureWeights(); len(d.W) == 0 {
		d.W, d.B = nil, dualOffset(fit)
	}
	for _, i := range d.Rows {
		d.Y = append(d.Y, points[i].Y)
		if d.W != nil {
			d.X = append(d.X, fit.FeaturesAt(points[i]))
		}
	}
	if d.W == nil {
		return d
	}
	columns := lists.Make(len(d.W), func(j int) []float64 {
		return lists.Map(d.X, func(row []float64) float64 { return row[j] })
	})
	if fit.Params.Bool("intercept") {
		centre(d.Y)
		for j, column := range columns {
			centre(column)
			for i, v := range column {
				d.X[i][j] = v
			}
		}
	}
	for _, column := range columns {
		row := lists.Map(columns, func(other []float64) float64 { return floats.Dot(column, other) })
		d.XtX, d.Xty = append(d.XtX, row), append(d.Xty, floats.Dot(column, d.Y))
	}
	return d
}

// withoutRounding gives exactly 0 to a standardized input that is held at its mean.
func (d *Design) withoutRounding(features []float64) []float64 {
	const rounding = 1e-12
	if d.Sample.Inputs() == 1 || !d.Params.Bool("standardize") {
		return features
	}
	for j, v := range features {
		if math.Abs(v) < rounding {
			features[j] = 0
		}
	}
	return features
}

// centre subtracts the mean. Going by way of the first value leaves a constant column exactly zero.
func centre(values []float64) {
	floats.AddConst(-values[0], values)
	floats.AddConst(-floats.Sum(values)/float64(len(values)), values)
}

// Alphas returns α for the fitted points.
func (d *Design) Alphas() []float64 { return num.Pick(d.Alpha, d.Rows) }

// Balance returns Σ αᵢyᵢ, or 0 where it is only rounding.
func (w *Worked) Balance() float64 {
	const rounding = 1e-9
	if balance := w.AlphaSums[1] - w.AlphaSums[0]; math.Abs(balance) > rounding*w.AlphaSums[1] {
		return balance
	}
	return 0
}

// TubeSums are the sums in the dual of a tube.
type TubeSums struct {
	// Targets is Σ αᵢyᵢ, and Up and Down are Σ |αᵢ| over the positive and the negative α.
	Targets, Up, Down float64
}

// TubeSums adds up the multipliers of a fit with a tube.
func (d *Design) TubeSums() (sums TubeSums) {
	// Since Σ α = 0, y's level adds nothing but rounding.
	level := d.MeanPoint().Y
	for _, i := range d.Rows {
		sums.Targets += d.Alpha[i] * (d.Sample.Points[i].Y - level)
		sums.Up, sums.Down = sums.Up+max(d.Alpha[i], 0), sums.Down+max(-d.Alpha[i], 0)
	}
	return sums
}

// Gram returns entry (a, b) of the matrix in ridge's dual: XXᵀ, or K without explicit features.
func (d *Design) Gram(a, b int) float64 {
	if d.X != nil {
		return floats.Dot(d.X[a], d.X[b])
	}
	return d.Similarity(d.Request.Points[d.Rows[a]], d.Request.Points[d.Rows[b]])
}

// NewWorked computes the Equations tab.
func NewWorked(_ context.Context, e *analysis.Evaluation, _ SoFar[Worked]) (*Worked, error) {
	fit := e.Focus
	if e.Classified {
		w := &Worked{Design: &Design{Fit: fit}}
		if fit.Has(models.OffersDual) {
			w.Vote, w.DualWeights = newVote(e, fit), summedWeights(fit)
			for _, i := range e.Used() {
				w.AlphaSums[int(fit.Sign(i)+1)/2] += fit.Alpha[i]
			}
		}
		return w, nil
	}
	w, at := &Worked{Design: newDesign(fit)}, e.ProbePoint()
	p := &w.Prediction
	*p = Prediction{X: e.Probe(), Primal: fit.Predict(at), Caution: e.Extrapolation(at)}
	if w.W != nil {
		p.Features = w.withoutRounding(fit.FeaturesAt(at))
	}
	if fit.Alpha == nil {
		return w, nil
	}
	p.Dual, w.DualWeights = w.B, make([]float64, len(w.W))
	for row, i := range w.Rows {
		similarity := fit.Similarity(e.Points[i], at)
		p.Similarities = append(p.Similarities, similarity)
		p.Dual += fit.Alpha[i] * similarity
		if w.X != nil {
			floats.AddScaled(w.DualWeights, fit.Alpha[i], w.X[row])
		}
	}
	p.DigitsLost = !agree(e, p.Dual, p.Primal)
	return w, nil
}

// agree reports whether two values of y are the same to the digits shown.
func agree(e *analysis.Evaluation, a, b float64) bool {
	const lastDigit, nearZero = 1e-4, 1e-3 // the second is a share of the view
	return math.Abs(a-b) <= lastDigit*max(math.Abs(b), nearZero*e.View.Height())
}
