package tabplots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
	"marginalia/plots/internal/space"
)

// In the lift's film the points rise, then the plane appears, and then its cut falls.
const risenAt, cutAt = 0.55, 0.7

// Lift returns the lifted points with their plane, and the floor with the plane's cut.
func Lift(e *analysis.Evaluation, l *tabs.Lift, within plots.TabSpace) []plots.Figure {
	size := within.Half()
	floor := fitted.Plane(e, liftedFloor(l), mark.Merged(fitted.Dots(e.Sample, nil)))
	return []plots.Figure{
		turnable(e, "lift/space", "Lifted to a third dimension", liftCaption(l), size, liftBox(e, l)),
		single("lift/floor", "Seen from above", floorCaption(l), size, floor),
	}
}

func liftCaption(l *tabs.Lift) string {
	text := "Each point rises to " + l.Title
	switch {
	case l.OwnF():
	case l.Centred:
		text += ", with the inputs measured from their means"
	case l.Fit.Params.Bool("standardize"):
		text += ", of the standardized inputs"
	}
	if !l.Found {
		return text + ". No plane helps there: try another height."
	}
	subject := "A linear SVM’s plane"
	if l.OwnF() {
		subject = "The level plane f = 0"
	}
	return fmt.Sprintf("%s. %s puts %d of %d points on their own side.", text, subject, l.Right, len(l.Indices))
}

func floorCaption(l *tabs.Lift) string {
	switch {
	case !l.Found:
		return "Without a plane, there is no cut."
	case l.OwnF():
		return "The plane’s cut falls onto the floor as " + l.Cut + "."
	}
	return "The plane’s cut falls onto the floor as " + l.Cut +
		" in the lifted units, or as a line if it stands upright."
}

// eased returns how far the film is from one moment to another, starting and ending gently.
func eased(now, from, to float64) float64 {
	t := min(max((now-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// sides is the plane's decision value over the floor.
func sides(l *tabs.Lift) mark.Field {
	if l.OwnF() {
		return fitted.Field(l.Fit)
	}
	return mark.FieldOf(l.Side)
}

func liftedFloor(l *tabs.Lift) chart.Mark {
	return func(f *chart.Frame) {
		if fallen := eased(l.Rise, cutAt, 1); l.Found && fallen > 0 {
			edge := mark.Sides(f, sides(l).Sample(f), 0, fitted.SignInks(l.Fit), false)
			f.Lines(edge, canvas.Faded(mark.BoundaryStyle, max(fallen, 0.05)), "", "data-cut", "")
		}
	}
}

func liftBox(e *analysis.Evaluation, l *tabs.Lift) space.Box {
	flat := fitted.Plane(e)
	heights := chart.Around(l.Raised...)
	// Room under the lowest point sets the floor's boundary apart from the cut.
	heights[0] -= 0.2 * (heights[1] - heights[0])
	label := l.Title
	if l.OwnF() {
		label = "f"
	}
	floor, risen := heights[0], eased(l.Rise, 0, risenAt)
	raise := func(height float64) float64 { return floor + risen*(height-floor) }
	return space.Box{
		Turn: space.Turn(tabs.LiftTurn), Axes: [3]chart.Axis{flat.X, flat.Y, {Range: heights, Label: label}},
		Marks: []space.Mark{func(in *space.Inside) {
			in.Surface(space.Surface{
				Height: func(x, y float64) float64 { return raise(l.At(x, y)) },
				Style:  canvas.Faded(canvas.Stroke(canvas.Muted, 0.8), 0.5), Mesh: true,
			})
			if shown := eased(l.Rise, risenAt, cutAt); l.Found && shown > 0 {
				in.Surface(space.Surface{
					Height: l.Plane, Flat: true, Tint: 0.2 * shown, Attrs: []string{"data-plane", ""},
					Style: canvas.Faded(canvas.Stroke(canvas.Purple, 1.5), max(shown, 0.05)),
				})
				fallingCut(in, e, l, floor)
			}
			liftedPoints(in, e, l, raise)
		}},
	}
}

func liftedPoints(in *space.Inside, e *analysis.Evaluation, l *tabs.Lift, raise func(float64) float64) {
	radius, stride := mark.Radius(in.Frame, 2*len(l.Indices)), 1+(len(l.Indices)-1)/mark.MostSeparate
	for k := 0; k < len(l.Indices); k += stride {
		i := l.Indices[k]
		in.Put(space.Point{e.Points[i].X, e.Points[i].Y, raise(l.Raised[k])}, func(at vg.Point, _ bool) {
			fitted.Glyph(e.Sample, i).Draw(in.Frame, at, radius, "data-lifted", fmt.Sprint(i))
		})
	}
	if stride > 1 {
		in.Frame.Badge(fmt.Sprintf("1 point in %d is drawn", stride))
	}
}

// fallingCut draws where the plane meets the lifted surface, and a copy of that on its way down to the floor.
func fallingCut(in *space.Inside, e *analysis.Evaluation, l *tabs.Lift, floor float64) {
	const side, step = 400, 5
	xs, ys := chart.Axis{Range: e.View.X}.Samples(side, step), chart.Axis{Range: e.View.Y}.Samples(side, step)
	area := vg.Rectangle{Max: vg.Point{X: side, Y: side}}
	sampled := contour.Field{Values: sides(l).On(xs, ys), Columns: len(xs), Rows: len(ys), Area: area}
	fallen := eased(l.Rise, cutAt, 1)
	var cut, falling [][]space.Point
	for _, line := range sampled.Beyond(1, 0).Lines {
		var high []space.Point
		for _, at := range subdivided(line, step) {
			x, y := e.View.X[0]+e.View.Width()*float64(at.X/side), e.View.Y[0]+e.View.Height()*float64(at.Y/side)
			high = append(high, space.Point{x, y, l.At(x, y)})
		}
		low := slices.Clone(high)
		for k := range low {
			low[k][2] = floor + (1-fallen)*(low[k][2]-floor)
		}
		cut, falling = append(cut, high), append(falling, low)
	}
	in.Lines(cut, canvas.Stroke(canvas.Purple, 2.5), "data-cut", "")
	if fallen > 0 {
		in.Lines(falling, mark.BoundaryStyle, "data-fallen", "")
	}
}

// subdivided adds vertices to a line, as one that is straight on the floor still bends on the lifted surface.
func subdivided(line []vg.Point, step vg.Length) []vg.Point {
	fine := line[:1:1]
	for k := 1; k < len(line); k++ {
		stride := line[k].Sub(line[k-1])
		pieces := int(chart.Length(stride)/step) + 1
		for piece := range pieces {
			fine = append(fine, line[k-1].Add(stride.Scale(vg.Length(piece+1)/vg.Length(pieces))))
		}
	}
	return fine
}
