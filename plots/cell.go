package plots

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// A scene is what one pair of axes shows: some of a cell's fits, and the points of one of them.
type scene struct {
	*analysis.Evaluation
	sample *analysis.Sample
	fits   []*analysis.Fit
	// lead is the fit whose residuals, margins and rings are drawn, or nil.
	lead *analysis.Fit
	// id is unique in the page.
	id string
	// inFocus says that it carries what belongs to the cell's focus, and alone that it is drawn for a file.
	inFocus, alone bool
}

func overlaid(e *analysis.Evaluation) scene {
	return scene{Evaluation: e, sample: e.Sample, fits: e.Succeeded(), lead: e.Lead(), id: e.Cell.ID, inFocus: true}
}

func (s scene) marks() []chart.Mark {
	marks := s.regressionMarks
	if s.Classified {
		marks = s.boundaryMarks
	}
	return append(marks(), outOfView(s.sample, !s.alone))
}

// chart names the axes only where the data does, to leave the room to the points.
func (s scene) chart() chart.Chart {
	c := planeOf(s.Evaluation, s.sample, s.marks()...)
	c.X.Label, c.Y.Label = s.sample.Data.XLabel, s.sample.Data.YLabel
	if c.Attrs = s.viewAttrs(); s.sample.Inputs() > 1 {
		_, c.Y.Label = s.sample.AxisNames()
		c.X.Label = s.acrossLabel()
	}
	return c
}

// Main returns a cell's own figure: its points and fits, overlaid or in panes.
func Main(e *analysis.Evaluation, size Size) Figure {
	figure := Figure{Name: "main", Size: size.bounded(), Title: mainTitle(e, e.Sample), Caption: e.Sentence()}
	if problem := e.Problem(); problem != nil {
		figure.Caption = problem.Message
	}
	if e.SideBySide() {
		return inPanes(figure, e, size)
	}
	figure.draw = func(surface canvas.Surface, area vg.Rectangle, alone bool) {
		s := overlaid(e)
		s.alone = alone
		s.draw(surface, drawKey(surface, area, s.key()))
	}
	return figure
}

func mainTitle(e *analysis.Evaluation, sample *analysis.Sample) string {
	kind := "Regression"
	if e.Classified {
		kind = "Classification"
	}
	x, y := sample.AxisNames()
	if e.InThreeD() {
		x = sample.Data.InputName(0) + " and " + sample.Data.InputName(1) + ", in 3D"
	}
	return fmt.Sprintf("%s on %d points, %s against %s", kind, len(sample.Points), y, x)
}

// plane is a chart on the cell's own axes.
func plane(e *analysis.Evaluation, marks ...chart.Mark) chart.Chart {
	return planeOf(e, e.Sample, marks...)
}

func planeOf(e *analysis.Evaluation, sample *analysis.Sample, marks ...chart.Mark) chart.Chart {
	x, y := sample.AxisNames()
	return chart.Chart{
		X:     chart.Axis{Range: e.View.X, Scale: sample.AcrossScale(), Label: x},
		Y:     chart.Axis{Range: e.View.Y, Scale: sample.Data.YScale(), Label: y},
		Equal: equalAspect(e),
		Marks: marks,
	}
}

// equalAspect makes margins look perpendicular. Standardized inputs lose their own scales, so must be nearly alike.
func equalAspect(e *analysis.Evaluation) bool {
	if e.Cell.Params.Bool("standardize") {
		return e.Classified && e.View.Within(2)
	}
	return e.Classified && e.View.Within(5)
}

func together(marks ...chart.Mark) chart.Mark {
	return func(f *chart.Frame) {
		for _, mark := range marks {
			mark(f)
		}
	}
}

// layer groups marks under a name, by which the page styles them.
func layer(name string, marks ...chart.Mark) chart.Mark {
	return func(f *chart.Frame) { f.Group(func() { together(marks...)(f) }, "data-layer", name) }
}

// Preview returns a cell's points alone, on labelled axes.
func Preview(e *analysis.Evaluation, size Size) Figure {
	return Figure{
		Name: "preview", Size: size.bounded(), Title: mainTitle(e, e.Sample),
		draw: func(s canvas.Surface, area vg.Rectangle, _ bool) {
			plane(e, mergedPoints(dotsOf(e.Sample, nil))).Draw(s, drawKey(s, area, markKey(e.Sample, nil)))
		},
	}
}

// Thumbnail returns a cell's fits and points without axes or labels.
func Thumbnail(e *analysis.Evaluation, size Size) Figure {
	c := plane(e)
	c.Bare = true
	for _, fit := range e.Succeeded() {
		switch {
		case fit.Sample != e.Sample:
		case !e.Classified:
			c.Marks = append(c.Marks, tubeOf(fit), curve(graphOf(fit), styleOf(fit), ""))
		case fit == e.Focus:
			c.Marks = append(c.Marks, together(decision(fit, boundaryStyle, "")))
		}
	}
	if !e.Classified {
		c.Marks = append(c.Marks, overlaid(e).residuals())
	}
	c.Marks = append(c.Marks, mergedPoints(dotsOf(e.Sample, nil)))
	return single("thumbnail", "Thumbnail", "", size.bounded(), c)
}
