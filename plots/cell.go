package plots

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/sentence"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Main returns a cell's own figure: its points and fits, overlaid or in panes.
func Main(e *analysis.Evaluation, size Size) Figure {
	figure := Figure{Name: "main", Size: size.bounded(), Title: mainTitle(e, e.Sample), Caption: sentence.Of(e)}
	if problem := e.Problem(); problem != nil {
		figure.Caption = problem.Message
	}
	if e.SideBySide() {
		return inPanes(figure, e, size)
	}
	figure.Draw = func(surface canvas.Surface, area vg.Rectangle, forFile bool) {
		p := overlaid(e, forFile)
		p.draw(surface, mark.DrawKey(surface, area, p.key()))
	}
	return figure
}

func mainTitle(e *analysis.Evaluation, sample *analysis.Sample) string {
	kind := "Regression"
	if e.Classified {
		kind = "Classification"
	}
	x, y := sample.AxisNames()
	switch {
	case e.InThreeD() && e.Classified:
		x += " and " + sample.Data.CoordinateName(2) + ", in 3D"
	case e.InThreeD():
		x = sample.Data.InputName(0) + " and " + sample.Data.InputName(1) + ", in 3D"
	case sample.SeenAlong():
		return fmt.Sprintf("%s on %d points of %d inputs", kind, len(sample.Points), sample.Data.Coordinates())
	}
	return fmt.Sprintf("%s on %d points, %s against %s", kind, len(sample.Points), y, x)
}

// Preview returns a cell's points alone, on labelled axes.
func Preview(e *analysis.Evaluation, size Size) Figure {
	return Figure{
		Name: "preview", Size: size.bounded(), Title: mainTitle(e, e.Sample),
		Draw: func(s canvas.Surface, area vg.Rectangle, _ bool) {
			below := mark.DrawKey(s, area, fitted.Key(e.Sample, nil))
			fitted.Plane(e, mark.Merged(fitted.Dots(e.Sample, nil))).Draw(s, below)
		},
	}
}

// Thumbnail returns a cell's fits and points without axes or labels.
func Thumbnail(e *analysis.Evaluation, size Size) Figure {
	c := fitted.Plane(e)
	c.Bare = true
	for _, fit := range e.Succeeded() {
		switch {
		case fit.Sample != e.Sample:
		case !e.Classified:
			c.Marks = append(c.Marks, fitted.Curve(fit))
		case fit == e.Focus:
			c.Marks = append(c.Marks, fitted.Regions(fit, mark.BoundaryStyle))
		}
	}
	if !e.Classified {
		c.Marks = append(c.Marks, overlaid(e, false).residuals())
	}
	c.Marks = append(c.Marks, mark.Merged(fitted.Dots(e.Sample, nil)))
	return Figure{
		Name: "thumbnail", Title: "Thumbnail", Size: size.bounded(),
		Draw: func(s canvas.Surface, area vg.Rectangle, _ bool) { c.Draw(s, area) },
	}
}
