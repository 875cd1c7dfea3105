package analysis

import (
	"context"
	"strconv"

	"marginalia/models"
	"marginalia/models/internal/num"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// A classifier of more than two inputs is wide. Its figure shows the points along w (see Projection), on a pair of
// inputs with a slice of the boundary, or with three inputs in a box.

// Wide reports whether the points have classes, and more than two inputs.
func (s *Sample) Wide() bool { return s.Classified && s.Data.Coordinates() > 2 }

// Sliced reports whether the figure shows two of many inputs.
func (s *Sample) Sliced() bool { return s.pair.Chosen() }

// SeenAlong reports whether the figure's axes come from a fit, so that a place on it stands for no one point.
func (s *Sample) SeenAlong() bool { return s.Wide() && !s.Sliced() }

// Pair returns the two of a classifier's inputs that run across and up, unless it is SeenAlong.
func (s *Sample) Pair() notebook.Pair {
	if s.Sliced() {
		return s.pair
	}
	return notebook.Pair{0, 1}
}

// Through returns the point that a slice runs through, and its name.
func (s *Sample) Through() (models.Point, string) {
	if s.through > 0 && s.through <= len(s.Points) {
		return s.Points[s.through-1], "point " + strconv.Itoa(s.through)
	}
	return s.mean(), "the means"
}

// PointAt returns the point that each place stands for on a classifier's figure, unless that is SeenAlong.
func (s *Sample) PointAt() func(x, y float64) models.Point {
	if !s.Wide() {
		return func(x, y float64) models.Point { return models.Point{X: x, Y: y} }
	}
	through, _ := s.Through()
	inputs, pair := models.Classification.Inputs(through), s.Pair()
	return func(x, y float64) models.Point {
		inputs[pair[0]], inputs[pair[1]] = x, y
		return models.Classification.Point(inputs...)
	}
}

// OnGrid returns a machine's f on a grid of the figure's axes, as [models.Result.Field] does.
func (s *Sample) OnGrid(machine *models.Result) func(xs, ys []float64) []float64 {
	if !s.Sliced() {
		return machine.Field
	}
	through, _ := s.Through()
	return func(xs, ys []float64) []float64 { return machine.Slice(through, s.pair[0], s.pair[1], xs, ys) }
}

// RankPairs orders all pairs of a classifier's inputs, by how well they part the fitted points.
func (s *Sample) RankPairs(ctx context.Context) []study.RankedPair {
	return study.RankPairs(ctx, num.Pick(s.Points, s.Used()), s.Data.Coordinates())
}
