package notebook

import (
	"cmp"
	"math"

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
	label := d.XLabel
	switch {
	case d.InputCount() == 1:
		return cmp.Or(notation.Flat(label), "x")
	case j > len(d.InputLabels):
		label = ""
	case j > 0:
		label = d.InputLabels[j-1]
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

// InputRange returns a range that holds input j of the points of all a cell's fits, with a little room.
func (c Cell) InputRange(sets Sets, j int) [2]float64 {
	r := [2]float64{math.Inf(1), math.Inf(-1)}
	for _, key := range c.DataKeys() {
		for _, p := range sets[key].Points {
			r = [2]float64{min(r[0], p.Input(j)), max(r[1], p.Input(j))}
		}
	}
	if r[0] > r[1] {
		return [2]float64{0, 10}
	}
	return padded(r)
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

// normalizeInputs goes back to x where the points have been replaced by some that lack the input on show.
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
	return c.normalizePair(sets)
}
