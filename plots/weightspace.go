package plots

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// WeightSpace returns the squared error against the weights, with the budget.
func WeightSpace(e *analysis.Evaluation, s *analysis.WeightSpace, room Room) []Figure {
	draw, size := ellipses, room.whole()
	if size.Height += 40; len(s.Free) == 1 {
		draw = parabola
	}
	figure := draw(s, e.Focus.Title, size)
	figure.Wide = true
	return []Figure{figure}
}

func weightLabel(s *analysis.WeightSpace, j int) string {
	return weightName(s.Powers[j]) + ", in fitted units"
}

func parabola(s *analysis.WeightSpace, name string, size Size) Figure {
	free, edge := s.Free[0], math.Sqrt(s.Budget)
	errorAt := func(w float64) float64 { return s.Least + s.Curvature[0][0]*(w-free)*(w-free) }
	xs := chart.Around(-1.1*free, 1.9*free, -edge, edge)
	budget := func(f *chart.Frame) {
		f.Shape(f.Box(nil, f.At(-edge, f.YAxis.Range[0]), f.At(edge, f.YAxis.Range[1])), tint(canvas.Orange, 0.12))
		chart.Post(-edge, stroke(canvas.Orange, 1.5), "w² = t")(f)
		chart.Post(edge, stroke(canvas.Orange, 1.5), "")(f)
	}
	return single("weights/space", "Squared error against the weight",
		unspent(s, name+" takes the lowest point of the parabola that the shaded budget allows."), size, chart.Chart{
			X: chart.Axis{Range: xs, Label: weightLabel(s, 0)},
			Y: chart.Axis{Range: chart.Around(s.Least, errorAt(-0.6*free)), Label: "squared error ‖e‖²"},
			Marks: []chart.Mark{
				budget,
				chart.Curve(errorAt, lineStyles[0], ""),
				chart.Spot(free, s.Least, solid(canvas.Blue), "OLS"),
				chart.Spot(s.Ridge[0], s.Error, solid(canvas.Orange), name),
			},
		})
}

func ellipses(s *analysis.WeightSpace, name string, size Size) Figure {
	reach := math.Hypot(s.Free[0], s.Free[1])
	c := chart.Chart{
		X:     chart.Axis{Range: chart.Around(-0.6*reach, 0.6*reach, 1.3*s.Free[0]), Label: weightLabel(s, 0)},
		Y:     chart.Axis{Range: chart.Around(-0.6*reach, 0.6*reach, 1.3*s.Free[1]), Label: weightLabel(s, 1)},
		Equal: true,
	}
	a := s.Curvature
	atZero := a[0][0]*s.Free[0]*s.Free[0] + 2*a[0][1]*s.Free[0]*s.Free[1] + a[1][1]*s.Free[1]*s.Free[1]
	for _, share := range []float64{0.2, 0.45, 0.7, 1, 1.4, 1.9} {
		c.Marks = append(c.Marks, errorContour(s, share*share*atZero, faded(stroke(canvas.Blue, 1), 0.35), ""))
	}
	column := func(j int) []float64 { return each(s.Path, func(w []float64) float64 { return w[j] }) }
	c.Marks = append(c.Marks,
		disc(math.Sqrt(s.Budget)),
		errorContour(s, s.Error-s.Least, stroke(canvas.Blue, 2), "‖e‖² = "+notation.Number(s.Error, 3)),
		chart.Line(column(0), column(1), stroke(canvas.Black, 2, 1, 5), ""),
		chart.Spot(0, 0, solid(canvas.Muted), "λ → ∞"),
		chart.Spot(s.Free[0], s.Free[1], solid(canvas.Blue), "OLS"),
		chart.Spot(s.Ridge[0], s.Ridge[1], solid(canvas.Orange), name),
	)
	return single("weights/space", "Weight space",
		unspent(s, "Each ellipse joins weights of equal squared error. "+name+
			" is where the smallest one touches the budget’s disc; the dots are its path as λ grows."), size, c)
}

// unspent replaces a caption that speaks of a budget that binds.
func unspent(s *analysis.WeightSpace, caption string) string {
	if s.Unspent {
		return "The budget is larger than OLS needs, so some of it stays unspent and λ = 0."
	}
	return caption
}

const turnSteps = 1440

// errorContour is the ellipse on which the squared error exceeds its least value by excess.
func errorContour(s *analysis.WeightSpace, excess float64, style canvas.Style, label string) chart.Mark {
	// With Curvature = RᵀR, the ellipse is Free + √excess · R⁻¹(cos, sin).
	a := s.Curvature
	r11 := math.Sqrt(a[0][0])
	r12 := a[0][1] / r11
	r22 := math.Sqrt(max(a[1][1]-r12*r12, 1e-16*a[1][1]))
	xs, ys := make([]float64, turnSteps+1), make([]float64, turnSteps+1)
	for i := range xs {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / turnSteps)
		second := math.Sqrt(max(excess, 0)) * sin / r22
		xs[i], ys[i] = s.Free[0]+(math.Sqrt(max(excess, 0))*cos-r12*second)/r11, s.Free[1]+second
	}
	return chart.Line(xs, ys, style, label)
}

func disc(radius float64) chart.Mark {
	return func(f *chart.Frame) {
		rim, filled := make([]vg.Point, 181), make([]vg.Point, 181)
		for i := range rim {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / 180)
			rim[i] = f.At(radius*cos, radius*sin)
			filled[i] = f.Nearest(rim[i])
		}
		f.Shape(chart.Join(nil, filled), tint(canvas.Orange, 0.12))
		f.Lines(f.Clip(rim), stroke(canvas.Orange, 2), "‖w‖² ≤ t")
	}
}
