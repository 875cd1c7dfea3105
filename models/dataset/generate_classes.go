package dataset

import (
	"math"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

var classGenerators = []generator{
	classification("separable", "Separable", 44, 0.5, separable),
	classification("overlapping", "Overlapping", 44, 0.8, overlapping),
	classification("moons", "Moons", 44, 0.35, moons),
	classification("circles", "Circles", 44, 0.2, circles),
	classification("xor", "XOR", 44, 0.4, xor),
	classification("spirals", "Spirals", 120, 0.08, spirals),
	classification("imbalanced", "Imbalanced", 56, 0.7, imbalanced),
	classification("three_clusters", "Three clusters", 60, 0.55, threeClusters).ofThree(),
	classification("three_rings", "Three rings", 75, 0.16, threeRings).ofThree(),
	twoAmongMany(),
}

func classification(name, title string, size int, noise float64, place func(draw) models.Point) generator {
	source := Source{Name: name, Title: title, Classes: true, Seeded: true, Size: size, Noise: noise, MaxNoise: 1.5}
	return generator{Source: source, frame: [4]float64{-4, 4, -2.75, 2.75}, place: place, turns: 2}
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

// ofThree makes three classes take turns. The generator's own function only places the points.
func (g generator) ofThree() generator {
	place := g.place
	g.turns, g.place = 3, func(d draw) models.Point {
		p := place(d)
		p.Class = []string{"A", "B", "C"}[d.index%3]
		return p
	}
	return g
}

func threeClusters(d draw) models.Point {
	centre := [3][2]float64{{-1.6, -0.8}, {0, 1.1}, {1.6, -0.8}}[d.index%3]
	return d.blob(0, centre[0], centre[1])
}

func threeRings(d draw) models.Point {
	radius := 0.4 + 0.95*float64(d.index%3)
	sin, cos := math.Sincos(2 * math.Pi * d.along)
	return models.Point{X: radius*cos + d.dx, Y: radius*sin + d.dy}
}

// twoAmongMany parts two classes along x₂ + x₃, which neither does alone. The other inputs are noise of like spread.
func twoAmongMany() generator {
	const reach, apart = 2.0, 0.55
	g := classification("two_matter", "Twelve inputs, two matter", 80, 0.35, func(d draw) models.Point {
		further := lists.Map(d.further, func(share float64) float64 { return thousandths(reach * (2*share - 1)) })
		shift, offset := apart*d.side(), 1.6*(2*d.along-1)
		p := classed(d.side(), further[0], shift+offset+d.dx)
		further[0] = thousandths(shift - offset + d.dy)
		p.Inputs = models.NewInputs(further...)
		return p
	})
	g.inputs = lists.Make(models.MaxInputs, func(j int) string { return "x" + notation.Subscript(j+1) })
	g.knobTitle = "%.0f inputs, two matter"
	g.Knob = &models.Parameter{
		Name: "inputs", Label: "Inputs", Help: "Two of them matter, and the rest are noise.", Kind: "integer",
		Default: 12, Min: 3, Max: models.MaxInputs, SliderMin: 3, SliderMax: models.MaxInputs, Low: "few", High: "many",
	}
	return g
}
