package lessontest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
)

// textbook is a regression worked out from its formula, with none of the product's solvers.
type textbook struct {
	model  string
	params models.Params
	points []models.Point
	// w multiplies the features, or holds kernel ridge's α.
	w        []float64
	b        float64
	features func(models.Point) []float64
}

// textbook works out the fit in focus, and requires the figure to agree at every point.
func (f figure) textbook() textbook {
	f.Helper()
	return f.textbookOf(f.Focus)
}

func (f figure) textbookOf(fit *analysis.Fit) textbook {
	f.Helper()
	fitted := slices.DeleteFunc(slices.Clone(fit.Sample.Points), func(p models.Point) bool { return p.Test })
	t := textbook{model: fit.Request.Model, params: fit.Params}.on(fitted)
	for i, p := range fit.Sample.Points {
		if !near(fit.Fitted[i], t.at(p), 1e-5) {
			f.Fatalf("%s: %s gives %g at point %d, and its formula %g", f.Cell.ID, fit.Label, fit.Fitted[i], i+1, t.at(p))
		}
	}
	return t
}

// on fits the same model to other points.
func (t textbook) on(points []models.Point) textbook {
	t.points = points
	if t.model == "kernel_ridge" {
		return t.byKernel()
	}
	t.features = t.columns()
	switch t.model {
	case "lasso":
		return t.byCoordinates()
	case "huber":
		return t.byReweighting()
	}
	return t.byLeastSquares(slices.Repeat([]float64{1}, len(points)))
}

// columns gives the powers of x, and then the further inputs.
func (t textbook) columns() func(models.Point) []float64 {
	scaled := func(p models.Point, j int) float64 { return p.Input(j) }
	if t.params.Bool("standardize") {
		var means, spreads []float64
		for j := range t.points[0].Inputs.Len() + 1 {
			mean, spread := stat.PopMeanStdDev(t.each(func(p models.Point) float64 { return p.Input(j) }), nil)
			means, spreads = append(means, mean), append(spreads, spread)
		}
		scaled = func(p models.Point, j int) float64 { return (p.Input(j) - means[j]) / spreads[j] }
	}
	return func(p models.Point) (row []float64) {
		for power := 1.0; power <= t.params.Number("degree"); power++ {
			row = append(row, math.Pow(scaled(p, 0), power))
		}
		for j := range p.Inputs.Len() {
			row = append(row, scaled(p, j+1))
		}
		return row
	}
}

// byLeastSquares minimises Σ weightᵢ eᵢ² + λ‖w‖², with the penalty as further rows.
func (t textbook) byLeastSquares(weights []float64) textbook {
	n, count := len(t.points), len(t.features(t.points[0]))
	a, y := mat.NewDense(n+count, count+1, nil), make([]float64, n+count)
	for i, p := range t.points {
		row := append(t.features(p), 1)
		floats.Scale(math.Sqrt(weights[i]), row)
		a.SetRow(i, row)
		y[i] = math.Sqrt(weights[i]) * p.Y
	}
	for j := range count {
		a.Set(n+j, j, math.Sqrt(t.params.Number("lambda")))
	}
	return t.solving(a, y)
}

// byKernel solves (K + λI)α + b = y with Σα = 0.
func (t textbook) byKernel() textbook {
	gamma, points := t.params.Number("gamma"), t.points
	t.features = func(v models.Point) []float64 {
		return t.each(func(u models.Point) float64 {
			if t.params["kernel"] == "rbf" {
				return math.Exp(-gamma * (u.X - v.X) * (u.X - v.X))
			}
			return math.Pow(gamma*u.X*v.X+t.params.Number("coef0"), t.params.Number("degree"))
		})
	}
	n := len(points)
	a := mat.NewDense(n+1, n+1, nil)
	for i, p := range points {
		row := append(t.features(p), 1)
		row[i] += t.params.Number("lambda")
		a.SetRow(i, row)
		a.Set(n, i, 1)
	}
	return t.solving(a, append(t.each(func(p models.Point) float64 { return p.Y }), 0))
}

func (t textbook) solving(a *mat.Dense, y []float64) textbook {
	var solution mat.VecDense
	if err := solution.SolveVec(a, mat.NewVecDense(len(y), y)); err != nil {
		panic(err)
	}
	last := solution.Len() - 1
	t.w, t.b = solution.RawVector().Data[:last], solution.AtVec(last)
	return t
}

// byReweighting finds Huber's fit, at the δ that docs/models.md gives.
func (t textbook) byReweighting() textbook {
	weights := slices.Repeat([]float64{1}, len(t.points))
	for range 1000 {
		t = t.byLeastSquares(weights)
		misses := t.each(func(p models.Point) float64 { return math.Abs(t.miss(p)) })
		sorted := slices.Sorted(slices.Values(misses))
		delta := 1.345 * (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 / 0.6745
		for i, miss := range misses {
			weights[i] = min(1, delta/miss)
		}
	}
	return t
}

// byCoordinates finds the lasso by soft thresholding one weight at a time.
func (t textbook) byCoordinates() textbook {
	const settled = 1e-11
	t.w = make([]float64, len(t.features(t.points[0])))
	centred := func(values []float64) []float64 {
		floats.AddConst(-stat.Mean(values, nil), values)
		return values
	}
	misses := centred(t.each(func(p models.Point) float64 { return p.Y }))
	var columns [][]float64
	for j := range t.w {
		columns = append(columns, centred(t.each(func(p models.Point) float64 { return t.features(p)[j] })))
	}
	for moved := 1.0; moved > settled; {
		moved = 0
		for j, x := range columns {
			pull := floats.Dot(x, misses) + t.w[j]*floats.Dot(x, x)
			w := math.Copysign(max(math.Abs(pull)-t.params.Number("lambda")/2, 0), pull) / floats.Dot(x, x)
			floats.AddScaled(misses, t.w[j]-w, x)
			moved, t.w[j] = max(moved, math.Abs(w-t.w[j])), w
		}
	}
	t.b += stat.Mean(t.each(t.miss), nil)
	return t
}

func (t textbook) each(value func(models.Point) float64) (values []float64) {
	for _, p := range t.points {
		values = append(values, value(p))
	}
	return values
}

func (t textbook) at(p models.Point) float64 { return floats.Dot(t.w, t.features(p)) + t.b }

func (t textbook) miss(p models.Point) float64 { return p.Y - t.at(p) }

func (t textbook) slope() float64 { return t.w[0] }

func (t textbook) norm() float64 { return floats.Dot(t.w, t.w) }

func (t textbook) squaredError() float64 { return math.Pow(floats.Norm(t.each(t.miss), 2), 2) }

func (t textbook) rmse() float64 { return math.Sqrt(t.squaredError() / float64(len(t.points))) }

// testRMSE is the error on those of the points that are held out.
func (t textbook) testRMSE(points []models.Point) float64 {
	t.points = slices.DeleteFunc(slices.Clone(points), func(p models.Point) bool { return !p.Test })
	return t.rmse()
}

// withHeights fits the same inputs to other values of y.
func (t textbook) withHeights(height func(i int, p models.Point) float64) textbook {
	points := slices.Clone(t.points)
	for i, p := range points {
		points[i].Y = height(i, p)
	}
	return t.on(points)
}

// kept lists the inputs whose weight is not 0, counted from 1.
func (t textbook) kept() (inputs []float64) {
	for j, w := range t.w {
		if w != 0 {
			inputs = append(inputs, float64(j+1))
		}
	}
	return inputs
}
