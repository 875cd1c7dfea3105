package mark

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

// A Field is a function of the plane, with what it takes to sample it faithfully.
type Field struct {
	// On returns its values on a grid, row by row.
	On       func(xs, ys []float64) []float64
	Straight bool
	// Reach is how far it takes to change, along each axis, or 0 if that is not known.
	Reach [2]float64
}

// FieldOf returns the field that has a value at each place.
func FieldOf(at func(x, y float64) float64) Field {
	return Field{On: func(xs, ys []float64) []float64 {
		values := make([]float64, 0, len(xs)*len(ys))
		for _, y := range ys {
			for _, x := range xs {
				values = append(values, at(x, y))
			}
		}
		return values
	}}
}

// PlaneField is the field w·x + b.
func PlaneField(w [2]float64, b float64) Field {
	plane := FieldOf(func(x, y float64) float64 { return w[0]*x + w[1]*y + b })
	plane.Straight = true
	return plane
}

// Sample evaluates a field across the frame, as finely as it needs for smooth lines.
func (of Field) Sample(f *chart.Frame) contour.Field {
	const usualStep, finest, coarsest, stepsInReach, mostColumns = 4, 1.5, 5, 10, 600
	step := vg.Length(usualStep)
	if of.Straight {
		step = f.Size().X + f.Size().Y // interpolating between the four corners is exact
	} else if of.Reach[0] > 0 {
		across := of.Reach[0] * float64(f.Size().X) / (f.XAxis.Range[1] - f.XAxis.Range[0])
		up := of.Reach[1] * float64(f.Size().Y) / (f.YAxis.Range[1] - f.YAxis.Range[0])
		step = vg.Length(min(max(min(across, up)/stepsInReach, finest), coarsest))
	}
	step = max(step, f.Size().X/mostColumns)
	xs, ys := f.XAxis.Samples(f.Size().X, step), f.YAxis.Samples(f.Size().Y, step)
	return contour.Field{Values: of.On(xs, ys), Columns: len(xs), Rows: len(ys), Area: f.Rectangle}
}

// ZeroLine draws where a field is 0.
func ZeroLine(of Field, style canvas.Style, label string) chart.Mark {
	return func(f *chart.Frame) { f.Lines(of.Sample(f).Beyond(1, 0).Lines, style, label) }
}

const regionOpacity, beyondOpacity = 0.08, 0.13

// Sides shades the two sides of f = level, and with margins those of f = ±1 too. It returns where f = level.
func Sides(f *chart.Frame, of contour.Field, level float64, inks [2]*canvas.Ink, margins bool) (edge [][]vg.Point) {
	for side, sign := range []float64{-1, 1} {
		region := of.Beyond(sign, sign*level)
		f.Polylines(region.Rings, canvas.Tint(inks[side], regionOpacity))
		if edge = region.Lines; margins {
			beyond := of.Beyond(sign, 1)
			f.Polylines(beyond.Rings, canvas.Tint(inks[side], beyondOpacity))
			f.Lines(beyond.Lines, canvas.Stroke(inks[side], 1.3, 7, 4.5), "", "data-margin", strconv.Itoa(int(sign)))
		}
	}
	return edge
}

// contourChances are the probabilities of the +1 class that have a contour, besides the boundary's one half.
var contourChances = []float64{0.1, 0.25, 0.75, 0.9}

// probabilities deepens each side's colour step by step as its class grows likelier. With a name for the
// probability, the contours are labelled.
func probabilities(f *chart.Frame, sampled contour.Field, inks [2]*canvas.Ink, name string) {
	const roomy = 380
	for _, chance := range contourChances {
		level, ink := math.Log(chance/(1-chance)), inks[int(math.Round(chance))]
		region, label := sampled.Beyond(math.Copysign(1, level), math.Abs(level)), notation.Brief(chance)
		f.Polylines(region.Rings, canvas.Tint(ink, beyondOpacity/2))
		attrs, prefix := []string{"data-probability", label}, ""
		switch outer := math.Abs(chance-0.5) > 0.25; {
		case name == "" || !outer && f.Size().X < roomy:
			label = ""
		case outer:
			prefix = name
		}
		f.Contour(region.Lines, canvas.Stroke(ink, 1), prefix, label, attrs...)
	}
}
