package plots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// byMargin returns the fitted points in order of y·f, thinned to as many as can be drawn.
func byMargin(p *notebook.Panel) (order []int, stride int, margin func(int) float64) {
	margin = func(i int) float64 { return p.Sign(i) * p.Lead.Fitted[i] }
	order = p.Fitted()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(margin(a), margin(b)) })
	return order, 1 + len(order)/mostSeparateMarks, margin
}

func multipliers(p *notebook.Panel, size Size) Figure {
	order, stride, _ := byMargin(p)
	alpha := p.Lead.Alpha
	top := slices.Max(alpha)
	stems := func(f *chart.Frame) {
		var lines vg.Path
		for rank := 0; rank < len(order); rank += stride {
			lines = chart.Segment(lines, f.At(float64(rank+1), 0), f.At(float64(rank+1), alpha[order[rank]]))
		}
		f.Shape(lines, faded(stroke(canvas.Muted, 1), 0.5))
		for rank := 0; rank < len(order); rank += stride {
			at := f.At(float64(rank+1), alpha[order[rank]])
			glyphOf(p.Evaluation, order[rank]).draw(f, at, min(4, markRadius(f, 2*len(order))))
			f.Avoid(at)
		}
	}
	marks, caption := []chart.Mark{stems}, "Points outside the margin have α = 0, and those inside it or misclassified have α = C."
	switch c := p.Lead.Params.Number("c"); {
	case p.Cell.Params.Bool("hard_margin"):
		caption = "Points outside the margin have α = 0. A hard margin puts no upper bound on α."
	case c > 20*top:
		caption = "Points outside the margin have α = 0. The bound, " + notebook.Setting("c", p.Lead.Params) + ", is far above every α."
	default:
		top, marks = c, []chart.Mark{chart.Level(c, guideStyle, notebook.Setting("c", p.Lead.Params)), stems}
	}
	return single("equations/alpha", "Each point’s multiplier", caption, size, chart.Chart{
		X:     chart.Axis{Range: [2]float64{0, float64(len(order) + 1)}, Label: "points, from lowest y·f to highest", Whole: true},
		Y:     chart.Axis{Range: chart.Around(0, top), Label: "α"},
		Marks: marks,
	})
}

func hinge(p *notebook.Panel, size Size) Figure {
	order, stride, margin := byMargin(p)
	loss := func(m float64) float64 { return max(0, 1-m) }
	xs := chart.Around(-1, 2, margin(order[0]), min(margin(order[len(order)-1]), 6))
	placed := func(f *chart.Frame) {
		for rank := 0; rank < len(order); rank += stride {
			m := min(margin(order[rank]), xs[1])
			at := f.At(m, loss(m))
			glyphOf(p.Evaluation, order[rank]).draw(f, at, markRadius(f, 2*len(order)))
			f.Avoid(at)
		}
	}
	caption := "A point’s height is its slack ξ: nothing beyond y·f = 1, and more the further it falls short."
	if margin(order[len(order)-1]) > xs[1] {
		caption += " Points further right are drawn at the edge."
	}
	return single("equations/hinge", "The hinge loss", caption, size, chart.Chart{
		X: chart.Axis{Range: xs, Label: "y·f"},
		Y: chart.Axis{Range: chart.Around(0, loss(xs[0])), Label: "ξ = max(0, 1 − y·f)"},
		Marks: []chart.Mark{
			chart.Post(0, guideStyle, "boundary"), chart.Post(1, guideStyle, "margin"),
			chart.Line([]float64{xs[0], 1, xs[1]}, []float64{loss(xs[0]), 0, 0}, stroke(canvas.Black, 2), ""),
			placed,
		},
	})
}
