package dataset

import (
	"math"

	"marginalia/models"
	"marginalia/models/lists"
)

var regressionGenerators = []generator{
	regression("line", "Line", 18, 0.5, line, spread),
	regression("outliers", "Line with outliers", 18, 0.5, line, withOutliers),
	regression("leverage", "A leverage point", 18, 0.4, steepLine, withLeverage),
	regression("curve", "Curve", 18, 0.5, curve, spread),
	regression("wave", "Wave", 24, 0.5, wave, spread),
	sine(),
	correlated(),
	sparse(),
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

// middle is that of the usual frame.
const middle = 5

// input is a point's input j, or the middle if it has been given fewer.
func input(p models.Point, j int) float64 {
	if j > p.Inputs.Len() {
		return middle
	}
	return p.Input(j)
}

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
	g := regression("sine", "Sine", 10, 0.25,
		func(p models.Point) float64 { return math.Sin(2 * math.Pi * p.X) },
		func(d draw) models.Point { return models.Point{X: d.along} })
	g.frame, g.MaxNoise = [4]float64{-0.05, 1.05, -1.75, 1.75}, 1
	return g
}

// correlated mixes x with an independent input of the same spread, so that their correlation is the knob.
func correlated() generator {
	g := regression("correlated", "Two inputs that move together", 20, 0.6,
		func(p models.Point) float64 { return 1 + 0.4*p.X + 0.4*input(p, 1) },
		func(d draw) models.Point {
			x, own := thousandths(framed(d.along)), framed(d.further[0])
			second := middle + d.knob*(x-middle) + math.Sqrt(1-d.knob*d.knob)*(own-middle)
			return models.Point{X: x, Inputs: models.NewInputs(thousandths(second))}
		})
	g.inputs, g.knobTitle = []string{"x₁", "x₂"}, "Two inputs, correlation %.4g"
	g.Knob = &models.Parameter{
		Name: "correlation", Label: "Correlation", Help: "How closely the two inputs move together.",
		Kind: "number", Default: 0.99, Max: 1, SliderMax: 1, Low: "unrelated", High: "identical",
	}
	return g
}

func sparse() generator {
	g := regression("sparse", "Ten inputs, three matter", 40, 0.6,
		func(p models.Point) float64 { return 3.25 + 0.45*p.X - 0.3*input(p, 3) + 0.2*input(p, 6) },
		func(d draw) models.Point {
			further := lists.Map(d.further, func(share float64) float64 { return thousandths(framed(share)) })
			return models.Point{X: framed(d.along), Inputs: models.NewInputs(further...)}
		})
	g.inputs = []string{"x₁", "x₂", "x₃", "x₄", "x₅", "x₆", "x₇", "x₈", "x₉", "x₁₀"}
	return g
}
