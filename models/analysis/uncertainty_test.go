package analysis_test

import (
	"math"
	"slices"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
)

func succeeds[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func cellWith(model string, params models.Params, show ...string) notebook.Cell {
	return notebook.Cell{
		ID: "c", Type: notebook.Regression, Data: "d", Show: show,
		Fits: []notebook.Fit{{Model: model, Settings: notebook.Settings{Params: params}}},
	}
}

func fitted(t *testing.T, cell notebook.Cell, data notebook.Data) *analysis.Evaluation {
	t.Helper()
	return succeeds(analysis.Evaluate(t.Context(), cell, notebook.Sets{"d": data}))(t)
}

func loadedInto(t *testing.T, cell notebook.Cell, name string) (notebook.Cell, notebook.Data) {
	t.Helper()
	edited := succeeds(edit.Edit{Action: "load", Name: name}.Apply(t.Context(), cell, notebook.Sets{"d": {}}))(t)
	return edited.Cell, edited.Data["d"]
}

// textbook has y = 2.2 + 0.6x, residuals −0.8, 0.6, 1, −0.6 and −0.2, s² = 0.8 and Σ(x − x̄)² = 10.
func textbook() notebook.Data {
	return notebook.Data{
		XLabel: "hours", View: &notebook.View{X: [2]float64{0, 6}, Y: [2]float64{0, 10}},
		Points: []notebook.Point{{X: 1, Y: 2}, {X: 2, Y: 4}, {X: 3, Y: 5}, {X: 4, Y: 4}, {X: 5, Y: 5}},
	}
}

func TestBandsAndStandardErrorsByHand(t *testing.T) {
	const t3 = 3.182446305 // Student's t at 97.5% on 3 degrees of freedom
	e := fitted(t, cellWith(models.OLS, nil), textbook())
	fit, bands := e.Focus, succeeds(overlays.Bands.Run(t.Context(), e, e.Focus))(t)
	for i, x := range bands.X {
		f, h, got := 2.2+0.6*x, 0.2+(x-3)*(x-3)/10, bands.Intervals[i]
		near(t, "the confidence band's top", got.Confidence[1], f+t3*math.Sqrt(0.8*h), 1e-7)
		near(t, "the prediction band's bottom", got.Prediction[0], f-t3*math.Sqrt(0.8*(1+h)), 1e-7)
	}
	rows := fit.Estimates()
	if len(rows) != 2 || rows[0].Name != "intercept" || rows[1].Name != "hours" {
		t.Fatalf("the estimates are %v", rows)
	}
	near(t, "the intercept's error", rows[0].Error, math.Sqrt(0.88), 1e-12)
	near(t, "the slope's error", rows[1].Error, math.Sqrt(0.08), 1e-12)
}

func TestEstimatesNamePowersAndInputs(t *testing.T) {
	for degree, want := range map[int][]string{0: {"intercept", "x₂"}, 2: {"intercept", "x₁", "x₁²", "x₂"}} {
		cell, data := loadedInto(t, cellWith(models.OLS, models.Params{"degree": degree}), "correlated")
		var names []string
		for _, row := range fitted(t, cell, data).Focus.Estimates() {
			names = append(names, row.Name)
		}
		if !slices.Equal(names, want) {
			t.Errorf("degree %d names %v, want %v", degree, names, want)
		}
	}
}

func resampled(t *testing.T, cell notebook.Cell, data notebook.Data) *overlays.Resampled {
	t.Helper()
	e := fitted(t, cell, data)
	return succeeds(overlays.OtherSamples.Run(t.Context(), e, e.Focus))(t)
}

func TestTheTruthStandsWhileMostPointsDo(t *testing.T) {
	cell, data := loadedInto(t, cellWith(models.OLS, nil), "line")
	for moved := range len(data.Points) {
		truth := resampled(t, cell, data).Truth
		if stands := 2*moved < len(data.Points); stands != (truth != nil) || stands && truth.ByHand != moved {
			t.Fatalf("with %d of %d points moved, the truth is %+v", moved, len(data.Points), truth)
		}
		data.Points[moved].Y++
	}
}

func TestSamplesOfNoiselessPointsAreTheTruthAlongAnyInput(t *testing.T) {
	cell, data := loadedInto(t, cellWith(models.OLS, nil), "correlated")
	quiet := edit.Edit{Action: "generate", Name: "noise", To: 0.0}
	data = succeeds(quiet.Apply(t.Context(), cell, notebook.Sets{"d": data}))(t).Data["d"]
	for cell.Input = range 2 {
		other := 0.0
		for _, p := range data.Points {
			other += p.Input(1-cell.Input) / float64(len(data.Points))
		}
		u := resampled(t, cell, data)
		if len(u.Curves) != 20 {
			t.Fatalf("%d samples", len(u.Curves))
		}
		for i, x := range u.X {
			near(t, "the mean", u.Mean[i], 1+0.4*x+0.4*other, 1e-8)
		}
		near(t, "their spread and miss", u.Wander+u.Miss, 0, 1e-8)
	}
}

func TestTheErrorSplitsFromDegreeZero(t *testing.T) {
	if testing.Short() {
		t.Skip("under the race detector, this work outlasts its time budget")
	}
	cell, data := loadedInto(t, cellWith(models.OLS, nil), "line")
	split := succeeds(tabs.NewTradeoff(t.Context(), fitted(t, cell, data), nil))(t)
	low, high, mean := math.Inf(1), math.Inf(-1), 0.0
	for _, p := range data.Points {
		low, high, mean = min(low, p.X), max(high, p.X), mean+p.X/float64(len(data.Points))
	}
	// The mean misses a line of slope 0.62 by 0.62 (x − x̄), and x is even over its range.
	offset := (low+high)/2 - mean
	want := 0.62 * 0.62 * ((high-low)*(high-low)/12 + offset*offset)
	near(t, "bias² at degree 0", split.BiasSquared[0], want, 1e-3*want)
	near(t, "bias² at degree 1", split.BiasSquared[1], 0, 1e-12)
	near(t, "the noise", split.Noise, 0.25, 0)
	near(t, "the best degree", split.Values[split.Best], 1, 0)

	own := succeeds(tabs.NewTradeoff(t.Context(), fitted(t, cell, textbook()), nil))(t)
	if own.Truth != nil || own.BiasSquared != nil || !slices.Equal(own.Values, []float64{0, 1, 2, 3, 4}) {
		t.Errorf("the user's own points have bias %v at %v", own.BiasSquared, own.Values)
	}
}

func TestDiagnosisByHand(t *testing.T) {
	d := succeeds(tabs.NewDiagnosis(t.Context(), fitted(t, cellWith(models.OLS, nil), textbook()), nil))(t)
	first := d.Notable[0]
	near(t, "the most influential point", float64(first.Index), 0, 0)
	near(t, "its leverage", first.Leverage, 0.6, 1e-12)
	near(t, "its standardized residual", first.Scaled, -math.Sqrt2, 1e-12)
	near(t, "its Cook's distance", first.Cook, 1.5, 1e-12)
	near(t, "the contour through it", d.AtCook(1.5, 0.6), math.Sqrt2, 1e-12)
	near(t, "its quantile, Φ⁻¹(0.625 / 5.25)", first.Quantile, -1.1797611, 1e-6)
	// The quartiles are the second and fourth points, at ±0.6 / √(0.8 × 0.7).
	near(t, "the line's slope", d.Spread, 0.6/math.Sqrt(0.56)/0.6744898, 1e-6)
	near(t, "the line's centre", d.Centre, 0, 1e-12)
}

func TestLossesTakeTheCellsOwnBends(t *testing.T) {
	cell := cellWith(models.Huber, models.Params{"delta": 1})
	cell.Fits = append(cell.Fits, cellWith(models.SVR, models.Params{"epsilon": 0.5}).Fits...)
	losses := tabs.Losses(fitted(t, cell, textbook()))
	if len(losses) != 3 || losses[0].Own || !losses[1].Own {
		t.Fatalf("the losses are %+v", losses)
	}
	for i, want := range []float64{9, 5, 2.5} {
		near(t, losses[i].Label, losses[i].At(-3), want, 1e-12)
	}
}
