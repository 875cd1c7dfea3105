package reader

import (
	"maps"
	"math"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
)

// sieve parts a column's numbers into rows of nines, which may be codes for a missing value, and the rest.
type sieve struct {
	nines map[float64]bool
	rest  extent
}

func (s *sieve) add(v float64) {
	if !isNines(v) {
		s.rest.add(v)
		return
	}
	if s.nines == nil {
		s.nines = map[float64]bool{}
	}
	s.nines[v] = true
}

// isNines is true of 999, 9999.9, −99 and −9.99, but not of 99 or 99.99, which are ordinary ages and prices.
func isNines(v float64) bool {
	return (v >= 999 || v <= -9.99) && math.Mod(math.Floor(math.Abs(v)), 10) == 9 &&
		strings.Trim(spelling.FormatNumber(v), "-.9") == ""
}

// placeholders lists the nines that lie far outside the rest.
func (s *sieve) placeholders() []float64 {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.nines)),
		func(v float64) bool { return s.rest.count < 2 || !isFar(v, s.rest) })
}

func isFar(v float64, rest extent) bool {
	gap := rest.gap(v)
	switch {
	case v < 0 && rest.low >= 0: // the only negative value
		return v <= -999 || gap > rest.width()/4
	case v < 0:
		return gap > rest.width() && gap > 0.6*-v
	}
	// In 1, 10, 100, 999 the last step is like the others.
	growth := math.Pow(rest.high/rest.low, 1/float64(rest.count-1))
	return gap > 3*rest.width() && gap > 0.75*v && (rest.low <= 0 || v > 1.5*growth*rest.high)
}
