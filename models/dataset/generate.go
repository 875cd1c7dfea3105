package dataset

import (
	"math"
	"slices"

	"marginalia/models"
)

// draw is the randomness of one point. It depends on the seed and the index
// alone, so a larger size only adds points and more noise only moves them.
type draw struct {
	index   int
	along   float64   // in [0, 1), spread evenly within a class
	across  float64   // uniform in [0, 1)
	dx, dy  float64   // standard normal values times the noise
	further []float64 // uniform in [0, 1), one for each further input
	knob    float64
}

type generator struct {
	Source
	frame [4]float64
	place func(draw) models.Point
	// turns is how many classes take turns, each with an even spread of its own.
	turns int
	// inputs names x and the further inputs, if there are any. A classifier's knob says how many of them it has.
	inputs []string
}

var generators = slices.Concat(regressionGenerators, classGenerators)

func (g generator) generate(size int, noise float64, seed uint64, knob *float64) (Set, error) {
	if size == 0 {
		size = g.Size
	}
	if size < 1 || size > models.MaxPoints {
		return Set{}, invalid("The size must be from 1 to %d, not %d.", models.MaxPoints, size)
	}
	if math.IsNaN(noise) || noise < 0 || noise > g.MaxNoise {
		return Set{}, invalid("The noise must be from 0 to %g, not %g.", g.MaxNoise, noise)
	}
	turned, err := g.knobValue(knob)
	if err != nil {
		return Set{}, err
	}
	set := Set{Points: make([]models.Point, size), Frame: g.frame[:]}
	if g.inputs != nil && g.Classes {
		set.XLabel, set.YLabel, set.InputLabels = g.inputs[0], g.inputs[1], slices.Clone(g.inputs[2:int(turned)])
	} else if g.inputs != nil {
		set.XLabel, set.YLabel, set.InputLabels = g.inputs[0], "y", slices.Clone(g.inputs[1:])
	}
	r := NewRandom(seed)
	starts := r.uniforms(max(g.turns, 2)) // a seed's points depend on at least two being drawn
	for i := range set.Points {
		// Steps of the golden ratio leave no wide gap at any size; the jitter hides their pattern.
		_, along := math.Modf(starts[i%g.turns] + float64(i/g.turns)*(math.Phi-1) + 0.04*r.Uniform())
		across := r.Uniform()
		dx, dy := r.normals()
		p := g.place(draw{i, along, across, noise * dx, noise * dy, r.uniforms(len(set.InputLabels)), turned})
		p.X, p.Y = thousandths(p.X), thousandths(p.Y)
		set.Points[i] = p
	}
	return set, nil
}

func (g generator) knobValue(given *float64) (float64, error) {
	switch {
	case g.Knob == nil:
		return 0, nil
	case given == nil:
		return models.Params{g.Knob.Name: g.Knob.Default}.Number(g.Knob.Name), nil
	}
	return *given, g.Knob.Check(*given)
}

func thousandths(v float64) float64 {
	return math.Round(v*1000)/1000 + 0 // adding 0 turns −0 into 0
}
