package cellview

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/views/ui"
)

const someData = `"data": {"d": {"points": [{"x": 1, "y": 2}, {"x": 2, "y": 1}, {"x": 3, "y": 7, "class": 1},
	{"x": 4, "y": 9, "class": 1, "outlier": true}, {"x": 5, "y": 8, "class": 1}]}}`

func drawn(t *testing.T, version int, fields string, screen ui.Screen) (notebook.Cell, string) {
	t.Helper()
	n, err := notebook.Decode(fmt.Appendf(nil,
		`{"format": "marginalia", "version": %d, "cells": [{"id": "c", "data": "d", %s}], %s}`, version, fields, someData))
	if err != nil {
		t.Fatal(err)
	}
	e, err := overlays.Evaluate(t.Context(), screen.Shown(n.Cells[0]), n.Data)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Cell(e, screen).Render(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return n.Cells[0], out.String()
}

// hideable2 is what release 32854b7 let an author hide, from its docs/format.md.
var hideable2 = strings.Fields(`tools data outliers objective fits list sentence roles overlays residuals my_line
	my_boundary input losses dual machines kernel degree gamma coef0 standardize intercept powers lambda delta epsilon c
	hard_margin class_weight multiclass tab_points tab_equations tab_weights tab_paths tab_kernel tab_lift tab_sgd
	tab_sweep tab_residuals tab_variance tab_crossval tab_test tab_roc`)

func TestOldNotebooksShowTheSameControlsAsBefore(t *testing.T) {
	// These could never show in that type of cell.
	foreign := map[string]string{
		notebook.Regression: "my_boundary machines hard_margin class_weight multiclass tab_lift tab_sgd tab_roc",
		notebook.SVM: "residuals my_line input losses dual powers lambda delta epsilon " +
			"tab_weights tab_residuals tab_variance",
	}
	for kind, never := range foreign {
		for _, hidden := range hideable2 {
			cell, page := drawn(t, 2, fmt.Sprintf(`"type": %q, "hidden": [%q]`, kind, hidden), ui.Screen{})
			for _, name := range hideable2 {
				if cell.Offers(name) == (name == hidden) && !slices.Contains(strings.Fields(never), name) {
					t.Errorf("a %s cell that hid %s offers %s: %t", kind, hidden, name, cell.Offers(name))
				}
			}
			for _, name := range AllControls(cell) {
				whole, _, _ := strings.Cut(name, ":")
				if cell.Offers(name) && !slices.Contains(hideable2, whole) && name != "view" {
					t.Errorf("a %s cell that hid %s has gained %s", kind, hidden, name)
				}
			}
			for _, later := range []string{"laplacian", "periodic", "Theil", `class="quiet eye"`} {
				if strings.Contains(page, later) {
					t.Errorf("a %s cell that hid %s shows %s", kind, hidden, later)
				}
			}
		}
	}
}

func TestASlideHasItsMainSliderUnlessTheAuthorChose(t *testing.T) {
	for _, c := range []struct {
		controls, slide string
		sliders         int
		tools           bool
	}{
		{"", ui.Calm, 1, false},
		{`, "controls": []`, ui.Calm, 0, false},
		{`, "controls": ["tools", "strength", "gamma"]`, ui.Calm, 2, true},
		{`, "controls": []`, ui.Full, 2, true},
	} {
		_, page := drawn(t, 3, `"type": "svm", "params": {"kernel": "rbf"}`+c.controls, ui.Screen{Slide: c.slide})
		sliders, tools := strings.Count(page, `type="range"`), strings.Contains(page, `value="point" checked`)
		if sliders != c.sliders || tools != c.tools {
			t.Errorf("%s, %s: %d sliders, and tools: %t", c.controls, c.slide, sliders, tools)
		}
	}
}

func TestAHiddenFitGivesNothingAway(t *testing.T) {
	for _, fields := range []string{
		`"type": "svm", "fits": [{"model": "svm", "hidden": true}], "show": ["w", "width", "values"],
			"my_boundary": {"x": [0, 5], "y": [4, 4], "margin": 1}`,
		`"type": "regression", "fits": [{"model": "ols", "hidden": true}, {"model": "ridge", "hidden": true}],
			"layout": "side_by_side", "my_line": {"x": [0, 5], "y": [0, 5]}`,
	} {
		_, page := drawn(t, 3, fields+`, "text": "It is {{rmse}} or {{margin_width:1}}."`, ui.Screen{})
		for _, sign := range []string{
			"data-fit=", `class="sentence"`, "support vectors</b>", "data-role=", "data-equation", "ptimum", "best line’s",
			"without outliers",
		} {
			if strings.Contains(page, sign) {
				t.Errorf("%.30s: the page has %s", fields, sign)
			}
		}
		if !strings.Contains(page, `aria-label="Show `) || strings.Count(page, "data-point=") != 5 {
			t.Errorf("%.30s: the points, or the way to show the fit, are missing", fields)
		}
	}
}

func TestControlsReachTheirOwnFitPastAHiddenOne(t *testing.T) {
	_, page := drawn(t, 3, `"type": "regression", "focus": 1,
		"fits": [{"model": "ridge", "hidden": true}, {"model": "lasso"}]`, ui.Screen{})
	if !strings.Contains(page, `data-bind="cell.fits.1.params.lambda"`) || strings.Contains(page, "cell.fits.0.params") {
		t.Error("the slider does not set the fit that is shown")
	}
}

// Through (1, 1) and (2, 3) the slope is 2, and through (1, 1) and (2, 6) it is 5. Play has since made it 7.
func TestAStepThatLiesBehindKeepsItsOwnNumbers(t *testing.T) {
	const line = `{"points": [{"x": 1, "y": 1}, {"x": 2, "y": %d}]}`
	const step = `{"text": %q, "figure": {"data": "d", "fits": [{"model": "ols", "hidden": %t}]}, "sets": {"d": %q}}`
	n, err := notebook.Decode(fmt.Appendf(nil, `{"format": "marginalia", "version": 3, "cells": [{"id": "c",
		"type": "regression", "data": "d", "fits": [{"model": "ols"}], "step": 3, "steps": [`+step+","+step+","+step+`]}],
		"data": {"low": `+line+`, "high": `+line+`, "d": `+line+`}}`,
		"Guess {{slope}}", true, "low", "Before {{slope}}", false, "low", "After {{slope}}", false, "high", 3, 6, 8))
	if err != nil {
		t.Fatal(err)
	}
	slide, err := overlays.EvaluateSlide(t.Context(), n.Cells, n.Data)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := Cell(slide[0], ui.Screen{}).Render(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"Guess": "–", "Before": "2.00", "After": "7.00"} {
		if !strings.Contains(page.String(), word+` <span data-measure="slope" data-mention="slope">`+want+"<") {
			t.Errorf("%s is not followed by %s", word, want)
		}
	}
	if past := n.Cells[0].PastSets(n.Data); len(past) != 1 || len(past["low"].Points) != 2 {
		t.Errorf("the steps behind need %v", past)
	}
}
