package ui

import (
	"testing"

	"marginalia/models"
)

func TestRoundingIsNotShownAsSlack(t *testing.T) {
	for loss, want := range map[float64]float64{1.11e-16: 0, 1e-5: 1e-5, 3: 3} {
		if got := ShownLoss(&models.Result{Loss: loss, Objective: 0.42 + loss}); got != want {
			t.Errorf("a loss of %g is shown as %g, not %g", loss, got, want)
		}
	}
}
