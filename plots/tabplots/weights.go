package tabplots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

const (
	// nameHeight is the room that one weight's name takes.
	nameHeight = 16
	// mostRingsAbreast is how many of a lasso's weights can be seen to leave in half a row.
	mostRingsAbreast = 6
)

// Weights returns the weights of the fit in focus by name: as paths against its strength, and as bars.
func Weights(e *analysis.Evaluation, w *tabs.Weights, within plots.TabSpace) []plots.Figure {
	size := tallFor(within.Half(), len(w.Names))
	if len(w.Path) < 2 {
		return []plots.Figure{weightBars(e, w, size)}
	}
	along := dial{w.Along, e}
	caption := "Each line is one weight, as it is fitted, for each " + notation.Symbol(w.Along) + "."
	if w.Leaves != nil {
		caption += " From its ring on it is exactly 0, and has left the fit."
	}
	bars, wide := weightBars(e, w, size), w.Leaves != nil && len(w.Names) > mostRingsAbreast
	if wide {
		size.Width, size.Height = within.Whole().Width, size.Height+30
	}
	paths := pathsFigure(along, w.Names, w.Path, w.Leaves)
	paths.Name, paths.Caption, paths.Size, paths.Wide = "paths/lines", caption+" Click to adopt a value.", size, wide
	return []plots.Figure{paths, bars}
}

func tallFor(size plots.Size, names int) plots.Size {
	size.Height = max(size.Height, float64((nameHeight+5)*names+70))
	return size
}

// heightOfNames is the least height of a chart in which so many names do not touch.
func heightOfNames(names int) float64 {
	const axis = 50
	return float64(chart.TextSize*names + axis)
}

// weightStyle tells up to 28 weights apart.
func weightStyle(j int) canvas.Style {
	inks := []*canvas.Ink{canvas.Blue, canvas.Orange, canvas.Green, canvas.Purple, canvas.Amber, canvas.Black,
		canvas.Red}
	dashes := [][]vg.Length{nil, {8, 3}, {2, 3}, {10, 3, 2, 3}}
	return canvas.Stroke(inks[j%len(inks)], 2, dashes[j/len(inks)%len(dashes)]...)
}

// pathsFigure lays out its chart only as it is drawn, since a slide or a thumbnail changes its width.
func pathsFigure(along dial, names []string, steps []tabs.PathStep, leaves []float64) plots.Figure {
	return plots.Figure{
		Title: "The weights’ paths", LeastHeight: heightOfNames(len(names)),
		Draw: func(s canvas.Surface, area vg.Rectangle, _ bool) {
			weightPaths(along, names, steps, leaves, area.Size().X).Draw(s, area)
		},
	}
}

// weightPaths names the lines in a gutter, at the end where the penalty is weakest and so they lie furthest apart.
func weightPaths(along dial, names []string, steps []tabs.PathStep, leaves []float64, room vg.Length) chart.Chart {
	const margins, leader = 80, 22
	xs := lists.Map(steps, func(s tabs.PathStep) float64 { return along.at(s.Value) })
	text := canvas.TextStyle{Size: chart.TextSize, Bold: true, Anchor: canvas.End, Halo: true}
	width := room - margins
	gutter := namesWidth(names, text, width) + leader + 4
	x := along.axis(steps[0].Value, steps[len(steps)-1].Value)
	whole, end, way := x.Range, 0, vg.Length(-1)
	x.Ticks = x.TicksAlong(0.7 * (width - gutter))
	if extra := (whole[1] - whole[0]) * float64(gutter/(width-gutter)); along.Smoother > 0 {
		x.Range[0] -= extra
	} else {
		x.Range[1], end, way, text.Anchor = x.Range[1]+extra, len(steps)-1, 1, canvas.Start
	}
	lines, all := make([][]float64, len(names)), []float64{0}
	for j := range lines {
		lines[j] = lists.Map(steps, func(s tabs.PathStep) float64 {
			if j >= len(s.Weights) {
				return math.NaN()
			}
			return s.Weights[j]
		})
		all = append(all, lines[j]...)
	}
	paths := func(f *chart.Frame) {
		chart.Line(whole[:], []float64{0, 0}, canvas.Stroke(canvas.Muted, 1), "")(f)
		ends := make([]vg.Length, len(lines))
		for j, ys := range lines {
			ys, ends[j] = slices.Clone(ys), f.At(0, finite(ys[end])).Y
			for i := range ys {
				if leaves != nil && steps[i].Value > leaves[j] {
					ys[i] = math.NaN()
				}
			}
			f.Lines(f.Trace(xs, ys), weightStyle(j), "", "data-weight", names[j])
		}
		short := canvas.FitApart(names, text, gutter-leader)
		for j, y := range spaced(ends, f.Min.Y+nameHeight/2, f.Max.Y-nameHeight/2) {
			from, ink := vg.Point{X: f.At(xs[end], 0).X, Y: ends[j]}, weightStyle(j).Stroke
			to := vg.Point{X: from.X + way*(leader-4), Y: y}
			f.Shape(chart.Segment(nil, from, to), canvas.Faded(canvas.Stroke(ink, 1), 0.6))
			text.Ink = ink.ForText()
			f.Text(short[j], to.Add(vg.Point{X: way * 3, Y: -4}), text)
		}
		edge := f.At(xs[end], 0).X
		f.Reserve(vg.Rectangle{
			Min: vg.Point{X: min(edge, edge+way*gutter), Y: f.Min.Y},
			Max: vg.Point{X: max(edge, edge+way*gutter), Y: f.Max.Y},
		})
		for j, lambda := range leaves {
			if lambda >= steps[0].Value {
				f.Dot(f.At(along.at(lambda), 0), 4,
					canvas.Style{Fill: canvas.Paper, Stroke: weightStyle(j).Stroke, Width: 2})
			}
		}
		if now := along.at(along.value()); now >= whole[0] && now <= whole[1] {
			along.post()(f)
		}
		// A click among the names adopts nothing.
		y := f.YAxis.Range
		frame := []string{"data-frame", fmt.Sprint(whole[0], whole[1], y[0], y[1]), "pointer-events", "all"}
		f.Shape(f.Box(nil, f.At(whole[0], y[0]), f.At(whole[1], y[1])), canvas.Style{},
			append(frame, along.picks("x")...)...)
	}
	return chart.Chart{X: x, Y: over("weight, as fitted", all...),
		Marks: []chart.Mark{paths}}
}

func finite(v float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return v
}

// spaced moves heights as little as it takes to set them a name apart, in their order and within bounds.
func spaced(heights []vg.Length, low, high vg.Length) []vg.Length {
	order := inOrder(len(heights), func(a, b int) int { return cmp.Compare(heights[a], heights[b]) })
	gap := min(nameHeight, (high-low)/vg.Length(len(heights)))
	// Less its rank in gaps, each height must be no lower than the last: pool those that are (isotonic regression).
	type pool struct{ sum, count vg.Length }
	var pools []pool
	for rank, i := range order {
		p := pool{heights[i] - gap*vg.Length(rank), 1}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].count > p.sum/p.count; last-- {
			p, pools = pool{p.sum + pools[last].sum, p.count + pools[last].count}, pools[:last]
		}
		pools = append(pools, p)
	}
	moved, rank := make([]vg.Length, len(heights)), 0
	for _, p := range pools {
		base := min(max(p.sum/p.count, low), high-gap*vg.Length(len(heights)-1))
		for range int(p.count) {
			moved[order[rank]] = base + gap*vg.Length(rank)
			rank++
		}
	}
	return moved
}

// inOrder returns the indices up to a count, sorted stably.
func inOrder(count int, compare func(a, b int) int) []int {
	order := lists.Make(count, func(i int) int { return i })
	slices.SortStableFunc(order, compare)
	return order
}

// namesWidth is that of the widest name, up to a share of the room.
func namesWidth(names []string, style canvas.TextStyle, room vg.Length) (width vg.Length) {
	for _, name := range names {
		width = max(width, min(canvas.Width(name, style), 0.3*room))
	}
	return width
}

func weightBars(e *analysis.Evaluation, w *tabs.Weights, size plots.Size) plots.Figure {
	// The bars keep the inputs' order, but a lasso puts first the weights that stay longest.
	order := inOrder(len(w.Names), func(a, b int) int {
		if w.Leaves == nil {
			return 0
		}
		return cmp.Compare(w.Leaves[b], w.Leaves[a])
	})
	all := append([]float64{0}, w.Now...)
	caption, rival := "Each bar is one weight of "+e.Focus.Label+", as it is fitted", []float64(nil)
	if e.Focus.Params.Bool("standardize") && (e.Focus.IsLinear() || e.Classified) {
		caption += ": for one standard deviation of its input"
	}
	if caption += "."; w.Rival != nil {
		rival = w.Rival.Penalised()
		all, caption = append(all, rival...), caption+" The outlines are those of "+w.Rival.Label+"."
	}
	if e.Classified {
		caption += " One to the right speaks for " + e.Focus.Classes[1] + "."
	}
	if w.Leaves != nil {
		caption += " The last to leave is at the top."
	}
	rows := float64(len(order))
	c := chart.Chart{
		X: over("weight, as fitted", all...),
		Y: chart.Axis{Range: [2]float64{0, rows}, Ticks: []chart.Tick{}},
	}
	figure := plots.Figure{Name: "paths/bars", Title: "The weights now", Caption: caption, Size: size}
	figure.LeastHeight = heightOfNames(len(order))
	figure.Draw = func(s canvas.Surface, area vg.Rectangle, _ bool) {
		const numbers, spare = 64, 42 // spare is the margin that the chart leaves at its left, of which names use half
		name := canvas.TextStyle{Size: chart.TextSize, Anchor: canvas.End, Bold: true}
		names := namesWidth(w.Names, name, area.Size().X)
		drawn, short := c, canvas.FitApart(w.Names, name, names)
		drawn.Marks = []chart.Mark{chart.Post(0, canvas.Stroke(canvas.Muted, 1), ""), func(f *chart.Frame) {
			half := min(0.33*f.Size().Y/vg.Length(rows), 14)
			for row, j := range order {
				ink, zero := weightStyle(j).Stroke, f.At(0, rows-float64(row)-0.5)
				bar := func(weight float64, half vg.Length) vg.Path {
					return f.Box(nil, zero.Sub(vg.Point{Y: half}), vg.Point{X: f.At(weight, 0).X, Y: zero.Y + half})
				}
				f.Shape(bar(w.Now[j], half), canvas.Tint(ink, 0.85), "data-weight", w.Names[j])
				if rival != nil {
					f.Shape(bar(rival[j], half+1.5), canvas.Stroke(canvas.Muted, 1))
				}
				value := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Anchor: canvas.End}
				if name.Ink = ink.ForText(); w.Now[j] == 0 {
					name.Ink, value.Ink = canvas.Muted, canvas.Muted
				}
				name.Bold = w.Now[j] != 0
				f.Text(short[j], vg.Point{X: f.Min.X - 6, Y: zero.Y - 4}, name)
				f.Text(notation.Number(w.Now[j], 3), vg.Point{X: area.Max.X - 2, Y: zero.Y - 4}, value)
			}
		}}
		inner := area
		inner.Min.X, inner.Max.X = area.Min.X+max(0, names-spare/2), area.Max.X-numbers
		drawn.Draw(s, inner)
	}
	return figure
}
