package tabplots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Kernel returns the Gram matrix, and the kernel at work on the cell's points.
func Kernel(e *analysis.Evaluation, k *tabs.KernelView, within plots.TabSpace) []plots.Figure {
	matrix := gram(e, k, within.Half(), !within.Static)
	if e.Classified {
		return []plots.Figure{matrix, similarity(e, k, within.Half())}
	}
	return []plots.Figure{matrix, bumps(e, k, within.Half())}
}

func gram(e *analysis.Evaluation, k *tabs.KernelView, size plots.Size, clickable bool) plots.Figure {
	entries := slices.Concat(k.Gram...)
	n, top, least, most := len(k.Rows), chart.Largest(entries), slices.Min(entries), slices.Max(entries)
	across, _ := e.AxisNames()
	order, x, y := "points, in order of "+across, []chart.Tick{}, []chart.Tick{}
	edges := floats.Span(make([]float64, n+1), 0, float64(n))
	marks := []chart.Mark{chart.Heat(edges, edges, func(i, j int) float64 { return k.Gram[n-1-j][i] / top })}
	if e.Classified {
		order = "points, by class"
		for from := 0; from < n; {
			class, to := e.Data.Points[k.Rows[from]].Class, from
			for to < n && e.Data.Points[k.Rows[to]].Class == class {
				to++
			}
			name, middle := mark.Shortened(e.Data.Classes, 70)[class], float64(from+to)/2
			x, y = append(x, chart.Tick{Value: middle, Label: name}),
				append(y, chart.Tick{Value: float64(n) - middle, Label: name})
			marks = append(marks, chart.Post(float64(to), mark.NowStyle, ""),
				chart.Level(float64(n-to), mark.NowStyle, ""))
			from = to
		}
	}
	rowButtons := func(f *chart.Frame) {
		for row, i := range k.Rows {
			style := canvas.Style{}
			if i == k.Selected {
				style = canvas.Stroke(canvas.Purple, 2)
			}
			f.Shape(f.Box(nil, f.At(0, float64(n-row-1)), f.At(float64(n), float64(n-row))), style,
				mark.Sets(map[string]any{"cell.study.selected": i + 1})...)
		}
	}
	caption := fmt.Sprintf("Each entry is k for two points: the stronger the blue, the larger, up to %s",
		notation.Number(top, 3))
	if least < -top/48 {
		caption += ", and orange is negative"
	}
	if params := k.Fit.Params; least > 0.9*top && k.Fit.Kernel().Width == nil && !params.Bool("standardize") {
		caption += ". Far from 0, all inputs look alike: try Standardize, under More"
	}
	if caption += "."; clickable {
		marks = append(marks, rowButtons)
		caption += fmt.Sprintf(" The outlined row is %s; click another.", e.Data.PointName(k.Selected))
	}
	if used := len(e.Used()); used > n {
		caption += fmt.Sprintf(" It shows %d of the %d points.", n, used)
	}
	entryAt := func(share float64) float64 { return min(least, 0) + share*(most-min(least, 0)) }
	whole := [2]float64{0, float64(n)}
	return single("kernel/gram", "The Gram matrix", caption, size, chart.Chart{
		X:     chart.Axis{Range: whole, Label: order, Ticks: x},
		Y:     chart.Axis{Range: whole, Label: order, Ticks: y},
		Marks: marks,
		Bar: &chart.ColourBar{
			Shade: func(share float64) float64 { return entryAt(share) / top },
			Value: func(share float64) string { return notation.Number(entryAt(share), 2) },
		},
	})
}

func bumps(e *analysis.Evaluation, k *tabs.KernelView, size plots.Size) plots.Figure {
	height := k.Fit.Curve()
	sum := func(x float64) float64 { return height(x) - k.Offset }
	c := fitted.Plane(e)
	sums, heights := []float64{0}, []float64{0}
	for _, i := range k.Rows {
		sums, heights = append(sums, sum(e.Across(i))), append(heights, k.Bump(i, e.Across(i)))
	}
	reduced := reduction(chart.Largest(heights), chart.Largest(sums))
	term := func(i int) func(float64) float64 { return func(x float64) float64 { return k.Bump(i, x) / reduced } }
	for _, i := range k.Rows {
		sums = append(sums, term(i)(e.Across(i)))
		c.Marks = append(c.Marks, func(f *chart.Frame) {
			f.Polylines(f.Graph(term(i), 2), canvas.Faded(canvas.Stroke(canvas.Blue, 1), 0.55))
		})
	}
	c.Y = over("α k, and their sum", sums...)
	if reduced > 1 {
		c.Y.Label = "α k ÷ " + notation.Number(reduced, 1) + ", and the whole sum"
	}
	c.Marks = append(c.Marks,
		chart.Curve(term(k.Selected), canvas.Stroke(canvas.Purple, 2.5), e.Data.PointName(k.Selected)),
		chart.Curve(sum, canvas.Stroke(canvas.Orange, 3.5), "sum, f − b"),
	)
	caption := "Each thin line is one point’s αᵢ k(xᵢ, x). They add up to the fitted curve, less b."
	if held := e.Held(); held != "" {
		caption += " All are drawn with " + held + "."
	}
	if reduced > 1 {
		caption += fmt.Sprintf(" They mostly cancel, so they are drawn %s times smaller than they are.",
			notation.Number(reduced, 1))
	}
	if k.DigitsLost {
		caption += " Here they cancel so nearly that adding them loses every digit, so the sum is computed another way."
	}
	return single("kernel/bumps", "The curve as a sum", caption, size, c)
}

// reduction is the round number by which terms that cancel are divided, to be about as tall as their sum.
func reduction(tallest, sum float64) float64 {
	const mostTaller = 3
	if taller := tallest / sum; taller > mostTaller && !math.IsInf(taller, 0) {
		return notation.Round(taller, 1)
	}
	return 1
}

func similarity(e *analysis.Evaluation, k *tabs.KernelView, size plots.Size) plots.Figure {
	if e.Wide() {
		return similarities(e, k, size)
	}
	selected, dots, pointAt := e.Points[k.Selected], fitted.Dots(e.Sample, nil), e.PointAt()
	shading := func(f *chart.Frame) {
		sampled := mark.FieldOf(func(x, y float64) float64 {
			return k.Fit.Similarity(selected, pointAt(x, y))
		}).Sample(f)
		top := chart.Largest(sampled.Values)
		for level := 0.05; level < 1; level += 0.1 {
			f.Polylines(sampled.Beyond(1, level*top).Rings, canvas.Tint(canvas.Green, 0.08))
			f.Polylines(sampled.Beyond(-1, level*top).Rings, canvas.Tint(canvas.Amber, 0.08))
		}
	}
	caption := "The deeper the green, the larger k between that place and the circled point."
	if k.Fit.Kernel().Width == nil {
		caption += " Amber, if any, is negative."
	}
	return single("kernel/similarity", "What "+e.Data.PointName(k.Selected)+" resembles", caption, size,
		fitted.Plane(e, shading, mark.Merged(dots),
			mark.Spotlight(selected.X, selected.Y, e.Data.PointName(k.Selected))))
}

// similarities stands in for the shaded plane where the points have too many inputs for one.
func similarities(e *analysis.Evaluation, k *tabs.KernelView, size plots.Size) plots.Figure {
	place := func(i int) (x, y float64) {
		return k.Fit.Fitted[i], k.Fit.Similarity(e.Points[k.Selected], e.Points[i])
	}
	dots := fitted.Linked(k.Fit, place)
	x, y := place(k.Selected)
	return single("kernel/similarity", "What "+e.Data.PointName(k.Selected)+" resembles",
		"The higher a point, the larger k between it and the circled one.", size, chart.Chart{
			X: over("the decision value f", k.Fit.Fitted...),
			Y: over("k", lists.Map(dots, func(d mark.Dot) float64 { return d.Y })...),
			Marks: []chart.Mark{
				chart.Post(0, mark.GuideStyle, ""), mark.Linked(dots), mark.Spotlight(x, y, e.Data.PointName(k.Selected)),
			},
		})
}
