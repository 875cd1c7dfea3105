package analysis

import (
	"cmp"

	"marginalia/models"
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

	// machine is the one that the cell looks into. In that machine's own sample, sides is 0 for the other classes.
	machine []int
	sides   []float64
}

func newSample(cell notebook.Cell, key string, data notebook.Data) *Sample {
	return &Sample{
		Key: key, Data: data, Points: data.ModelPoints(cell.Classifies()),
		Classified: cell.Classifies(), Excluding: cell.ExcludeOutliers, Input: cell.Input,
	}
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

// AxisNames returns what people read for the two coordinates. A classifier's y is its label, so it has x₁ and x₂.
func (s *Sample) AxisNames() (x, y string) {
	if s.Classified {
		return cmp.Or(s.Data.XLabel, "x₁"), cmp.Or(s.Data.YLabel, "x₂")
	}
	return s.Data.InputName(s.Input), cmp.Or(s.Data.YLabel, "y")
}
