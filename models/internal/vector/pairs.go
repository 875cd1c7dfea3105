package vector

import "math"

// These are the two passes of a step of sequential minimal optimisation. A bar is 0, or infinite where a variable
// cannot move that way; adding it saves a branch.

// LeastCurvature stands in for a curvature that is zero or negative.
const LeastCurvature = 1e-12

// A race holds the highest value in each of four lanes, and its index.
type race struct{ values, indices [4]float64 }

func newRace(least float64) race {
	return race{[4]float64{least, least, least, least}, [4]float64{-1, -1, -1, -1}}
}

// winner returns the first of the highest.
func (r *race) winner() (index int, value float64) {
	index, value = int(r.indices[0]), r.values[0]
	for lane, v := range r.values {
		if at := int(r.indices[lane]); v > value || v == value && at < index {
			index, value = at, v
		}
	}
	return index, value
}

// ShiftAndPick takes length × (rising − falling) from the residuals, and returns the index of the highest
// residual + bar, or −1.
func ShiftAndPick(residual, bar, rising, falling []float64, length float64) int {
	bar, rising, falling = bar[:len(residual)], rising[:len(residual)], falling[:len(residual)]
	lanes, done := newRace(math.Inf(-1)), 0
	if wide {
		done = len(residual) &^ 3
		shiftAndPick(&lanes, residual[:done], bar, rising, falling, length)
	}
	best, highest := lanes.winner()
	for k := done; k < len(residual); k++ {
		r := residual[k] - length*(rising[k]-falling[k])
		if residual[k] = r; r+bar[k] > highest {
			best, highest = k, r
		}
	}
	return best
}

// PickPartner returns the variable whose fall, as i rises, gains most: the largest slope²/curvature. Or else −1.
func PickPartner(residual, bar, diagonal, column []float64, i int) int {
	bar, diagonal, column = bar[:len(residual)], diagonal[:len(residual)], column[:len(residual)]
	lanes, done, top, own := newRace(0), 0, residual[i], diagonal[i]
	if wide {
		done = len(residual) &^ 3
		pickPartner(&lanes, residual[:done], bar, diagonal, column, top, own, LeastCurvature)
	}
	best, gain := lanes.winner()
	for k := done; k < len(residual); k++ {
		slope, curvature := top-residual[k]-bar[k], own+diagonal[k]-2*column[k]
		if curvature < LeastCurvature {
			curvature = LeastCurvature
		}
		if square := slope * math.Abs(slope); square > gain*curvature {
			best, gain = k, square/curvature
		}
	}
	return best
}
