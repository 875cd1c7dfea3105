package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

func largest(values []float64) (size float64) {
	for _, v := range values {
		if !math.IsInf(v, 0) && math.Abs(v) > size {
			size = math.Abs(v)
		}
	}
	return size
}

func gram(p *notebook.Panel, size Size) Figure {
	k := p.Kernel
	entries := slices.Concat(k.Gram...)
	n, top, least := len(k.Rows), largest(entries), slices.Min(entries)
	order, x, y := "points, in order of x", []plot.Tick{}, []plot.Tick{}
	marks := []chart.Mark{chart.Heat(n, n, func(i, j int) float64 { return k.Gram[n-1-j][i] / top })}
	if p.Cell.Type == notebook.SVM {
		order = "points, by class"
		split := float64(slices.IndexFunc(k.Rows, func(i int) bool { return p.Data.Points[i].Class == 1 }))
		for class, middle := range []float64{split / 2, (split + float64(n)) / 2} {
			name := canvas.Fit(p.Data.Classes[class], canvas.TextStyle{Size: chart.TextSize}, 70)
			x, y = append(x, plot.Tick{Value: middle, Label: name}), append(y, plot.Tick{Value: float64(n) - middle, Label: name})
		}
		marks = append(marks, chart.Post(split, nowStyle, ""), chart.Level(float64(n)-split, nowStyle, ""))
	}
	marks = append(marks, func(f *chart.Frame) {
		for row, i := range k.Rows {
			style := canvas.Style{}
			if i == k.Selected {
				style = stroke(canvas.Purple, 2)
			}
			f.Shape(f.Box(nil, f.At(0, float64(n-row-1)), f.At(float64(n), float64(n-row))), style, sets("cell.study.selected", i+1)...)
		}
	})
	caption := fmt.Sprintf("Each entry is k for two points: the stronger the blue, the larger, up to %s", notebook.Number(top, 3))
	if least < -top/48 {
		caption += ", and orange is negative"
	}
	if params := k.Fit.Params; least > 0.9*top && params.Text("kernel") != "rbf" && !params.Bool("standardize") {
		caption += ". Far from 0, all inputs look alike: try Standardize, under More"
	}
	caption += fmt.Sprintf(". The outlined row is %s; click another.", pointName(k.Selected))
	if fitted := len(p.Fitted()); fitted > n {
		caption += fmt.Sprintf(" It shows %d of the %d points.", n, fitted)
	}
	whole := [2]float64{0, float64(n)}
	return single("kernel/gram", "The Gram matrix", caption, size, chart.Chart{
		X: chart.Axis{Range: whole, Label: order, Ticks: x}, Y: chart.Axis{Range: whole, Label: order, Ticks: y}, Marks: marks,
	})
}

func bumps(p *notebook.Panel, size Size) Figure {
	k := p.Kernel
	sum := func(x float64) float64 { return k.Fit.At(x, 0) - k.Offset }
	c := plane(p.Evaluation)
	heights := []float64{0}
	for _, i := range k.Rows {
		x := p.Data.Points[i].X
		heights = append(heights, sum(x), k.Bump(i, x))
		c.Marks = append(c.Marks, func(f *chart.Frame) {
			f.Shape(chart.Join(nil, f.Graph(func(x float64) float64 { return k.Bump(i, x) }, 2)...), faded(stroke(canvas.Blue, 1), 0.4))
		})
	}
	c.Y = chart.Axis{Range: chart.Around(heights...), Label: "α k, and their sum"}
	c.Marks = append(c.Marks,
		chart.Curve(func(x float64) float64 { return k.Bump(k.Selected, x) }, stroke(canvas.Purple, 2.5), pointName(k.Selected)),
		chart.Curve(sum, fitStyles[models.Ridge], "sum, f − b"),
	)
	caption := "Each thin line is one point’s αᵢ k(xᵢ, x). They add up to the fitted curve, less b."
	if k.DigitsLost {
		caption += " Here they cancel so nearly that adding them loses every digit, so the sum is computed another way."
	}
	return single("kernel/bumps", "The curve as a sum", caption, size, c)
}

func similarity(p *notebook.Panel, size Size) Figure {
	k := p.Kernel
	field := func(f *chart.Frame) {
		xs, ys := f.XAxis.Samples(f.Size().X, 4), f.YAxis.Samples(f.Size().Y, 4)
		values := make([]float64, 0, len(xs)*len(ys))
		for _, y := range ys {
			for _, x := range xs {
				values = append(values, k.Fit.Similarity(k.Fit.Request.Points[k.Selected], models.Point{X: x, Y: y}))
			}
		}
		sampled, top := contour.Field{Values: values, Columns: len(xs), Rows: len(ys), Area: f.Rectangle}, largest(values)
		for level := 0.05; level < 1; level += 0.1 {
			f.Shape(chart.Join(nil, sampled.Beyond(1, level*top).Rings...), tint(canvas.Green, 0.08))
			f.Shape(chart.Join(nil, sampled.Beyond(-1, level*top).Rings...), tint(canvas.Amber, 0.08))
		}
	}
	caption := "The deeper the green, the larger k between that place and the circled point."
	if k.Fit.Params.Text("kernel") != "rbf" {
		caption += " Amber, if any, is negative."
	}
	return single("kernel/similarity", "What "+pointName(k.Selected)+" resembles", caption, size,
		plane(p.Evaluation, field, mergedPoints(p.Evaluation, nil), spotlight(p.Evaluation, k.Selected, pointName(k.Selected))))
}

func lift(p *notebook.Panel, size Size) Figure {
	l := p.Kernel.Lift
	var bounds [3][2]float64
	for axis := range bounds {
		bounds[axis] = chart.Around(each(l.Points, func(q [3]float64) float64 { return q[axis] })...)
	}
	share := func(axis int, v float64) float64 { return (v - bounds[axis][0]) / (bounds[axis][1] - bounds[axis][0]) }
	level := share(2, l.Level)
	scene := func(f *chart.Frame) {
		// An oblique view from just above the plane, of the unit cube.
		see := func(x, y, z float64) vg.Point { return f.At(0.72*x+0.28*y, 0.84*z+0.16*y) }
		sheet := func(z float64) []vg.Point {
			return []vg.Point{see(0, 0, z), see(1, 0, z), see(1, 1, z), see(0, 1, z), see(0, 0, z)}
		}
		f.Lines([][]vg.Point{sheet(0), {see(0, 0, 0), see(0, 0, 1)}}, stroke(canvas.Muted, 1), "")
		label := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize, Anchor: canvas.Middle}
		f.Text("x", see(0.5, 0, 0).Sub(vg.Point{Y: 14}), label)
		f.Text("y", see(1, 0.5, 0).Add(vg.Point{X: 10, Y: -10}), label)
		label.Upright = true
		f.Text("height x² + y²", see(0, 0, 0.5).Sub(vg.Point{X: 7}), label)
		drawSide := func(above bool) {
			for at := 0; at < len(l.Points); at += 1 + len(l.Points)/mostSeparateMarks {
				if q := l.Points[at]; (q[2] > l.Level) == above {
					glyphOf(p.Evaluation, l.Indices[at]).draw(f, see(share(0, q[0]), share(1, q[1]), share(2, q[2])), markRadius(f, len(l.Points)))
				}
			}
		}
		drawSide(false)
		if level > 0 && level < 1 {
			f.Shape(chart.Join(nil, sheet(level)), tint(canvas.Muted, 0.2))
			f.Lines([][]vg.Point{sheet(level)}, stroke(canvas.Black, 1.2), "")
		}
		drawSide(true)
	}
	caption := "No level plane helps with these points. Try the Circles data."
	if level > 0 && level < 1 {
		caption = fmt.Sprintf("A level plane at height %s puts %d of %d points on their own side. Seen from above, its cut is a circle.",
			notebook.Number(l.Level, 3), l.Right, len(l.Points))
	}
	return single("kernel/lift", "Lifted to a third dimension", caption, size, chart.Chart{
		X: chart.Axis{Range: [2]float64{-0.08, 1.03}}, Y: chart.Axis{Range: [2]float64{-0.08, 1.02}}, Bare: true, Marks: []chart.Mark{scene},
	})
}
