package reader

import "strings"

// Times were read off a clock's face if they rise row by row, but for one short step past noon.
const (
	widestNoonStep = 4 // hours
	fewestDialled  = 4
)

// dial follows a column of times down the rows.
type dial struct {
	count       int
	first, last float64
	example     string // the first cell after the step past noon
	broken      bool
}

func (d *dial) add(hours float64, cell string) {
	falls := d.count > 0 && hours < d.last
	if d.count++; d.count == 1 {
		d.first = hours
	}
	// AM, PM and a leading zero each say which half of the day is meant.
	d.broken = d.broken || hours < 1 || hours >= noon+1 || strings.ContainsAny(cell, "mM")
	if falls {
		d.broken = d.broken || d.example != "" || hours+noon-d.last > widestNoonStep || strings.HasPrefix(cell, "0")
		d.example = cell
	}
	d.last = hours
}

func (d *dial) passesNoon(name string) bool {
	return !d.broken && d.example != "" && d.count >= fewestDialled && d.last < d.first && !durationName.MatchString(name)
}
