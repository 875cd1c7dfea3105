package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// ghostLabel is short in a pane, whose heading already names the fit.
func (s scene) ghostLabel() string {
	if s.SideBySide() {
		return s.Ghost.Detail
	}
	return s.Ghost.Label
}

func (s scene) regressionMarks() []chart.Mark {
	var lines, handles []chart.Mark
	if s.Ghost != nil && s.inFocus {
		lines = append(lines, curve(graphOf(s.Ghost), ghostStyle, s.ghostLabel(), "data-ghost", s.Ghost.Model))
	}
	for _, fit := range s.fits {
		style, label := styleOf(fit), s.labelOf(fit)
		if fit.Provisional() {
			style, label = faded(style, 0.5), label+" (provisional)"
		}
		lines = append(lines, curve(graphOf(fit), style, label, fitAttrs(fit)...))
	}
	if line := s.Cell.MyLine; line != nil && s.inFocus {
		lines = append(lines, chart.Curve(line.At, stroke(canvas.Purple, 2.5), "My line"))
		for end := range 2 {
			handles = append(handles, handle{
				x: line.X[end], y: line.Y[end], axis: "y", path: "cell.my_line.y." + strconv.Itoa(end), says: "An end of my line.",
			}.mark(s.alone))
		}
	}
	if s.lead != nil && s.inFocus && s.Cell.Tab == analysis.EquationsTab {
		handles = append(handles, probe(s.Probe(), s.lead.Curve()(s.Probe()), s.alone))
	}
	return []chart.Mark{
		s.uncertainty(), tubeOf(s.lead), layer("residuals", s.residuals(), s.ownFits), s.slacks(),
		withPoints(s.id, dotsOf(s.sample, s.lead), layer("fits", lines...)),
		layer("handles", handles...),
	}
}

// labelOf is empty in a pane, which is named above it.
func (s scene) labelOf(fit *analysis.Fit) string {
	if s.SideBySide() {
		return ""
	}
	return fit.Label
}

func fitAttrs(fit *analysis.Fit) []string {
	return []string{"data-fit", fit.Model, "data-style", strconv.Itoa(fit.Stored.Style)}
}

// A graph is a function of x, with what it takes to sample it faithfully.
type graph struct {
	at       func(x float64) float64
	straight bool
	// peaks are where it may change within less than a pixel.
	peaks []float64
}

func graphOf(fit *analysis.Fit) graph {
	g := graph{at: fit.Curve(), straight: fit.Flat()}
	if fit.Kernel().Width != nil && fit.Sample.Inputs() == 1 {
		g.peaks = each(fit.Data.Points, xOf)
	}
	return g
}

func curve(g graph, style canvas.Style, label string, attrs ...string) chart.Mark {
	return func(f *chart.Frame) {
		xs := f.XAxis.Samples(f.Size().X, 1)
		if g.straight {
			xs = f.XAxis.Range[:]
		} else if len(g.peaks) > 0 && len(g.peaks) <= len(xs) {
			xs = append(xs, g.peaks...)
			slices.Sort(xs)
		}
		f.Lines(f.Trace(xs, each(xs, g.at)), style, label, attrs...)
	}
}

// residuals joins each fitted point to my line if there is one, and else to the leading fit.
func (s scene) residuals() chart.Mark {
	points, mine := s.sample.Points, s.Cell.MyLine != nil && s.inFocus
	if s.Cell.Residuals == "none" || len(points) > mostSeparateMarks || s.lead == nil && !mine {
		return together()
	}
	ink, height := canvas.Purple, func(i int) float64 { return s.Cell.MyLine.At(s.sample.Across(i)) }
	if !mine {
		ink, height = styleOf(s.lead).Stroke, func(i int) float64 { return s.lead.Fitted[i] }
	}
	var misses []miss
	for _, i := range s.sample.Used() {
		misses = append(misses, miss{s.sample.Across(i), points[i].Y, height(i)})
	}
	return residuals(misses, ink, s.Cell.Residuals == "squares")
}

// A miss runs from a point's y to its fitted value.
type miss struct{ x, y, fitted float64 }

func residuals(misses []miss, ink *canvas.Ink, squared bool) chart.Mark {
	return func(f *chart.Frame) {
		var path vg.Path
		for _, m := range misses {
			from, to := f.At(m.x, m.y), f.At(m.x, m.fitted)
			if !squared {
				path = canvas.Join(path, f.Clip([]vg.Point{from, to})...)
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

// probe shows the prediction at one x.
func probe(x, y float64, alone bool) chart.Mark {
	return func(f *chart.Frame) {
		chart.Post(x, stroke(canvas.Purple, 1.2, 4, 4), "")(f)
		value := notation.Number(y, 4)
		if f.YAxis.Scale != notation.Plain {
			value = f.YAxis.Scale.Value(f.YAxis.Range, y)
		}
		chart.Spot(x, y, solid(canvas.Purple), "f("+f.XAxis.Scale.Value(f.XAxis.Range, x)+") = "+value)(f)
		low, high := f.YAxis.Range[0], f.YAxis.Range[1]
		handle{
			x: x, y: low + (high-low)*12/float64(f.Size().Y), axis: "x", path: "cell.study.probe", says: "The x to predict at.",
		}.mark(alone)(f)
	}
}
