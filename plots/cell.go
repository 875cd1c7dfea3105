package plots

import (
	"cmp"
	"fmt"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Main returns a cell's own figure: its points and fits.
func Main(e *notebook.Evaluation, size Size) Figure {
	c := plane(e)
	c.X.Label, c.Y.Label = e.Data.XLabel, e.Data.YLabel
	c.Attrs = []string{"data-view", fmt.Sprintf("%v %v %v %v", e.View.X[0], e.View.X[1], e.View.Y[0], e.View.Y[1])}
	title := "Regression"
	if e.Cell.Type == notebook.SVM {
		title, c.Marks = "Support vector machine", svmMarks(e)
	} else {
		c.Marks = regressionMarks(e)
	}
	caption := e.Sentence()
	if e.Lead == nil && e.Problem != nil {
		caption = e.Problem.Message
	}
	return Figure{
		Name: "main", Size: size.bounded(), Caption: caption,
		Title: fmt.Sprintf("%s on %d points, %s against %s", title, len(e.Data.Points), cmp.Or(c.Y.Label, "y"), cmp.Or(c.X.Label, "x")),
		draw: func(s canvas.Surface, area vg.Rectangle, alone bool) {
			c.Draw(s, drawKey(s, area, mainKey(e, alone)))
		},
	}
}

// plane is an empty chart on the cell's own axes.
func plane(e *notebook.Evaluation, marks ...chart.Mark) chart.Chart {
	return chart.Chart{
		X:     chart.Axis{Range: e.View.X, Date: e.Data.XDate, Label: cmp.Or(e.Data.XLabel, "x")},
		Y:     chart.Axis{Range: e.View.Y, Date: e.Data.YDate, Label: cmp.Or(e.Data.YLabel, "y")},
		Equal: equalAspect(e),
		Marks: marks,
	}
}

// equalAspect makes margins look perpendicular. Standardized inputs lose their own scales, so those must be nearly alike.
func equalAspect(e *notebook.Evaluation) bool {
	ratio := (e.View.X[1] - e.View.X[0]) / (e.View.Y[1] - e.View.Y[0])
	return e.Cell.Type == notebook.SVM && e.View.SharesScale() && (!e.Cell.Params.Bool("standardize") || ratio > 0.5 && ratio < 2)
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
func Preview(e *notebook.Evaluation, size Size) Figure {
	figure := Main(e, size)
	figure.Name = "preview"
	figure.draw = func(s canvas.Surface, area vg.Rectangle, _ bool) {
		plane(e, mergedPoints(e, nil)).Draw(s, drawKey(s, area, markKey(e)))
	}
	return figure
}

// Thumbnail returns a cell's fits and points without axes or labels.
func Thumbnail(e *notebook.Evaluation, size Size) Figure {
	c := plane(e)
	c.Bare = true
	for _, fit := range e.Fits {
		if e.Cell.Type == notebook.SVM {
			c.Marks = append(c.Marks, together(decision(e, fit)))
		} else {
			c.Marks = append(c.Marks, residuals(e), curve(fit, fitStyles[fit.Name], ""))
		}
	}
	c.Marks = append(c.Marks, mergedPoints(e, nil))
	return single("thumbnail", "Thumbnail", "", size.bounded(), c)
}
