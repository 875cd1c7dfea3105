package analysis_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/sentence"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func loaded(t *testing.T, cellType, name string, params models.Params) outcome {
	t.Helper()
	return apply(t, edit.Edit{Action: "load", Name: name, Key: "k"}, cellOf(cellType, params), notebook.Data{})
}

func setting(name string, to any) edit.Edit { return edit.Edit{Action: "set", Name: name, To: to} }

func TestEverySourceLoadsAndTakesAnOutlier(t *testing.T) {
	for _, cellType := range []string{notebook.Regression, notebook.SVM} {
		for _, source := range analysis.Sources(cellOf(cellType, nil)) {
			t.Run(source.Name, func(t *testing.T) {
				d := loaded(t, cellType, source.Name, models.Params{"kernel": "rbf"})
				before := d.evaluated(t)
				if before.Problem() != nil || !before.View.Holds(d.points()...) {
					t.Fatalf("problem %v, view %v", before.Problem(), before.View)
				}
				added := d.then(t, edit.Edit{Action: "add_outlier"})
				added.Cell.ExcludeOutliers = true
				after, last := added.evaluated(t), len(d.points())
				p := added.points()[last]
				if !p.Outlier || after.View != before.View || !before.View.Holds(p) {
					t.Fatalf("added %+v to view %v", p, after.View)
				}
				if after.Classified && after.Focus.Right(last) ||
					!after.Classified && math.Abs(p.Y-after.Focus.Fitted[last]) < 0.3*before.View.Height() {
					t.Errorf("%+v is no outlier", p)
				}
			})
		}
	}
}

func TestRegeneratingKeepsTheSettings(t *testing.T) {
	d := loaded(t, notebook.SVM, "moons", nil)
	data := d.Data[""]
	data.XLabel, d.Cell.Params["gamma"] = "mine", 7.0
	d.Data[""] = data
	larger := d.then(t, edit.Edit{Action: "hold_out", To: 25.0}).then(t, edit.Edit{Action: "generate", Name: "size", To: 200.0})
	fresh := larger.then(t, edit.Edit{Action: "generate", Name: "seed"})
	if got := fresh.Data[""]; len(got.Points) != 200 || got.HeldOut() != 50 || fresh.Cell.Params["gamma"] != 7.0 || got.XLabel != "mine" {
		t.Errorf("%d points, %d held out, %v, %q", len(got.Points), got.HeldOut(), fresh.Cell.Params, got.XLabel)
	}
	if slices.Equal(fresh.points(), larger.points()) || d.Data[""].HeldOut() != 0 {
		t.Error("a new sample must differ, and leave the old points alone")
	}
}

func TestWorkDoneByHandOutlivesTheGeneratorsSliders(t *testing.T) {
	d := loaded(t, notebook.Regression, "line", nil)
	data, added := d.Data[""], notebook.Point{X: 1.234, Y: 9}
	erased, marked := data.Points[0], data.Points[1]
	data.Points[1].Outlier = true
	data.Points = append(data.Points[1:], added)
	d.Data[""] = data
	for _, c := range []struct {
		change edit.Edit
		count  int
	}{
		{edit.Edit{Action: "generate", Name: "noise", To: 0.6}, 18},
		{edit.Edit{Action: "generate", Name: "size", To: 30.0}, 30},
		{edit.Edit{Action: "generate", Name: "size", To: 10.0}, 10},
	} {
		d = d.then(t, c.change)
		at := func(x float64) int {
			return slices.IndexFunc(d.points(), func(p notebook.Point) bool { return p.X == x })
		}
		if len(d.points()) != c.count || !slices.Contains(d.points(), added) || at(erased.X) >= 0 || !d.points()[at(marked.X)].Outlier {
			t.Fatalf("after %v: %v", c.change, d.points())
		}
	}
}

func TestASplitKeepsTestPointsThatWereTickedByHand(t *testing.T) {
	d := loaded(t, notebook.Regression, "line", nil)
	d.points()[3].Test = true
	d = d.then(t, edit.Edit{Action: "hold_out", To: 30.0})
	for range 5 {
		if d = d.then(t, edit.Edit{Action: "resplit"}); !d.points()[3].Test || d.Data[""].HeldOut() > 6 {
			t.Fatalf("after a new split: %v", d.points())
		}
	}
	if d = d.then(t, edit.Edit{Action: "hold_out", To: 0.0}); d.Data[""].HeldOut() != 1 {
		t.Errorf("%d test points are left", d.Data[""].HeldOut())
	}
}

func TestBudgetGivesLambda(t *testing.T) {
	// w = 6/(10 + λ), so t = w² belongs to λ = 6/√t − 10. OLS has t = 0.36.
	for budget, lambda := range map[float64]float64{0.09: 10, 0.01: 50, 0.5: 0} {
		d := apply(t, edit.Edit{Action: "budget", To: budget}, cellOf(notebook.Regression, nil), five())
		near(t, "λ", d.Cell.Fits[1].Params.Number("lambda"), lambda, 1e-3)
		space := open(t, d.Cell, five(), tabs.NewWeightSpace)
		if near(t, "the budget shown", space.Budget, budget, 1e-5); space.Unspent != (lambda == 0) {
			t.Errorf("t = %v is unspent: %v", budget, space.Unspent)
		}
	}
}

func TestGammaFollowsTheUnitsFittedUnlessItWasTyped(t *testing.T) {
	on := apply(t, setting("standardize", true), cellOf(notebook.Regression, nil), five())
	near(t, "γ, standardized", on.Cell.Params.Number("gamma"), 1, 0)
	near(t, "γ for a variance of 2", on.then(t, setting("standardize", false)).Cell.Params.Number("gamma"), 0.5, 0)
	on.Cell.Params["gamma"] = 7.0
	for _, change := range []edit.Edit{setting("standardize", false), setting("kernel", "rbf"), {Action: "load", Name: "wave"}} {
		on = on.then(t, change)
		near(t, "a typed γ", on.Cell.Params.Number("gamma"), 7, 0)
	}
}

func TestAFirstClickShowsTheModelWorking(t *testing.T) {
	home, err := analysis.Starter()
	if err != nil {
		t.Fatal(err)
	}
	lines := outcome{&edit.Edited{Cell: home.Cells[1], Data: home.Data}}
	moons := outcome{&edit.Edited{Cell: home.Cells[2], Data: home.Data}}
	load := func(name string) edit.Edit { return edit.Edit{Action: "load", Name: name} }
	for _, kernel := range []string{"rbf", "poly"} {
		curved := lines.then(t, setting("kernel", kernel))
		if e := curved.evaluated(t); *e.Focus.Metrics.R2 < 0.3 {
			t.Errorf("%s has R² = %v on the home page", e.Focus.Label, *e.Focus.Metrics.R2)
		}
		for _, name := range []string{"curve", "temperature", "penguin_mass"} {
			if e := curved.then(t, load(name)).evaluated(t); *e.Focus.Metrics.R2 < 0.75 {
				t.Errorf("%s has R² = %v on %s", e.Focus.Label, *e.Focus.Metrics.R2, name)
			}
		}
	}
	for name, d := range map[string]outcome{
		"spirals": moons.then(t, load("spirals")), "penguins": moons.then(t, load("penguins_gentoo")),
		"polynomial": moons.then(t, setting("kernel", "poly")), "sigmoid": moons.then(t, setting("kernel", "sigmoid")),
	} {
		if accuracy := *d.evaluated(t).Focus.Metrics.Accuracy; accuracy < 0.8 {
			t.Errorf("%s: accuracy %v", name, accuracy)
		}
	}
}

func TestASetPenaltyStaysAndSaysThatItFlattens(t *testing.T) {
	d := loaded(t, notebook.Regression, "wave", nil)
	d.Cell.Fits[1].Params["lambda"] = 500.0
	e := d.then(t, setting("kernel", "rbf")).evaluated(t)
	if got := sentence.Of(e); got != "At λ = 500 the penalty has flattened Ridge." {
		t.Fatal(got)
	}
	mended := apply(t, edit.Edit{Action: "set", Settings: sentence.Remedies(e)[0].Settings}, e.Cell, e.Data).evaluated(t)
	if mended.UsualStrength != 0 || *mended.Focus.Metrics.R2 < 0.7 {
		t.Errorf("the remedy leaves R² = %v", *mended.Focus.Metrics.R2)
	}
}

func TestFitsComeAndGoAndNoTwoReadAlike(t *testing.T) {
	for cellType, source := range map[string]string{notebook.Regression: "wave", notebook.SVM: "moons"} {
		for _, spec := range analysis.Addable(cellOf(cellType, nil)) {
			d := loaded(t, cellType, source, nil).then(t, edit.Edit{Action: "add_fit", Name: spec.Name})
			for len(d.Cell.Fits) < notebook.MaxFits {
				d = d.then(t, edit.Edit{Action: "add_fit"})
			}
			labels := map[string]bool{}
			for _, fit := range d.evaluated(t).Fits {
				if labels[fit.Label] = true; !fit.OK() || fit.Label[len(fit.Label)-1] == ')' {
					t.Errorf("%s failed or is another's twin: %v", fit.Label, fit.Problem)
				}
			}
			if _, err := (edit.Edit{Action: "add_fit"}).Apply(t.Context(), d.Cell, d.Data); len(labels) != notebook.MaxFits || err == nil {
				t.Errorf("%s: names %v, and a ninth fit gives %v", spec.Name, labels, err)
			}
			remove := edit.Edit{Action: "remove_fit", To: 2.0}
			fewer := d.then(t, remove).then(t, remove)
			if !reflect.DeepEqual(fewer.Cell.Fits, slices.Delete(d.Cell.Fits, 1, 2)) || fewer.Cell.Focus != 7 {
				t.Errorf("%s: removing one fit twice leaves %v, focus %d", spec.Name, fewer.Cell.Fits, fewer.Cell.Focus)
			}
		}
	}
}

func TestFurtherFitsStandOnBothSidesOfTheFirst(t *testing.T) {
	d := loaded(t, notebook.SVM, "moons", nil).then(t, setting("c", 3.0))
	for _, want := range []float64{30, 0.3, 300, 0.03} {
		if d = d.then(t, edit.Edit{Action: "add_fit"}); d.Cell.Fits[d.Cell.Focus-1].Params["c"] != want {
			t.Fatalf("the fits are %v, and the last should have C = %g", d.Cell.Fits, want)
		}
	}
}

func TestASettingIsSharedUntilAFitHasItsOwn(t *testing.T) {
	degrees := func(d outcome) (got [2]float64) {
		for i, fit := range d.evaluated(t).Fits {
			got[i] = fit.Params.Number("degree")
		}
		return got
	}
	shared := apply(t, edit.Edit{Action: "set", Settings: models.Params{"kernel": "poly", "degree": 4.0}}, cellOf(notebook.Regression, nil), five())
	own := shared.then(t, edit.Edit{Action: "own", Name: "degree", To: true}).then(t, setting("degree", 2.0))
	back := own.then(t, edit.Edit{Action: "own", Name: "degree", To: false})
	if degrees(shared) != [2]float64{4, 4} || degrees(own) != [2]float64{4, 2} || degrees(back) != [2]float64{4, 4} {
		t.Errorf("degrees %v, %v, %v", degrees(shared), degrees(own), degrees(back))
	}
	if got := degrees(own.then(t, setting("kernel", "linear"))); got != [2]float64{1, 1} {
		t.Errorf("choosing Linear leaves the degrees %v", got)
	}
}

func TestAnscombesQuartetIsOneCell(t *testing.T) {
	d := loaded(t, notebook.Regression, "anscombe", nil)
	e := d.evaluated(t)
	if len(e.Sets) != 4 || !e.SideBySide() {
		t.Fatalf("%d sets, layout %s", len(e.Sets), e.Cell.Layout)
	}
	for _, fit := range e.Fits {
		if near(t, fit.Label, fit.Weights[0], 0.5, 1e-3); fit.Label != fit.Data.Name || !e.View.Holds(fit.Data.Points...) {
			t.Errorf("%q names %q, in the view %v", fit.Label, fit.Data.Name, e.View)
		}
	}
	fewer := d.then(t, edit.Edit{Action: "remove_fit", To: 2.0})
	for _, start := range []outcome{d, fewer, d.then(t, edit.Edit{Action: "load", Name: "anscombe", Key: "again"})} {
		for _, change := range []edit.Edit{{Action: "load", Name: "wave"}, {Action: "import", Points: new(five())}, {Action: "one_pane"}} {
			after := start.then(t, change).evaluated(t)
			if len(after.Sets) != 1 || len(after.Fits) != 2 || after.Focus.Model != models.Ridge || after.SideBySide() {
				t.Errorf("%s leaves %d sets and the fits %v", change.Action, len(after.Sets), after.Cell.Fits)
			}
		}
	}
}

func TestTypedSweepValues(t *testing.T) {
	for _, text := range []string{"0.5, 2, 30", "0.5,2,30", " 0.5 2 3e1 ", "0,5; 2; 30", "0,5 2 30", "0.5, 2, 30,"} {
		d := apply(t, edit.Edit{Action: "sweep_values", Name: "lambda", To: text}, cellOf(notebook.Regression, nil), five())
		if got := open(t, d.Cell, five(), tabs.NewSweep).Across.Values; !slices.Equal(got, []any{0.5, 2.0, 30.0}) {
			t.Errorf("%q gives %v", text, got)
		}
	}
	for _, text := range []string{"1, two", "-1", "NaN", "1 2 3 4 5 6 7 8 9"} {
		change := edit.Edit{Action: "sweep_values", Name: "lambda", To: text}
		if _, err := change.Apply(t.Context(), cellOf(notebook.Regression, nil), notebook.Sets{"": five()}); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestTheNameOfGeneratedPointsStaysTrue(t *testing.T) {
	load := func(name string) outcome {
		return apply(t, edit.Edit{Action: "load", Name: name}, cellOf(notebook.Regression, nil), five())
	}
	set := func(name string, value float64) edit.Edit {
		return edit.Edit{Action: "generate", Name: name, To: value}
	}
	for want, d := range map[string]outcome{
		"Sine":                          load("sine").then(t, set("size", 40)),
		"Two inputs that move together": load("correlated").then(t, set("size", 40)),
		"Two inputs, correlation 0":     load("correlated").then(t, set("knob", 0.5)).then(t, set("knob", 0)),
	} {
		if got := d.Data[d.Key()].Name; got != want {
			t.Errorf("the points are called %q, want %q", got, want)
		}
	}
}
