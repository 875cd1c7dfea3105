package dataset

import (
	"math"

	"marginalia/models"
)

// draw is the randomness of one point. It depends on the seed and the index
// alone, so a larger size only adds points and more noise only moves them.
type draw struct {
	index  int
	along  float64 // in [0, 1), spread evenly within a class
	across float64 // uniform in [0, 1)
	dx, dy float64 // standard normal values times the noise
}

type generator struct {
	Source
	frame [4]float64
	place func(draw) models.Point
}

var generators = []generator{
	regression("line", "Line", 18, 0.5, line),
	regression("outliers", "Line with outliers", 18, 0.5, outliers),
	regression("leverage", "A leverage point", 18, 0.4, leverage),
	regression("curve", "Curve", 18, 0.5, curve),
	regression("wave", "Wave", 24, 0.5, wave),
	classification("separable", "Separable", 44, 0.5, separable),
	classification("overlapping", "Overlapping", 44, 0.8, overlapping),
	classification("moons", "Moons", 44, 0.35, moons),
	classification("circles", "Circles", 44, 0.2, circles),
	classification("xor", "XOR", 44, 0.4, xor),
	classification("spirals", "Spirals", 120, 0.08, spirals),
	classification("imbalanced", "Imbalanced", 56, 0.7, imbalanced),
}

func regression(name, title string, size int, noise float64, place func(draw) models.Point) generator {
	source := Source{Name: name, Title: title, Seeded: true, Size: size, Noise: noise, MaxNoise: 2}
	return generator{source, [4]float64{0, 10, 0, 10}, place}
}

func classification(name, title string, size int, noise float64, place func(draw) models.Point) generator {
	source := Source{Name: name, Title: title, Classes: true, Seeded: true, Size: size, Noise: noise, MaxNoise: 1.5}
	return generator{source, [4]float64{-4, 4, -2.75, 2.75}, place}
}

func (g generator) generate(size int, noise float64, seed uint64) (Set, error) {
	if size == 0 {
		size = g.Size
	}
	if size < 1 || size > models.MaxPoints {
		return Set{}, invalid("The size must be from 1 to %d, not %d.", models.MaxPoints, size)
	}
	if math.IsNaN(noise) || noise < 0 || noise > g.MaxNoise {
		return Set{}, invalid("The noise must be from 0 to %g, not %g.", g.MaxNoise, noise)
	}
	r := newRandom(seed)
	starts := [2]float64{r.uniform(), r.uniform()}
	points := make([]models.Point, size)
	for i := range points {
		start, step := starts[0], i
		if g.Classes {
			start, step = starts[i%2], i/2
		}
		// Steps of the golden ratio leave no wide gap at any size; the jitter hides their pattern.
		_, along := math.Modf(start + float64(step)*(math.Phi-1) + 0.04*r.uniform())
		across := r.uniform()
		dx, dy := r.normals()
		p := g.place(draw{i, along, across, noise * dx, noise * dy})
		p.X, p.Y = thousandths(p.X), thousandths(p.Y)
		points[i] = p
	}
	return Set{Points: points, Frame: g.frame[:]}, nil
}

func thousandths(v float64) float64 {
	return math.Round(v*1000)/1000 + 0 // adding 0 turns −0 into 0
}

// x spreads the points of a regression over its frame.
func (d draw) x() float64 { return 0.4 + 9.2*d.along }

func line(d draw) models.Point {
	return models.Point{X: d.x(), Y: 1.6 + 0.62*d.x() + d.dy}
}

// outliers puts one point in nine far below the line's right end.
func outliers(d draw) models.Point {
	if d.index%9 == 4 {
		return models.Point{X: 7.8 + 1.7*d.along, Y: 0.9 + 1.3*d.across, Outlier: true}
	}
	return line(d)
}

// leverage keeps the line to the left, and puts its first point far out in x.
func leverage(d draw) models.Point {
	if d.index == 0 {
		return models.Point{X: 9 + 0.6*d.along, Y: 1 + d.across, Outlier: true}
	}
	x := 0.5 + 4*d.along
	return models.Point{X: x, Y: 2 + 1.1*x + d.dy}
}

func curve(d draw) models.Point {
	u := d.x() - 4.2
	return models.Point{X: d.x(), Y: 2 + 0.22*u*u + d.dy}
}

func wave(d draw) models.Point {
	return models.Point{X: d.x(), Y: 5 + 2.8*math.Sin(d.x()) + d.dy}
}

// side is −1 for class A and +1 for class B, which alternate.
func (d draw) side() float64 { return float64(d.index%2*2 - 1) }

func classed(side, x, y float64) models.Point {
	if side < 0 {
		return models.Point{X: x, Y: y, Class: "A"}
	}
	return models.Point{X: x, Y: y, Class: "B"}
}

// separable folds the noise back at the edge of an empty strip, so no noise closes it.
func separable(d draw) models.Point {
	const halfStrip, cos, sin = 0.35, 0.8, -0.6
	distance := d.side() * (halfStrip + math.Abs(0.5+d.across+d.dx))
	offset := 2.8*(d.along-0.5) + 0.5*d.dy
	return classed(d.side(), cos*distance-sin*offset, sin*distance+cos*offset)
}

// blob is a small disc of points around (x, y), blurred by the noise.
func (d draw) blob(side, x, y float64) models.Point {
	radius := 0.6 * math.Sqrt(d.across)
	sin, cos := math.Sincos(2 * math.Pi * d.along)
	return classed(side, x+radius*cos+d.dx, y+radius*sin+d.dy)
}

func overlapping(d draw) models.Point {
	return d.blob(d.side(), 0.85*d.side(), -0.4*d.side())
}

func moons(d draw) models.Point {
	sin, cos := math.Sincos(math.Pi * d.along)
	return classed(d.side(), d.side()*(0.9+1.8*cos)+d.dx, d.side()*(0.45-1.8*sin)+d.dy)
}

func circles(d draw) models.Point {
	radius := 1.4 + 0.6*d.side()
	sin, cos := math.Sincos(2 * math.Pi * d.along)
	return classed(d.side(), radius*cos+d.dx, radius*sin+d.dy)
}

func xor(d draw) models.Point {
	corner := float64(d.index/2%2*2 - 1)
	return d.blob(d.side(), 1.2*corner*d.side(), 1.2*corner)
}

func spirals(d draw) models.Point {
	t := math.Sqrt(0.02 + 0.98*d.along) // the root spaces points evenly along an arm
	sin, cos := math.Sincos(3 * math.Pi * t)
	radius := 2.7 * t * d.side()
	return classed(d.side(), radius*cos+d.dx, radius*sin+d.dy)
}

// imbalanced gives class B one point in eight.
func imbalanced(d draw) models.Point {
	if d.index%8 == 1 {
		return d.blob(1, 1.2, -0.6)
	}
	return d.blob(-1, -0.5, 0.25)
}
