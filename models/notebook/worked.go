package notebook

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// Worked holds the equations of a cell with their numbers filled in.
type Worked struct {
	// Regression.
	OLS, Ridge *Design
	// DualWeights is Xᵀα, summed as written.
	DualWeights []float64
	Prediction  Prediction

	// SVM: Σ α over the −1 class and over the +1 class.
	AlphaSums [2]float64
}

// Design is a regression fit's problem in matrix form, centred where there is an intercept.
type Design struct {
	*Fit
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
}

func (e *Evaluation) design(ctx context.Context, name string) (*Design, error) {
	fit, err := e.need(ctx, name)
	if err != nil {
		return nil, err
	}
	d := &Design{Fit: fit, Rows: e.Fitted()}
	if d.W, d.B = fit.FeatureWeights(); d.W == nil {
		d.B = fit.Intercept
	}
	for _, i := range d.Rows {
		d.Y = append(d.Y, e.points[i].Y)
		if d.W != nil {
			d.X = append(d.X, fit.Features(e.points[i].X))
		}
	}
	if d.W == nil {
		return d, nil
	}
	columns := make([][]float64, len(d.W))
	for j := range columns {
		columns[j] = make([]float64, len(d.X))
		for i, row := range d.X {
			columns[j][i] = row[j]
		}
	}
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
		row := make([]float64, len(columns))
		for k, other := range columns {
			row[k] = floats.Dot(column, other)
		}
		d.XtX, d.Xty = append(d.XtX, row), append(d.Xty, floats.Dot(column, d.Y))
	}
	return d, nil
}

// centre subtracts the mean. Going by way of the first value leaves a constant column exactly zero.
func centre(values []float64) {
	floats.AddConst(-values[0], values)
	floats.AddConst(-floats.Sum(values)/float64(len(values)), values)
}

// Alphas returns α for the fitted points.
func (d *Design) Alphas() []float64 {
	alphas := make([]float64, len(d.Rows))
	for row, i := range d.Rows {
		alphas[row] = d.Alpha[i]
	}
	return alphas
}

// Balance returns Σ αᵢyᵢ, or 0 where it is only rounding.
func (w *Worked) Balance() float64 {
	if balance := w.AlphaSums[1] - w.AlphaSums[0]; math.Abs(balance) > 1e-9*w.AlphaSums[1] {
		return balance
	}
	return 0
}

// Gram returns entry (a, b) of the matrix in ridge's dual: XXᵀ, or K without explicit features.
func (d *Design) Gram(a, b int) float64 {
	if d.X != nil {
		return floats.Dot(d.X[a], d.X[b])
	}
	return d.Similarity(d.Request.Points[d.Rows[a]], d.Request.Points[d.Rows[b]])
}

func (e *Evaluation) work(ctx context.Context) (w *Worked, err error) {
	w = &Worked{}
	if e.Cell.Type == SVM {
		if e.Lead == nil {
			return nil, e.Problem
		}
		for _, i := range e.Fitted() {
			w.AlphaSums[int(e.Sign(i)+1)/2] += e.Lead.Alpha[i]
		}
		return w, nil
	}
	if w.OLS, err = e.design(ctx, models.OLS); err != nil {
		return nil, err
	}
	if w.Ridge, err = e.design(ctx, models.Ridge); err != nil {
		return nil, err
	}
	ridge, at := w.Ridge, models.Point{X: e.Probe()}
	w.Prediction = Prediction{X: at.X, Features: ridge.Features(at.X), Primal: ridge.At(at.X, 0)}
	if ridge.Alpha == nil {
		return w, nil
	}
	p := &w.Prediction
	p.Dual, w.DualWeights = ridge.B, make([]float64, len(ridge.W))
	for row, i := range ridge.Rows {
		similarity := ridge.Similarity(e.points[i], at)
		p.Similarities = append(p.Similarities, similarity)
		p.Dual += ridge.Alpha[i] * similarity
		if ridge.X != nil {
			floats.AddScaled(w.DualWeights, ridge.Alpha[i], ridge.X[row])
		}
	}
	p.DigitsLost = !e.agree(p.Dual, p.Primal)
	return w, nil
}

// agree reports whether two values of y are the same to the digits shown.
func (e *Evaluation) agree(a, b float64) bool {
	return math.Abs(a-b) <= 1e-4*max(math.Abs(b), 1e-3*(e.View.Y[1]-e.View.Y[0]))
}
