package plots

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis/activity"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// A Target makes a place on a figure clickable.
type Target struct {
	X, Y float64
	// Attrs are names and values in turn.
	Attrs []string
}

// Crowd returns a cell's figure with a whole class's lines or fits behind its own.
func Crowd(c *activity.Crowd, targets []Target, size Size) Figure {
	return Figure{
		Name: "class", Size: size.bounded(), Title: mainTitle(c.Evaluation, c.Sample), Caption: c.Summary,
		Draw: func(surface canvas.Surface, area vg.Rectangle, forFile bool) {
			p := overlaid(c.Evaluation, forFile)
			plot := p.chart()
			plot.Marks = append([]chart.Mark{mark.Layer("class", crowdLines(c))}, plot.Marks...)
			if c.Truth != nil {
				dotted := canvas.Stroke(canvas.Black, 2.5, 2, 4)
				plot.Marks = append(plot.Marks, mark.Curve(mark.Graph{At: c.Truth}, dotted, "truth", "data-truth", ""))
			}
			plot.Marks = append(plot.Marks, clickable(targets))
			plot.Draw(surface, mark.DrawKey(surface, area, p.key()))
		},
	}
}

// crowdLines draws each line fainter the more there are, so that it is darkest where they agree.
func crowdLines(c *activity.Crowd) chart.Mark {
	count, noun := len(c.Lines)+len(c.Others), "line"
	if len(c.Others) > 0 {
		noun = "fit"
	}
	style := canvas.Faded(canvas.Stroke(canvas.Purple, 1.5), min(0.75, max(0.1, 2/math.Sqrt(float64(count)))))
	// A curve among hundreds can be coarser than one alone.
	step := vg.Length(min(2+count/40, 8))
	return func(f *chart.Frame) {
		if count == 0 {
			return
		}
		all := lists.Map(c.Lines, func(line notebook.Line) [][]vg.Point { return across(f, line) })
		for _, fit := range c.Others {
			if !c.Classified {
				all = append(all, f.Graph(fitted.Graph(fit).At, step))
			} else if !fit.Boundless() {
				all = append(all, fitted.Field(fit).Sample(f).Beyond(1, 0).Lines)
			}
		}
		for _, parts := range all {
			f.Lines(parts, style, "", "data-class-line", "")
		}
		f.Badge(notation.Plural(count, noun) + " from the class")
	}
}

// across returns the part of an endless line that is in the frame.
func across(f *chart.Frame, line notebook.Line) [][]vg.Point {
	from := f.At(line.X[0], line.Y[0])
	way := f.At(line.X[1], line.Y[1]).Sub(from)
	length := math.Hypot(float64(way.X), float64(way.Y))
	if length == 0 || math.IsInf(length, 0) || math.IsNaN(length) {
		return nil
	}
	way = way.Scale(vg.Length(1 / length))
	nearest := from.Add(way.Scale(f.Min.Sub(from).Dot(way)))
	reach := way.Scale(f.Size().X + f.Size().Y)
	return f.Clip([]vg.Point{nearest.Sub(reach), nearest.Add(reach)})
}

func clickable(targets []Target) chart.Mark {
	return func(f *chart.Frame) {
		for _, target := range targets {
			ring := canvas.Style{Fill: canvas.Red, Opacity: 0.2}
			f.Group(func() { f.Dot(f.At(target.X, target.Y), 11, ring) }, target.Attrs...)
		}
	}
}
