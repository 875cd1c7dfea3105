package fitted

import (
	"marginalia/models/analysis"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/space"
)

// Plane is a chart on the cell's own axes.
func Plane(e *analysis.Evaluation, marks ...chart.Mark) chart.Chart {
	return PlaneOf(e, e.Sample, nil, marks...)
}

// PlaneOf is Plane for another of the cell's sets of points. Where those are seen along a fit's w, nil means the
// fit in focus.
func PlaneOf(e *analysis.Evaluation, sample *analysis.Sample, fit *analysis.Fit, marks ...chart.Mark) chart.Chart {
	if sample.SeenAlong() {
		p := sample.Projection(fit)
		return chart.Chart{
			X: chart.Axis{Range: p.View.X, Label: p.Names[0]}, Y: chart.Axis{Range: p.View.Y, Label: p.Names[1]},
			Marks: marks,
		}
	}
	x, y := sample.AxisNames()
	return chart.Chart{
		X:     chart.Axis{Range: e.View.X, Scale: sample.AcrossScale(), Label: x},
		Y:     chart.Axis{Range: e.View.Y, Scale: sample.UpScale(), Label: y},
		Equal: equalAspect(e) && !sample.Sliced(),
		Marks: marks,
	}
}

// equalAspect reports whether a unit should be as long on both axes, so that w looks perpendicular to the boundary.
// That is not worth it where the ranges differ much, and less so if the fit does not use the data's units.
func equalAspect(e *analysis.Evaluation) bool {
	if e.Cell.Params.Bool("standardize") {
		return e.Classified && e.View.Within(2)
	}
	return e.Classified && e.View.Within(5)
}

// Turn returns the angles that a cell keeps, or until it has been turned the figure's usual ones.
func Turn(e *analysis.Evaluation, usual space.Turn) space.Turn {
	if e.Cell.Turn == nil {
		return usual
	}
	return space.Turn(*e.Cell.Turn)
}
