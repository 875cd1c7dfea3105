package models

import (
	"cmp"
	"slices"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
)

// A sample is the data of one fit: which points are used, and how their inputs are scaled.
type sample struct {
	points  []Point   // every input point
	used    []int     // the indices of the fitted ones
	x, y    []float64 // their coordinates, in the data's units
	further []input   // the inputs after those
	means   Inputs    // of those
	names   []string  // of the inputs, x first, if they are known
	planar  bool      // y is a second input, not the target
	// In fitted units x and y are (value − centre) / scale.
	centre, scale [2]float64
}

// An input is one input's value at each fitted point, in the data's units.
// In fitted units it is (value − centre) / scale.
type input struct {
	values        []float64
	centre, scale float64
}

func classifies(model string) bool {
	spec, err := Lookup(model)
	return err == nil && spec.Task == Classification
}

func newSample(req Request, params Params) *sample {
	n := len(req.Points)
	s := &sample{
		points: req.Points, planar: classifies(req.Model), scale: [2]float64{1, 1},
		used: make([]int, 0, n), x: make([]float64, 0, n), y: make([]float64, 0, n),
	}
	for i, p := range req.Points {
		if p.Test || p.Outlier && req.ExcludeOutliers {
			continue
		}
		s.used, s.x, s.y = append(s.used, i), append(s.x, p.X), append(s.y, p.Y)
	}
	standardize, centred := params.Bool("standardize"), params["intercept"] != false
	standard := func(mean, sd float64) (centre, scale float64) {
		if centre, scale = 0, 1; standardize {
			if scale = cmp.Or(sd, 1); centred {
				centre = mean
			}
		}
		return centre, scale
	}
	if s.gatherFurther(standard); len(req.InputNames) == s.inputCount() {
		s.names = slices.Clone(req.InputNames)
	}
	if standardize {
		if s.centre[0], s.scale[0] = standard(num.MeanAndDeviation(s.x)); s.planar {
			s.centre[1], s.scale[1] = standard(num.MeanAndDeviation(s.y))
		}
	}
	return s
}

func (s *sample) gatherFurther(standard func(mean, sd float64) (centre, scale float64)) {
	if len(s.used) == 0 {
		return
	}
	n, means := len(s.used), make([]float64, s.points[0].Inputs.Len())
	all := make([]float64, n*len(means))
	for k, i := range s.used {
		inputs := s.points[i].Inputs
		for j := range means {
			all[j*n+k] = inputs.At(j)
		}
	}
	for j := range means {
		in := input{values: all[j*n:][:n:n]}
		mean, sd := num.MeanAndDeviation(in.values)
		in.centre, in.scale = standard(mean, sd)
		s.further, means[j] = append(s.further, in), mean
	}
	s.means = NewInputs(means...)
}

func (s *sample) inputCount() int {
	if s.planar {
		return 2 + len(s.further)
	}
	return 1 + len(s.further)
}

// inputs returns x, a classifier's y, and the further inputs.
func (s *sample) inputs() []input {
	all := []input{{s.x, s.centre[0], s.scale[0]}}
	if s.planar {
		all = append(all, input{s.y, s.centre[1], s.scale[1]})
	}
	return append(all, s.further...)
}

// complete holds the further inputs at their means, unless the point has its own.
func (s *sample) complete(p Point) Point {
	if p.Inputs.Len() != len(s.further) {
		p.Inputs = s.means
	}
	return p
}

// units take the inputs to fitted units, as (value − centre) / scale.
type units struct {
	centre, scale []float64
	planar        bool
}

func (s *sample) units() units {
	u := units{planar: s.planar}
	for _, in := range s.inputs() {
		u.centre, u.scale = append(u.centre, in.centre), append(u.scale, in.scale)
	}
	return u
}

func (u units) fitted(input int, value float64) float64 {
	return (value - u.centre[input]) / u.scale[input]
}

// rows returns the inputs of complete points.
func (u units) rows(points ...Point) kernel.Rows {
	rows := kernel.NewRows(len(points), len(u.scale))
	for i, p := range points {
		row, first := rows.Row(i), 1
		if row[0] = u.fitted(0, p.X); u.planar {
			row[1], first = u.fitted(1, p.Y), 2
		}
		for j := first; j < len(row); j++ {
			row[j] = u.fitted(j, p.Inputs.At(j-first))
		}
	}
	return rows
}

// only returns the sample with just some of its fitted points, given by their positions in used.
// The units and the further inputs' means stay as they are.
func (s *sample) only(positions []int) *sample {
	part := *s
	part.used, part.x, part.y = num.Pick(s.used, positions), num.Pick(s.x, positions), num.Pick(s.y, positions)
	part.further = slices.Clone(s.further)
	for j, in := range s.further {
		part.further[j].values = num.Pick(in.values, positions)
	}
	return &part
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
	if checkInputs(Request{Model: model, Points: points}) != nil {
		return 1
	}
	return newSample(Request{Model: model, Points: points}, Params{"standardize": standardize}).defaultGamma()
}

func (s *sample) defaultGamma() float64 {
	var variance float64
	for _, in := range s.inputs() {
		_, sd := num.MeanAndDeviation(in.values)
		sd /= in.scale
		variance += sd * sd
	}
	if !(variance > 0) {
		return 1
	}
	return min(max(1/variance, param.Smallest), param.Largest)
}
