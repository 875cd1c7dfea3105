package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// tubeOf shades f ± ε. It draws nothing for a fit without a tube.
func tubeOf(fit *analysis.Fit) chart.Mark {
	half, has := fit.HalfTube()
	if !has {
		return together()
	}
	g, ink := graphOf(fit), styleOf(fit).Stroke
	return layer("tube", func(f *chart.Frame) {
		xs := f.XAxis.Samples(f.Size().X, 2)
		if len(g.peaks) <= len(xs) {
			xs = append(xs, g.peaks...)
			slices.Sort(xs)
		}
		ys := each(xs, g.at)
		low := each(ys, func(y float64) float64 { return y - half })
		high := each(ys, func(y float64) float64 { return y + half })
		band(xs, low, high, tint(ink, 0.14), stroke(ink, 1.1), "")(f)
	})
}

// slacks draws, heavier than a residual, the part of each that lies beyond the leading fit's tube.
func (s scene) slacks() chart.Mark {
	half, has := s.lead.HalfTube()
	if !has || s.Cell.Residuals == "none" || len(s.sample.Points) > crowd {
		return together()
	}
	return layer("slacks", func(f *chart.Frame) {
		var path vg.Path
		for i, p := range s.sample.Points {
			if s.lead.Roles[i] == models.RoleBeyond {
				x, edge := s.sample.Across(i), s.lead.Fitted[i]+math.Copysign(half, p.Y-s.lead.Fitted[i])
				path = canvas.Join(path, f.Clip([]vg.Point{f.At(x, p.Y), f.At(x, edge)})...)
			}
		}
		f.Shape(path, stroke(styleOf(s.lead).Stroke, markRadius(f, len(s.sample.Points))/2))
	})
}

// pulls sets each point's α against its residual.
func pulls(fit *analysis.Fit, size Size) Figure {
	half, _ := fit.HalfTube()
	price, ink := fit.Params.Number("c"), styleOf(fit).Stroke
	dots := linkedDots(fit, func(i int) (x, y float64) { return fit.Sample.Points[i].Y - fit.Fitted[i], fit.Alpha[i] })
	reach, top := 1.5*half, 0.0
	for _, d := range dots {
		reach, top = max(reach, math.Abs(d.x)), max(top, math.Abs(d.y))
	}
	caption := "Inside the tube α = 0, and beyond it α = ±C, however far the point lies. On the edge it is in between."
	marks := []chart.Mark{func(f *chart.Frame) {
		f.Shape(f.Box(nil, f.At(-half, f.YAxis.Range[0]), f.At(half, f.YAxis.Range[1])), tint(ink, 0.14))
	}}
	if fit.CountRoles()[models.RoleBeyond] == 0 && price > 2*top {
		caption = "Inside the tube α = 0. No point lies beyond it, so no α needs to reach C = " + notation.Brief(price) + "."
	} else {
		top = price
		marks = append(marks, chart.Level(price, guideStyle, "C = "+notation.Brief(price)), chart.Level(-price, guideStyle, "−C"))
	}
	return single("equations/alpha", "Each point’s pull", caption, size, chart.Chart{
		X:     chart.Axis{Range: chart.Around(-reach, reach), Label: "residual e"},
		Y:     chart.Axis{Range: chart.Around(-1.15*top, 1.15*top), Label: "α"},
		Marks: append(marks, linked(dots)),
	})
}
