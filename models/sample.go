package models

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A sample is the data of one fit: which points are used, and how their inputs are scaled.
type sample struct {
	points  []Point   // every input point
	used    []int     // the indices of the fitted ones
	x, y    []float64 // their coordinates, in the data's units
	further []input   // a regression's inputs after x
	means   Inputs    // of those
	names   []string  // of the inputs, x first, if they are known
	planar  bool      // y is a second input, not the target
	units
}

// An input is one input's value at each fitted point, in the data's units.
// In fitted units it is (value − centre) / scale.
type input struct {
	values        []float64
	centre, scale float64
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
	if s.gatherFurther(); len(req.InputNames) == 1+len(s.further) {
		s.names = slices.Clone(req.InputNames)
	}
	if !params.Bool("standardize") {
		return s
	}
	standard := func(values []float64) (centre, scale float64) {
		centre, scale = meanAndDeviation(values)
		if params["intercept"] == false {
			centre = 0
		}
		return centre, cmp.Or(scale, 1)
	}
	s.centre[0], s.scale[0] = standard(s.x)
	if s.planar {
		s.centre[1], s.scale[1] = standard(s.y)
	}
	for j, in := range s.further {
		s.further[j].centre, s.further[j].scale = standard(in.values)
	}
	return s
}

func (s *sample) gatherFurther() {
	if len(s.used) == 0 {
		return
	}
	means := make([]float64, s.points[0].Inputs.Len())
	for j := range means {
		values := make([]float64, len(s.used))
		for k, i := range s.used {
			values[k] = s.points[i].Inputs.At(j)
		}
		s.further = append(s.further, input{values: values, scale: 1})
		means[j], _ = meanAndDeviation(values)
	}
	s.means = NewInputs(means...)
}

// inputs returns x, and then a classifier's y or a regression's further inputs.
func (s *sample) inputs() []input {
	all := []input{{s.x, s.centre[0], s.scale[0]}}
	if s.planar {
		return append(all, input{s.y, s.centre[1], s.scale[1]})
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

// row returns all of a complete point's inputs, in fitted units.
func (s *sample) row(p Point) []float64 {
	pair := s.fitted(p.X, p.Y)
	if s.planar {
		return []float64{pair[0], pair[1]}
	}
	row := append(make([]float64, 0, 1+len(s.further)), pair[0])
	for j, in := range s.further {
		row = append(row, (p.Inputs.At(j)-in.centre)/in.scale)
	}
	return row
}

// rows returns the row of each fitted point.
func (s *sample) rows() [][]float64 {
	rows := make([][]float64, len(s.used))
	for k, i := range s.used {
		rows[k] = s.row(s.points[i])
	}
	return rows
}

// checkKernelSize refuses a fit of several inputs that would need too large a kernel matrix.
func (s *sample) checkKernelSize() error {
	if len(s.further) == 0 || len(s.used) <= MaxKernelPoints {
		return nil
	}
	return Errorf(CodeOutOfReach, "With several inputs this kernel can fit up to %d points, and there are %d. "+
		"Use a sample of them, or the linear kernel.", MaxKernelPoints, len(s.used))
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
		_, sd := meanAndDeviation(in.values)
		sd /= in.scale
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

func magnitudes(values []float64) []float64 {
	sizes := make([]float64, len(values))
	for i, v := range values {
		sizes[i] = math.Abs(v)
	}
	return sizes
}
