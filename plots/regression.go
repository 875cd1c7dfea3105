package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func regressionMarks(e *notebook.Evaluation) []chart.Mark {
	var lines []chart.Mark
	if e.Ghost != nil {
		lines = append(lines, curve(e.Ghost, ghostStyle, e.Ghost.Label, "data-ghost", e.Ghost.Model))
	}
	for i, pin := range e.Pins {
		if pin.Problem == nil {
			lines = append(lines, curve(pin, pinStyles[i], pin.Label, "data-pin", strconv.Itoa(i)))
		}
	}
	for _, fit := range e.Fits {
		lines = append(lines, curve(fit, fitStyles[fit.Name], fit.Label, "data-fit", fit.Model))
	}
	var handles []chart.Mark
	if line := e.Cell.MyLine; line != nil {
		lines = append(lines, chart.Curve(line.At, stroke(canvas.Purple, 2.5), "My line"))
		for end := range 2 {
			handles = append(handles, handle(line.X[end], line.Y[end], "y", "cell.my_line.y."+strconv.Itoa(end)))
		}
	}
	if fit := e.Primary(); fit != nil && e.Cell.Tab == notebook.TabEquations {
		handles = append(handles, probe(fit, e.Probe()))
	}
	return []chart.Mark{layer("residuals", residuals(e)), withPoints(e, nil, layer("fits", lines...)), layer("handles", handles...)}
}

func curve(fit *notebook.Fit, style canvas.Style, label string, attrs ...string) chart.Mark {
	if fit.Provisional() {
		style, label = faded(style, 0.5), label+" (provisional)"
	}
	return func(f *chart.Frame) {
		xs := f.XAxis.Samples(f.Size().X, 1)
		if _, straight := fit.Slope(); straight {
			xs = f.XAxis.Range[:]
		} else if fit.Params.Text("kernel") == "rbf" && len(fit.Request.Points) <= len(xs) {
			// A bump may be narrower than a pixel, so sample at its peak too.
			for _, p := range fit.Request.Points {
				xs = append(xs, p.X)
			}
			slices.Sort(xs)
		}
		ys := make([]float64, len(xs))
		for i, x := range xs {
			ys[i] = fit.At(x, 0)
		}
		f.Lines(f.Trace(xs, ys), style, label, attrs...)
	}
}

// residuals joins each fitted point to my line if there is one, and else to the leading fit.
func residuals(e *notebook.Evaluation) chart.Mark {
	return func(f *chart.Frame) {
		if e.Cell.Residuals == "none" || len(e.Data.Points) > mostSeparateMarks || e.Lead == nil && e.Cell.MyLine == nil {
			return
		}
		ink, height := canvas.Purple, func(i int) float64 { return e.Cell.MyLine.At(e.Data.Points[i].X) }
		if e.Cell.MyLine == nil {
			ink, height = fitStyles[e.Lead.Name].Stroke, func(i int) float64 { return e.Lead.Fitted[i] }
		}
		var path vg.Path
		for _, i := range e.Fitted() {
			p := e.Data.Points[i]
			from, to := f.At(p.X, p.Y), f.At(p.X, height(i))
			if e.Cell.Residuals == "lines" {
				path = chart.Join(path, f.Clip([]vg.Point{from, to})...)
				continue
			}
			// A square in pixels, on the side where there is room for it.
			side := vg.Length(math.Abs(float64(to.Y - from.Y)))
			if to.X += side; to.X > f.Max.X {
				to.X -= 2 * side
			}
			f.Shape(f.Box(nil, from, to), tint(ink, 0.13))
			path = f.Box(path, from, to)
		}
		f.Shape(path, faded(stroke(ink, 1), 0.4))
	}
}

// handle is a knob that the browser drags along one axis, to set the value at a path of the cell.
func handle(x, y float64, axis, path string) chart.Mark {
	return func(f *chart.Frame) {
		at := f.At(x, y)
		at.Y = min(max(at.Y, f.Min.Y), f.Max.Y)
		if !f.Holds(at) {
			return
		}
		f.Group(func() {
			f.Dot(at, 10, canvas.Style{Fill: canvas.Paper, Stroke: canvas.Purple, Width: 2})
			var arrows vg.Path
			for _, way := range []vg.Length{-1, 1} {
				along, across := vg.Point{X: way}, vg.Point{Y: 3}
				if axis == "y" {
					along, across = vg.Point{Y: way}, vg.Point{X: 3}
				}
				base := at.Add(along.Scale(2.5))
				arrows = chart.Join(arrows, []vg.Point{base.Add(across), at.Add(along.Scale(5.5)), base.Sub(across)})
			}
			f.Shape(arrows, stroke(canvas.Purple, 1.6))
		}, "data-handle", path, "data-axis", axis)
		f.Avoid(at)
	}
}

// probe shows the prediction at one x.
func probe(fit *notebook.Fit, x float64) chart.Mark {
	return func(f *chart.Frame) {
		y, place := fit.At(x, 0), notebook.Number(x, max(4, notebook.DigitsWithin(f.XAxis.Range, x)))
		if f.XAxis.Date {
			place = notebook.Date(f.XAxis.Range, x)
		}
		chart.Post(x, stroke(canvas.Purple, 1.2, 4, 4), "")(f)
		chart.Spot(x, y, solid(canvas.Purple), "f("+place+") = "+notebook.Number(y, 4))(f)
		low, high := f.YAxis.Range[0], f.YAxis.Range[1]
		handle(x, low+(high-low)*12/float64(f.Size().Y), "x", "cell.study.probe")(f)
	}
}
