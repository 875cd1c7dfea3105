package plots

import (
	"fmt"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func (s scene) showsMyBoundary() bool { return s.MyBoundary != nil && s.inFocus }

// myBoundary draws the hand-placed line, its margins in their classes' colours, and each point's slack.
func (s scene) myBoundary(f *chart.Frame) {
	if !s.showsMyBoundary() || !s.MyBoundary.Placed {
		return
	}
	mine, inks := slabIn(f, s.MyBoundary.Slab), [2]*canvas.Ink{canvas.Purple, canvas.Purple}
	reach := mine.along.Scale(chart.Length(f.Size()) + chart.Length(mine.step))
	low, high := mine.centre.Sub(mine.step), mine.centre.Add(mine.step)
	if band := f.Crop([]vg.Point{low.Sub(reach), low.Add(reach), high.Add(reach), high.Sub(reach)}); band != nil {
		f.Polylines([][]vg.Point{band}, tint(canvas.Purple, 0.09))
	}
	if rival := s.MyBoundary.Rival; rival != nil {
		inks = signInks(rival)
		f.Shape(mySlacks(f, s.MyBoundary), faded(stroke(canvas.Purple, 1.5), 0.75), "data-my-slack", "")
	}
	for side, level := range []float64{-1, 1} {
		f.Lines(mine.line(level), stroke(inks[side], 2, 1, 4), "", "data-my-margin", strconv.Itoa(int(level)))
	}
	f.Lines(mine.line(0), stroke(canvas.Purple, 2.5), "My boundary", "data-my-boundary", "")
}

func mySlacks(f *chart.Frame, mine *analysis.BoundaryScore) (path vg.Path) {
	if len(mine.Slack) > mostSeparateMarks {
		return nil
	}
	for i, p := range mine.Rival.Sample.Points {
		if mine.Slack[i] > 0 {
			foot := f.At(mine.Foot(p.X, p.Y, mine.Rival.Sign(i)))
			path = canvas.Join(path, f.Clip([]vg.Point{f.At(p.X, p.Y), foot})...)
		}
	}
	return path
}

// myHandles draws a handle for each of the line's two points, and one for the margin.
// Each stays in the frame, so that it can always be fetched back.
func (s scene) myHandles(f *chart.Frame) {
	if !s.showsMyBoundary() || s.alone {
		return
	}
	b := s.Cell.MyBoundary
	for end := range 2 {
		h := handle{
			x: b.X[end], y: b.Y[end], axis: "xy", says: "A point of my boundary. The arrows move it.",
			path: "cell.my_boundary.x." + strconv.Itoa(end), pathY: "cell.my_boundary.y." + strconv.Itoa(end),
		}
		if at := f.At(h.x, h.y); !f.Holds(at) {
			h.x, h.y = dataAt(f, f.Nearest(at))
		}
		h.mark(false)(f)
	}
	if s.MyBoundary.Placed {
		marginHandle(f, slabIn(f, s.MyBoundary.Slab), max(b.Margin, -b.Margin))
	}
}

// marginHandle stands on the +1 margin, opposite the middle of the line's two points.
func marginHandle(f *chart.Frame, mine slab, margin float64) {
	at := f.Nearest(f.At(mine.Foot(mine.Origin[0], mine.Origin[1], 1)))
	x, y := dataAt(f, at)
	step := mine.Step()
	gauge := fmt.Sprint(mine.Origin[0], mine.Origin[1], step[0]/margin, step[1]/margin, mine.W[0]*margin, mine.W[1]*margin)
	f.Group(func() {
		f.Dot(at, 10, canvas.Style{Fill: canvas.Purple, Stroke: canvas.Paper, Width: 1.5})
		var arrows vg.Path
		for _, way := range []vg.Point{chart.LeftOf(mine.along), chart.LeftOf(mine.along).Scale(-1)} {
			base, side := at.Add(way.Scale(2.5)), chart.LeftOf(way).Scale(3)
			arrows = canvas.Join(arrows, []vg.Point{base.Add(side), at.Add(way.Scale(5.5)), base.Sub(side)})
		}
		f.Shape(arrows, stroke(canvas.Paper, 1.6))
	}, "data-handle", "cell.my_boundary.margin", "data-gauge", gauge, "data-at", fmt.Sprint(x, y),
		"data-says", "My margin. The arrows widen and narrow it.")
	f.Avoid(at)
}
