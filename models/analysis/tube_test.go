package analysis_test

import (
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/sentence"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// The flattest tube of ±0.5 around y = x at 0, 1 and 2 has slope ½, and α = ∓¼ at its ends.
func diagonal() notebook.Data {
	return notebook.Data{Points: []notebook.Point{{X: 0, Y: 0}, {X: 1, Y: 1}, {X: 2, Y: 2}}}
}

func TestATubeByHand(t *testing.T) {
	e := fitted(t, cellWith(models.SVR, models.Params{"c": 100, "epsilon": 0.5}), diagonal())
	sums := succeeds(tabs.NewWorked(t.Context(), e, nil))(t).TubeSums()
	near(t, "Σ αy", sums.Targets, 0.5, 1e-8)
	near(t, "the pull up", sums.Up, 0.25, 1e-8)
	near(t, "the pull down", sums.Down, 0.25, 1e-8)
	if want := "SVR rests on 2 ringed points. It ignores the 1 point inside its tube of ±0.5."; sentence.Of(e) != want {
		t.Errorf("the sentence is %q", sentence.Of(e))
	}
	wide := fitted(t, cellWith(models.SVR, models.Params{"epsilon": 3}), diagonal())
	if sentence.Of(wide) != "" || !strings.Contains(strings.Join(sentence.Warnings(wide), ""), "hold every point") {
		t.Errorf("a wide tube says %q and %q", sentence.Of(wide), sentence.Warnings(wide))
	}
	// A quarter of y's deviation, √(2/3), is 0.2.
	if remedies := sentence.Remedies(wide); len(remedies) != 1 || remedies[0].Offer != "Use ε = 0.2" {
		t.Errorf("a wide tube offers %v", remedies)
	}
}

func TestATubesDualPredictsItsCurve(t *testing.T) {
	for _, name := range []string{"wave", "correlated"} {
		for _, kernel := range notebook.Kernels(models.SVR) {
			if name == "correlated" && models.LookupKernel(kernel).Series {
				continue // it has two inputs
			}
			for _, standardize := range []bool{false, true} {
				cell, data := loadedInto(t, cellWith(models.SVR, models.Params{"kernel": kernel, "standardize": standardize}), name)
				e := fitted(t, cell, data)
				at := succeeds(tabs.NewWorked(t.Context(), e, nil))(t).Prediction
				near(t, name+", "+kernel+": the sum over α", at.Dual, at.Primal, 1e-6)
				if succeeds(tabs.NewKernelView(t.Context(), e, nil))(t).DigitsLost {
					t.Errorf("%s, %s: the bumps do not add up", name, kernel)
				}
			}
		}
	}
}

func TestANewTubeSuitsTheScaleOfY(t *testing.T) {
	for _, scale := range []float64{1e-3, 1, 1e7} {
		cell, data := loadedInto(t, cellWith(models.OLS, nil), "line")
		for i := range data.Points {
			data.Points[i].Y *= scale
		}
		data.View = nil
		added := succeeds(edit.Edit{Action: "add_fit", Name: models.SVR}.Apply(t.Context(), cell, notebook.Sets{"d": data}))(t)
		e := fitted(t, added.Cell, data)
		if roles := e.Focus.CountRoles(); roles[models.RoleWithin] == 0 || roles[models.RoleBeyond] == 0 || *e.Focus.Metrics.R2 < 0.9 {
			t.Errorf("at scale %g the roles are %v, and R² is %v", scale, roles, *e.Focus.Metrics.R2)
		}
		controls := e.Controls(e.Focus)
		for _, name := range []string{"c", "epsilon"} {
			c := controls[slices.IndexFunc(controls, func(c analysis.Control) bool { return c.Name == name })]
			if value := e.Focus.Params.Number(name); value < 5*c.SliderMin || value > c.SliderMax/5 {
				t.Errorf("at scale %g, %s = %g is at an end of %g to %g", scale, name, value, c.SliderMin, c.SliderMax)
			}
		}
	}
}
