package notebook

import (
	"cmp"

	"marginalia/models"
	"marginalia/models/notation"
)

// A classifier's inputs are its points' coordinates: 0 is X, 1 is Y, and the further inputs follow.

// A Pair names the two coordinates that run across and up a figure. The zero value names none.
type Pair [2]int

// Chosen reports whether the pair names two coordinates.
func (p Pair) Chosen() bool { return p != Pair{} }

// Coordinate returns a classifier's input j.
func (p Point) Coordinate(j int) float64 {
	switch j {
	case 0:
		return p.X
	case 1:
		return p.Y
	}
	return p.Inputs.At(j - 2)
}

// WithCoordinate returns the point with Coordinate(j) set to v.
func (p Point) WithCoordinate(j int, v float64) Point {
	values := append([]float64{p.X, p.Y}, p.Inputs.Values()...)
	values[j] = v
	p.X, p.Y, p.Inputs = values[0], values[1], models.NewInputs(values[2:]...)
	return p
}

// Coordinates returns how many inputs a classifier of these points has.
func (d Data) Coordinates() int { return d.InputCount() + 1 }

// CoordinateName returns what people read for a classifier's input j.
func (d Data) CoordinateName(j int) string {
	label := ""
	switch {
	case j < 2:
		label = [2]string{d.XLabel, d.YLabel}[j]
	case j-2 < len(d.InputLabels):
		label = d.InputLabels[j-2]
	}
	return cmp.Or(notation.Flat(label), "x"+notation.Subscript(j+1))
}

// CoordinateScale says what a classifier's input j stands for. Only the first two can be dates or logarithms.
func (d Data) CoordinateScale(j int) notation.Scale {
	if j == 1 {
		return d.YScale()
	}
	return d.InputScale(j)
}

// normalizePair goes back to the first view where the points have been replaced by some that lack the pair on show.
func (c *Cell) normalizePair(sets Sets) error {
	if min(c.Pair[0], c.Pair[1], c.Through) < 0 || c.Pair.Chosen() && c.Pair[0] == c.Pair[1] {
		return invalid("A pair is two different inputs, which count from 0, and a slice's point counts from 1.")
	}
	for _, data := range sets {
		if !c.Classifies() || data.Coordinates() <= max(2, c.Pair[0], c.Pair[1]) {
			c.Pair = Pair{}
		}
	}
	return nil
}
