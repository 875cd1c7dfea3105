package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A sample is the data of one fit: which points are used, and how their inputs are scaled.
type sample struct {
	points []Point   // every input point
	used   []int     // the indices of the fitted ones
	x, y   []float64 // their coordinates, in the data's units
	planar bool      // y is a second input, not the target
	units
}

// units take the data's coordinates to the fitted ones.
type units struct{ centre, scale [2]float64 }

func (u units) fitted(x, y float64) vector {
	return vector{(x - u.centre[0]) / u.scale[0], (y - u.centre[1]) / u.scale[1]}
}

func classifies(model string) bool {
	spec, err := Lookup(model)
	return err == nil && spec.Task == Classification
}

func newSample(req Request, params Params) *sample {
	n := len(req.Points)
	s := &sample{
		points: slices.Clone(req.Points), planar: classifies(req.Model), units: units{scale: [2]float64{1, 1}},
		used: make([]int, 0, n), x: make([]float64, 0, n), y: make([]float64, 0, n),
	}
	for i, p := range req.Points {
		if p.Test || p.Outlier && req.ExcludeOutliers {
			continue
		}
		s.used, s.x, s.y = append(s.used, i), append(s.x, p.X), append(s.y, p.Y)
	}
	if !params.Bool("standardize") {
		return s
	}
	for axis, values := range s.inputs() {
		mean, sd := meanAndDeviation(values)
		if s.planar || params.Bool("intercept") {
			s.centre[axis] = mean
		}
		if sd > 0 {
			s.scale[axis] = sd
		}
	}
	return s
}

func (s *sample) inputs() [][]float64 {
	if s.planar {
		return [][]float64{s.x, s.y}
	}
	return [][]float64{s.x}
}

// scatter spreads one value per fitted point over all input points, with 0 for the others.
func (s *sample) scatter(values []float64) []float64 {
	all := make([]float64, len(s.points))
	for k, i := range s.used {
		all[i] = values[k]
	}
	return all
}

// DefaultGamma returns the γ that Fit chooses for these points: 1 over the sum of the inputs'
// variances, or 1 for constant inputs. Held-out points do not count.
func DefaultGamma(model string, points []Point, standardize bool) float64 {
	return newSample(Request{Model: model, Points: points}, Params{"standardize": standardize}).defaultGamma()
}

func (s *sample) defaultGamma() float64 {
	var variance float64
	for axis, values := range s.inputs() {
		_, sd := meanAndDeviation(values)
		sd /= s.scale[axis]
		variance += sd * sd
	}
	if !(variance > 0) {
		return 1
	}
	return min(max(1/variance, smallestPositive), largestNumber)
}

// meanAndDeviation divides by n. It is exact for constant values, and works on differences so
// that an offset costs no digits.
func meanAndDeviation(values []float64) (mean, sd float64) {
	if len(values) == 0 {
		return 0, 0
	}
	n, least := float64(len(values)), floats.Min(values)
	offsets := slices.Clone(values)
	floats.AddConst(-least, offsets)
	mean = floats.SumCompensated(offsets) / n
	floats.AddConst(-mean, offsets)
	return least + mean, floats.Norm(offsets, 2) / math.Sqrt(n)
}

func median(values []float64) float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func magnitudes(values []float64) []float64 {
	sizes := make([]float64, len(values))
	for i, v := range values {
		sizes[i] = math.Abs(v)
	}
	return sizes
}
