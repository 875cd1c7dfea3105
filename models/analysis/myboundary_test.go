package analysis_test

import (
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/notebook"
)

// upright is the line x₁ = at, with +1 to the right.
func upright(at, margin float64) *notebook.Boundary {
	return &notebook.Boundary{Line: notebook.Line{X: [2]float64{at, at}, Y: [2]float64{1, -1}}, Margin: margin}
}

func scored(t *testing.T, b *notebook.Boundary, data notebook.Data, params models.Params, fits ...notebook.Fit) *analysis.BoundaryScore {
	t.Helper()
	cell := cellOf(notebook.SVM, params, fits...)
	cell.MyBoundary = b
	return succeeds(analysis.ScoreBoundary(t.Context(), evaluate(t, cell, data)))(t)
}

func TestMyBoundaryIsJudgedByTheLinearSVM(t *testing.T) {
	// f = (x − ½) / 2 leaves ξ = 0, ¼, ¾ and ¼, so with C = 2 the objective is ⅛ + 2½. The optimum is ½.
	c := models.Params{"c": 2.0}
	for name, mine := range map[string]*analysis.BoundaryScore{
		"linear":   scored(t, upright(0.5, 2), gap(), nil, storedFit(models.SVM, c)),
		"curved":   scored(t, upright(0.5, 2), gap(), models.Params{"kernel": "rbf"}, storedFit(models.SVM, c)),
		"cubic":    scored(t, upright(0.5, 2), gap(), models.Params{"kernel": "poly"}, storedFit(models.SVM, c)),
		"logistic": scored(t, upright(0.5, 2), gap(), nil, storedFit("logistic", c)),
	} {
		near(t, name+": ½‖w‖²", mine.Penalty, 0.125, 1e-12)
		near(t, name+": C Σξ", mine.Loss, 2.5, 1e-12)
		near(t, name+": the excess", *mine.Excess(), 425, 1e-4)
	}
	near(t, "the optimum's own excess", *scored(t, upright(0, 1), gap(), nil).Excess(), 0, 1e-6)
}

func TestMyMarginIsInFittedUnits(t *testing.T) {
	// The standard deviation of x is √2.5, and the widest margin is 1 in the data's units.
	mine := scored(t, upright(0, 0.632455532), gap(), models.Params{"standardize": true, "c": 100.0})
	near(t, "f at the nearest point", mine.At(1, 0), 1, 1e-8)
	near(t, "the excess", *mine.Excess(), 0, 1e-4)
}

func TestMyBoundaryUnderAHardMargin(t *testing.T) {
	hard := models.Params{"hard_margin": true}
	near(t, "half the widest margin", *scored(t, upright(0, 0.5), gap(), hard).Excess(), 300, 1e-4)
	if mine := scored(t, upright(0, 1.5), gap(), hard); mine.Excess() != nil || mine.Violations != 2 {
		t.Errorf("a broken hard margin scores %+v", mine)
	}
	mixed := gap()
	mixed.Points[0].Class = 1
	if mine := scored(t, upright(0, 0.5), mixed, hard); mine.Excess() != nil || !mine.Hopeless || mine.Wrong != 1 {
		t.Errorf("points that no line separates score %+v", mine)
	}
}

func TestMyBoundaryWithoutAScore(t *testing.T) {
	for name, mine := range map[string]*analysis.BoundaryScore{
		"no margin":    scored(t, upright(0, 0), gap(), nil),
		"no direction": scored(t, &notebook.Boundary{Margin: 1}, gap(), nil),
		"no points":    scored(t, upright(0, 1), notebook.Data{}, nil),
	} {
		if mine.Excess() != nil {
			t.Errorf("%s scores %v", name, *mine.Excess())
		}
	}
}

func TestMyBoundaryFollowsNewData(t *testing.T) {
	on := apply(t, edit.Edit{Action: "my_boundary", To: true}, cellOf(notebook.SVM, nil), gap())
	for _, source := range analysis.Sources(on.Cell) {
		e := on.then(t, edit.Edit{Action: "load", Name: source.Name}).evaluated(t)
		b := e.Cell.MyBoundary
		if (b == nil) != e.Wide() {
			t.Fatalf("%s: my boundary is %v, and needs exactly two inputs", source.Name, b)
		} else if b == nil {
			continue
		}
		if !e.View.Holds(notebook.Point{X: b.X[0], Y: b.Y[0]}, notebook.Point{X: b.X[1], Y: b.Y[1]}) {
			t.Errorf("%s: %v is out of view", source.Name, b)
		}
		for _, mine := range e.Sketches {
			step := mine.Slab.Step()[1]
			near(t, source.Name+": the margin's share of the view", step*step/e.View.Height()/e.View.Height(), 0.01, 1e-3)
		}
		if len(e.Sketches) == 0 && len(e.Data.Classes) == 2 {
			t.Errorf("%s has no score", source.Name)
		}
	}
}

func TestATaskOnMyBoundaryIsWordedPlainly(t *testing.T) {
	condition := notebook.Condition{Measure: "my_boundary_excess", Is: notebook.AtMost, Value: 25}
	const want = "my boundary’s score at most 25% above the best (now 425%)"
	if got := evaluate(t, cellOf(notebook.SVM, nil), gap()).ConditionText(condition, new(425.0)); got != want {
		t.Errorf("got %q", got)
	}
}
