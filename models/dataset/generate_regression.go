package dataset

import (
	"math"

	"marginalia/models"
)

var regressionGenerators = []generator{
	regression("line", "Line", 18, 0.5, line, spread),
	regression("outliers", "Line with outliers", 18, 0.5, line, withOutliers),
	regression("leverage", "A leverage point", 18, 0.4, steepLine, withLeverage),
	regression("curve", "Curve", 18, 0.5, curve, spread),
	regression("wave", "Wave", 24, 0.5, wave, spread),
	sine(),
}

// regression makes a generator from its truth, and from a layout that gives a point its inputs.
// Only an outlier gets its y from the layout.
func regression(
	name, title string, size int, noise float64, truth func(models.Point) float64, layout func(draw) models.Point,
) generator {
	source := Source{Name: name, Title: title, Seeded: true, Size: size, Noise: noise, MaxNoise: 2, Truth: truth}
	return generator{Source: source, frame: [4]float64{0, 10, 0, 10}, turns: 1, place: func(d draw) models.Point {
		p := layout(d)
		if !p.Outlier {
			p.Y = truth(p) + d.dy
		}
		return p
	}}
}

func line(p models.Point) float64 { return 1.6 + 0.62*p.X }

func steepLine(p models.Point) float64 { return 2 + 1.1*p.X }

func curve(p models.Point) float64 {
	u := p.X - 4.2
	return 2 + 0.22*u*u
}

func wave(p models.Point) float64 { return 5 + 2.8*math.Sin(p.X) }

// framed takes a share from 0 to 1 across the usual frame.
func framed(share float64) float64 { return 0.4 + 9.2*share }

func spread(d draw) models.Point { return models.Point{X: framed(d.along)} }

// withOutliers puts one point in nine far below the line's right end.
func withOutliers(d draw) models.Point {
	if d.index%9 == 4 {
		return models.Point{X: 7.8 + 1.7*d.along, Y: 0.9 + 1.3*d.across, Outlier: true}
	}
	return spread(d)
}

// withLeverage keeps the line to the left, and puts its first point far out in x.
func withLeverage(d draw) models.Point {
	if d.index == 0 {
		return models.Point{X: 9 + 0.6*d.along, Y: 1 + d.across, Outlier: true}
	}
	return models.Point{X: 0.5 + 4*d.along}
}

// sine has so few points that a polynomial of degree 9 passes through them all.
func sine() generator {
	g := regression("sine", "Sine, ten points", 10, 0.25,
		func(p models.Point) float64 { return math.Sin(2 * math.Pi * p.X) },
		func(d draw) models.Point { return models.Point{X: d.along} })
	g.frame, g.MaxNoise = [4]float64{-0.05, 1.05, -1.75, 1.75}, 1
	return g
}
