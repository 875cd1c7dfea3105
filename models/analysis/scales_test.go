package analysis_test

import (
	"testing"

	"marginalia/models/analysis/columns"
	"marginalia/models/analysis/edit"
	"marginalia/models/notebook"
)

func TestAFitIsShownAsItsAxisIs(t *testing.T) {
	line := []notebook.Point{{X: 0, Y: 1}, {X: 1, Y: 2}, {X: 2, Y: 3}}
	for want, data := range map[[2]string]notebook.Data{
		{"100", "Residual of log₁₀"}:  {YLog: true, Points: line},
		{"2:00", "Residual in hours"}: {YTime: true, Points: line},
	} {
		e := evaluate(t, cellOf(notebook.Regression, nil, storedFit("ols", nil)), data)
		columns := columns.Of(e, e.Focus, true)
		if got := [2]string{columns[0].Show(1), columns[1].Title}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPointsJoinOnlyTheirLike(t *testing.T) {
	cell := cellOf(notebook.Regression, nil, storedFit("ols", nil))
	own := notebook.Data{XLabel: "a", YLabel: "b"}
	for _, more := range []notebook.Data{{XDate: true}, {YLog: true}, {XLabel: "b", YLabel: "a"}, {InputLabels: []string{"c"}}} {
		if _, err := edit.JoinedClasses(cell, own, more, false); err == nil {
			t.Errorf("%+v was let in", more)
		}
	}
	if _, err := edit.JoinedClasses(cell, own, notebook.Data{XLabel: "other"}, true); err != nil {
		t.Error(err)
	}
}
