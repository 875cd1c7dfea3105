package analysis_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/sentence"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// trio has one point of each class, so each pair's hard margin is as wide as the two are apart: 3, 4 and 5.
func trio(names ...string) notebook.Data {
	return notebook.Data{Classes: names, Points: []notebook.Point{{}, {X: 3, Class: 1}, {Y: 4, Class: 2}}}
}

func builtIn(t *testing.T, name string) notebook.Data {
	t.Helper()
	return apply(t, edit.Edit{Action: "load", Name: name}, cellOf(notebook.SVM, nil), gap()).Data[""]
}

func measured(t *testing.T, e *analysis.Evaluation, name string) float64 {
	t.Helper()
	measure, _ := analysis.MeasureNamed(e.Cell, name)
	return analysis.OrNaN(measure.Value(t.Context(), e, e.Focus))
}

func TestAPairIsAFitOfTwoClassesWhateverTheyAreCalled(t *testing.T) {
	for _, names := range [][]string{{"a", "b", "c"}, {"z", "m", "a"}, {"10", "9", "-1"}} {
		for width, pair := range map[float64][]int{3: {0, 1}, 4: {2, 0}, 5: {1, 2}} {
			cell := cellOf(notebook.SVM, models.Params{"c": 100})
			cell.Machine = pair
			e := evaluate(t, cell, trio(names...))
			near(t, "the margin's width", measured(t, e, "margin_width"), width, 1e-6)
			if used := e.Used(); !slices.Equal(used, slices.Sorted(slices.Values(pair))) || !e.Focus.Has(models.OffersMargins) {
				t.Errorf("%v: machine %v is made on points %v", names, pair, used)
			}
			near(t, "the whole fit's support vectors", measured(t, e, "support_vectors"), 3, 0)
		}
	}
}

func TestAClassAgainstTheRest(t *testing.T) {
	cell := cellOf(notebook.SVM, models.Params{"c": 100, "multiclass": models.OneAgainstRest})
	cell.Machine = []int{0}
	e := evaluate(t, cell, trio("a", "b", "c"))
	near(t, "the width, the triangle's height", *e.Focus.Metrics.MarginWidth, 3*4/5.0, 1e-6)
	if got := sentence.Of(e); !strings.HasSuffix(got, "This machine, a against the rest, gets all 3 right.") {
		t.Error(got)
	}
}

func TestAMachineThatIsNotThereLeavesTheWholeFit(t *testing.T) {
	for _, machine := range [][]int{nil, {1}, {0, 0}, {0, 5}, {-1, 1}} {
		cell := cellOf(notebook.SVM, nil)
		cell.Machine = machine
		if fit := evaluate(t, cell, trio("a", "b", "c")).Focus; !fit.Several() || fit.Has(models.OffersMargins) {
			t.Errorf("machine %v gives a fit of %v", machine, fit.Classes)
		}
	}
}

func TestRenamingClassesChangesOnlyTies(t *testing.T) {
	data := builtIn(t, "three_clusters")
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, scheme := range []string{models.OneAgainstOne, models.OneAgainstRest} {
			cell := cellOf(notebook.SVM, models.Params{"kernel": "rbf", "multiclass": scheme}, storedFit(model, nil))
			data.Classes = []string{"a", "b", "c"}
			before := evaluate(t, cell, data).Focus
			data.Classes = []string{"y", "z", "x"}
			after := evaluate(t, cell, data).Focus
			near(t, "the objective", after.Objective, before.Objective, 1e-6*before.Objective)
			for i := range data.Points {
				if !before.Tied[i] && before.ClassIndex(before.Predicted[i]) != after.ClassIndex(after.Predicted[i]) {
					t.Errorf("%s, %s: point %d changes class", model, scheme, i)
				}
			}
		}
	}
}

func TestAnEmptiedClassIsNamedAndCanBeRemoved(t *testing.T) {
	data := trio("a", "b", "c")
	data.Points = slices.Delete(data.Points, 1, 2)
	e := evaluate(t, cellOf(notebook.SVM, models.Params{"c": 100}), data)
	near(t, "the width between the other two", *e.Focus.Metrics.MarginWidth, 4, 1e-6)
	if got := sentence.Warnings(e); len(got) != 1 || !strings.Contains(got[0], "“b” has no points") {
		t.Errorf("warnings: %q", got)
	}
	d := apply(t, edit.Edit{Action: "remove_class", Name: "b"}, e.Cell, trio("a", "b", "c"))
	if want := []notebook.Point{{}, {Y: 4, Class: 1}}; !slices.Equal(d.points(), want) || !slices.Equal(d.Data[""].Classes, []string{"a", "c"}) {
		t.Errorf("left: %+v", d.Data[""])
	}
	if _, err := (edit.Edit{Action: "remove_class", Name: "a"}).Apply(t.Context(), d.Cell, d.Data); err == nil {
		t.Error("one of the last two classes was removed")
	}
}

func TestTheCSVOfSeveralClassesHasEveryMachine(t *testing.T) {
	cell := cellOf(notebook.SVM, nil)
	cell.Machine = []int{0, 1}
	var csv strings.Builder
	if err := columns.WriteCSV(evaluate(t, cell, trio("a", "b", "c")), &csv); err != nil {
		t.Fatal(err)
	}
	if want := "predicted,decision (a against b),decision (a against c),decision (b against c)"; !strings.Contains(csv.String(), want) {
		t.Error(csv.String())
	}
}

// lopsided has eight points of class A at x = −8 … −1, and two of B at −1.5 and 1.
func lopsided() (data notebook.Data) {
	for x := -8.0; x < 0; x++ {
		data.Points = append(data.Points, notebook.Point{X: x})
	}
	data.Points = append(data.Points, notebook.Point{X: -1.5, Class: 1}, notebook.Point{X: 1, Class: 1})
	return data
}

func TestBalancingPricesEachClassAndFindsTheSmallOne(t *testing.T) {
	plain := evaluate(t, cellOf(notebook.SVM, models.Params{"c": 0.1}), lopsided())
	balanced := evaluate(t, cellOf(notebook.SVM, models.Params{"c": 0.1, "class_weight": models.Balanced}), lopsided())
	if !plain.Focus.Uneven() || evaluate(t, cellOf(notebook.SVM, nil), gap()).Focus.Uneven() {
		t.Error("8 against 2 is uneven, and 2 against 2 is not")
	}
	bounds := balanced.Focus.Bounds()
	near(t, "A's price", bounds[0].C, 0.1*10/(2*8), 1e-12)
	near(t, "B's price", bounds[1].C, 0.1*10/(2*2), 1e-12)
	if before, after := measured(t, plain, "least_recall"), measured(t, balanced, "least_recall"); before > 0.5 || after < 0.75 {
		t.Errorf("the least recall goes from %v to %v", before, after)
	}
}

func TestTheROCCountsPairsInOrderAndFollowsTheThreshold(t *testing.T) {
	cell, data := cellOf(notebook.SVM, nil, storedFit(models.Logistic, nil)), lopsided()
	e := evaluate(t, cell, data)
	// f rises with x, and of the 16 pairs only (−1, −1.5) is out of order.
	near(t, "the area", measured(t, e, "roc_area"), 15.0/16, 1e-12)
	cell.Study.Threshold = e.Focus.At(-2.5, 0)
	if r := open(t, cell, data, tabs.NewROC); r.OnTest || r.Counts.TruePositive != 2 || r.Counts.FalsePositive != 2 {
		t.Errorf("beyond x = −2.5: %+v", r.Counts)
	}
	data.Points[0].Test, data.Points[9].Test = true, true
	if r := open(t, cell, data, tabs.NewROC); !r.OnTest || r.Points != 2 || r.Area != 1 {
		t.Errorf("with two test points: %+v", r)
	}
}

func TestAPointOutsideTheMarginMovesLogisticRegressionAndNotTheSVM(t *testing.T) {
	cell := cellOf(notebook.SVM, models.Params{"c": 0.3}, storedFit(models.SVM, nil), storedFit(models.Logistic, nil))
	data := builtIn(t, "overlapping")
	before := evaluate(t, cell, data)
	svm, nearest := before.Fits[0], -1
	if svm.Warned("intercept_not_unique") {
		t.Fatal("b is the midpoint of an interval, which the nearest point outside the margin may bound")
	}
	for i, role := range svm.Roles {
		if role == models.RoleOutside && (nearest < 0 || svm.LeastMargin(i) < svm.LeastMargin(nearest)) {
			nearest = i
		}
	}
	data.Points = slices.Clone(data.Points)
	w := svm.Weights
	data.Points[nearest].X += 2 * svm.Sign(nearest) * w[0]
	data.Points[nearest].Y += 2 * svm.Sign(nearest) * w[1]
	after := evaluate(t, cell, data)
	shift := func(fit int) (most float64) {
		for _, p := range data.Points {
			most = max(most, math.Abs(after.Fits[fit].At(p.X, p.Y)-before.Fits[fit].At(p.X, p.Y)))
		}
		return most
	}
	if shift(0) > 1e-6 || shift(1) < 0.01 {
		t.Errorf("the SVM's f moves by %v, and logistic regression's by %v", shift(0), shift(1))
	}
}

func TestLogisticRegressionIsNeverGivenTheSigmoidKernel(t *testing.T) {
	cell := cellOf(notebook.SVM, models.Params{"kernel": "rbf"}, storedFit(models.SVM, nil), storedFit(models.Logistic, nil))
	e := apply(t, edit.Edit{Action: "set", Name: "kernel", To: "sigmoid"}, cell, gap()).evaluated(t)
	kernels := map[string]string{}
	for _, fit := range e.Succeeded() {
		kernels[fit.Model] = fit.Kernel().Name
	}
	if !maps.Equal(kernels, map[string]string{models.SVM: "sigmoid", models.Logistic: "rbf"}) {
		t.Errorf("kernels: %v", kernels)
	}
	e = evaluate(t, cell, gap())
	if offered := e.Controls(e.Fits[1])[0].Choices; slices.Contains(offered, "sigmoid") {
		t.Errorf("it is offered %v", offered)
	}
}
