package views

import (
	"math"
	"slices"
	"strconv"

	"marginalia/models"
	"marginalia/models/notebook"
)

// pinFigures returns a fit's numbers under their headings. With a nil fit, only the headings count.
func pinFigures(p *notebook.Panel, fit *notebook.Fit) (figures []option) {
	add := func(label string, value func(models.Metrics) string) {
		figure := option{"", label}
		if fit != nil {
			figure.value = value(fit.Metrics)
		}
		figures = append(figures, figure)
	}
	tested := p.Data.HeldOut() > 0
	if p.Cell.Type == notebook.SVM {
		add("Support vectors", func(m models.Metrics) string { return strconv.Itoa(*m.SupportVectors) })
		add("Accuracy", func(m models.Metrics) string { return percent(*m.Accuracy) })
		if tested {
			add("Test accuracy", func(models.Metrics) string { _, test := fit.Errors(); return percent(1 - test) })
		}
		add("Margin width", func(m models.Metrics) string { return optional(m.MarginWidth) })
	} else {
		add("RMSE", func(m models.Metrics) string { return optional(m.RMSE) })
		if tested {
			add("Test RMSE", func(m models.Metrics) string { return optional(m.TestRMSE) })
		}
		add("R²", func(m models.Metrics) string { return score(m.R2) })
		add("‖w‖", func(models.Metrics) string { return number(math.Sqrt(fit.NormSquared)) })
	}
	add("Objective", func(models.Metrics) string { return notebook.Number(fit.Objective, 4) })
	return figures
}

// restore is the change that makes a pin the cell's own setting.
func restore(cell notebook.Cell, i int) string {
	pin := cell.Pins[i]
	if cell.Type == notebook.SVM || slices.Contains(cell.Fits, pin.Fit) {
		return change("cell.params", pin.Params)
	}
	return change("cell.params", pin.Params, "cell.fits", append(slices.Clone(cell.Fits), pin.Fit))
}
