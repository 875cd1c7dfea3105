package reader

import "marginalia/models/internal/spelling"

// feetCounter counts a column's cells in feet, with or without inches.
type feetCounter struct{ count, parted, overfull int }

func (f *feetCounter) add(cell string) {
	switch length, ok := spelling.FeetAndInches(cell); {
	case length.Overfull:
		f.overfull++
	case length.Parted:
		f.count, f.parted = f.count+1, f.parted+1
	case ok:
		f.count++
	}
}

// plausible leaves whole feet to be a unit like any other, and doubts minutes and seconds, which have the same marks.
func (f *feetCounter) plausible() bool { return f.parted > 0 && f.count > 3*f.overfull }

func inches(cell string) spelling.Readings {
	if length, ok := spelling.FeetAndInches(cell); ok && !length.Overfull {
		return spelling.Unanimous(length.Inches)
	}
	return spelling.Readings{}
}

// hasUnit is true of 170 cm and of 5'6".
func hasUnit(cell string) bool {
	_, unit := spelling.Quantity(cell)
	return unit != "" || inches(cell).Valid()
}
