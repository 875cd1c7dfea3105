package tabs

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

func twoRidges(t *testing.T, change func(*notebook.Cell)) *analysis.Evaluation {
	t.Helper()
	cell := notebook.Cell{
		ID: "cell", Type: notebook.Regression, Data: "points", Text: "{{compare_error:2}} {{compare_low:2}} {{worse_fits}}",
		Settings: notebook.Settings{Params: models.Params{"kernel": "rbf", "gamma": 1e-4}},
		Fits: []notebook.Fit{
			{Model: models.Ridge, Settings: notebook.Settings{Params: models.Params{"lambda": 1e-6}}},
			{Model: models.Ridge, Settings: notebook.Settings{Params: models.Params{"lambda": 1e3}}},
		},
	}
	change(&cell)
	sets := notebook.Sets{}
	for seed, key := range cell.DataKeys() {
		var err error
		if sets[key], err = notebook.Drawn("", notebook.Source{Name: "curve", Size: 30, Noise: 0.3, Seed: uint32(seed)}); err != nil {
			t.Fatal(err)
		}
	}
	e, err := analysis.Evaluate(t.Context(), cell, sets)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func compared(t *testing.T, e *analysis.Evaluation) (*Comparison, error) {
	return NewComparison(t.Context(), e, nil)
}

func TestMeasuresAreTheTabsNumbers(t *testing.T) {
	e := twoRidges(t, func(*notebook.Cell) {})
	c, err := compared(t, e)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]float64{
		"compare_error": c.Fits[1].Mean, "compare_low": c.Fits[1].Interval[0], "worse_fits": 1,
	} {
		measure, _ := analysis.MeasureNamed(e.Cell, name)
		if got := analysis.OrNaN(measure.Value(t.Context(), e, e.Fits[1])); got != want {
			t.Errorf("%s = %g, want %g", name, got, want)
		}
	}
}

func TestHiddenFitsAreComparedToo(t *testing.T) {
	c, err := compared(t, twoRidges(t, func(cell *notebook.Cell) { cell.Fits[1].Hidden = true }))
	if err != nil || len(c.Fits) != 2 {
		t.Errorf("comparison %+v, error %v", c, err)
	}
}

func TestAdoptingGivesEachFitSettingsOfItsOwn(t *testing.T) {
	e := twoRidges(t, func(cell *notebook.Cell) { cell.Study.Tune, cell.Study.Folds = true, 3 })
	c, err := compared(t, e)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"cell.fits.0.params.gamma", "cell.fits.0.params.lambda", "cell.fits.1.params.gamma", "cell.fits.1.params.lambda",
	}
	if got := slices.Sorted(maps.Keys(c.Adoption(e))); !slices.Equal(got, want) {
		t.Errorf("adopting sets %v", got)
	}
}

func TestFitsOnDifferentPointsAreNotRanked(t *testing.T) {
	e := twoRidges(t, func(cell *notebook.Cell) { cell.Fits[1].Data, cell.Fits[1].Hidden = "others", true })
	if _, err := compared(t, e); err == nil || !strings.Contains(err.Error(), "different points") {
		t.Errorf("error = %v", err)
	}
}
