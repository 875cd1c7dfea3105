package notebook

import (
	"cmp"

	"marginalia/models"
	"marginalia/models/notation"
)

// ThreeD is what a cell shows to draw a regression of two inputs, or a classifier of three, in a box.
const ThreeD = "3d"

// Turn says in degrees where a figure in three dimensions is seen from.
type Turn struct {
	Azimuth   float64 `json:"azimuth"`
	Elevation float64 `json:"elevation"`
}

// Input returns a regression's input j: X for 0, and then the further inputs. For one that it lacks, it is X.
func (p Point) Input(j int) float64 {
	if j < 1 || j > p.Inputs.Len() {
		return p.X
	}
	return p.Inputs.At(j - 1)
}

// InputCount returns how many inputs a regression on these points has, x included.
func (d Data) InputCount() int {
	if len(d.Points) == 0 {
		return 1 + len(d.InputLabels)
	}
	return 1 + d.Points[0].Inputs.Len()
}

// InputName returns what people read for input j.
func (d Data) InputName(j int) string {
	if d.InputCount() == 1 {
		return cmp.Or(notation.Flat(d.XLabel), "x")
	}
	return d.nameAmong([]string{d.XLabel}, j)
}

// nameAmong names input j, where the further inputs come after those with these labels.
func (d Data) nameAmong(first []string, j int) string {
	label := ""
	if j < len(first) {
		label = first[j]
	} else if j-len(first) < len(d.InputLabels) {
		label = d.InputLabels[j-len(first)]
	}
	return cmp.Or(notation.Flat(label), "x"+notation.Subscript(j+1))
}

// InputScale says what input j stands for. Only x can be a date or a logarithm.
func (d Data) InputScale(j int) notation.Scale {
	if j > 0 {
		return notation.Plain
	}
	return d.XScale()
}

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
func (d Data) CoordinateName(j int) string { return d.nameAmong([]string{d.XLabel, d.YLabel}, j) }

// CoordinateScale says what a classifier's input j stands for. Only the first two can be dates or logarithms.
func (d Data) CoordinateScale(j int) notation.Scale {
	if j == 1 {
		return d.YScale()
	}
	return d.InputScale(j)
}

func (d Data) checkInputs() error {
	further := d.InputCount() - 1
	for i, p := range d.Points {
		if p.Inputs.Len() != further {
			return invalid("Every point needs as many inputs. Point 1 has %d, and point %d has %d.",
				1+further, i+1, 1+p.Inputs.Len())
		}
		for j := range further {
			if !within(models.MaxCoordinate, p.Inputs.At(j)) {
				return invalid("Point %d has an input beyond ±%s.", i+1, notation.Brief(models.MaxCoordinate))
			}
		}
	}
	return atMost("further inputs", further, models.MaxInputs-1)
}

// normalizeInputs goes back to the first view where the points have been replaced by some that lack what is on show.
func (c *Cell) normalizeInputs(sets Sets) error {
	for _, data := range sets {
		if err := data.checkInputs(); err != nil {
			return err
		}
		if c.Input >= data.InputCount() || c.Classifies() {
			c.Input = 0
		}
	}
	if c.Input < 0 {
		return invalid("The input on the horizontal axis counts from 0, and cannot be %d.", c.Input)
	}
	if t := c.Turn; t != nil && (!within(360, t.Azimuth) || !within(90, t.Elevation)) {
		return invalid("A turn has an azimuth within ±360 degrees, and an elevation within ±90.")
	}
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
