package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Sample is one set of points, as a cell fits it.
type Sample struct {
	Key  string
	Data notebook.Data
	// Points are Data's, with their classes by name.
	Points     []models.Point
	Classified bool
	// Excluding says that marked outliers are left out.
	Excluding bool
	// Input is the one along the horizontal axis.
	Input int

	// machine is the cell's choice of one machine. In that machine's own sample, sides has y for each point, and 0
	// for those of other classes.
	machine []int
	sides   []float64
	// pair and through are the cell's choice of a slice, and stored is its fixed view or nil.
	pair    notebook.Pair
	through int
	stored  *notebook.View
	// focus is the cell's fit in focus, if that is of these points.
	focus *Fit
	// truth draws generated points again, and so is asked once. It is nil for any others.
	truth func() *Truth
}

func newSample(cell notebook.Cell, key string, data notebook.Data) *Sample {
	s := &Sample{
		Key: key, Data: data, Points: data.ModelPoints(cell.Classifies()),
		Classified: cell.Classifies(), Excluding: cell.ExcludeOutliers, Input: cell.Input,
		pair: cell.Pair, through: cell.Through,
	}
	if data.Source != nil && !s.Classified {
		s.truth = sync.OnceValue(s.findTruth)
	}
	return s
}

// InFit reports whether point i is fitted.
func (s *Sample) InFit(i int) bool {
	p := s.Points[i]
	return !p.Test && (!p.Outlier || !s.Excluding) && (s.sides == nil || s.sides[i] != 0)
}

// Used returns the indices of the fitted points.
func (s *Sample) Used() []int {
	indices := make([]int, 0, len(s.Points))
	for i := range s.Points {
		if s.InFit(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// mean returns the mean of the fitted points, in every coordinate.
func (s *Sample) mean() models.Point {
	means := make([]float64, s.Data.Coordinates())
	for k, i := range s.Used() {
		for j := range means {
			means[j] += (s.Data.Points[i].Coordinate(j) - means[j]) / float64(k+1)
		}
	}
	return models.Classification.Point(means...)
}

// AxisNames returns what people read for the two coordinates. A classifier's y is its label, so it has x₁ and x₂.
func (s *Sample) AxisNames() (x, y string) {
	if s.Classified {
		return s.Data.CoordinateName(s.Pair()[0]), s.Data.CoordinateName(s.Pair()[1])
	}
	return s.Data.InputName(s.Input), cmp.Or(notation.Flat(s.Data.YLabel), "y")
}

// Extrapolation warns of a prediction at a place far beyond the fitted points, and is empty for any other.
func (s *Sample) Extrapolation(at ...models.Point) string {
	const far = 0.5 // of the points' range
	count, name, scale, input := s.Data.InputCount(), s.Data.InputName, s.Data.InputScale, models.Point.Input
	if s.Classified {
		count, name, scale = s.Data.Coordinates(), s.Data.CoordinateName, s.Data.CoordinateScale
		input = func(p models.Point, j int) float64 {
			return notebook.Point{X: p.X, Y: p.Y, Inputs: p.Inputs}.Coordinate(j)
		}
	}
	used, subject := s.Used(), map[bool]string{true: "This", false: "A"}[len(at) == 1]
	for j := range count {
		low, high := math.Inf(1), math.Inf(-1)
		for _, i := range used {
			low, high = min(low, input(s.Points[i], j)), max(high, input(s.Points[i], j))
		}
		// A mean of equal values may be off by rounding.
		reach := max(far*(high-low), 1e-12*math.Abs(high))
		if slices.ContainsFunc(at, func(p models.Point) bool { return max(low-input(p, j), input(p, j)-high) > reach }) {
			return fmt.Sprintf("%s prediction lies far outside the data, where %s runs from %s to %s. "+
				"Nothing says that the fit holds there.", subject, name(j), scale(j).Typed(low), scale(j).Typed(high))
		}
	}
	return ""
}

// Along returns the value a given share of the way through a range.
func Along(r [2]float64, share float64) float64 { return r[0] + share*(r[1]-r[0]) }
