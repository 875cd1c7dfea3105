package notebook

import (
	"cmp"

	"marginalia/models/notation"
)

// MaxNotes bounds the notes on one figure.
const MaxNotes = 12

// Note is a label on a figure, tied to a point or to a place.
type Note struct {
	Text string `json:"text"`
	// Point counts the points from 1. With 0, the note is tied to the place X, Y.
	Point int     `json:"point,omitempty"`
	X     float64 `json:"x,omitempty"`
	Y     float64 `json:"y,omitempty"`
	Arrow bool    `json:"arrow,omitempty"`
	// Fit is the Style of the fit whose pane and points the note belongs to, or 0 for the first.
	Fit int `json:"fit,omitempty"`
}

// HomeOf returns the style of the fit that a note belongs to, and the key of the points that it counts in.
// It reports false if that fit has gone.
func (c Cell) HomeOf(note Note) (style int, key string, found bool) {
	for _, fit := range c.Fits {
		if note.Fit == 0 || fit.Style == note.Fit {
			return fit.Style, c.DataOf(fit), true
		}
	}
	return 0, c.Data, note.Fit == 0
}

func (c Cell) checkNotes() error {
	err := atMost("notes on a figure", len(c.Notes), MaxNotes)
	for _, note := range c.Notes {
		if note.Point < 0 || !within(maxViewBound, note.X, note.Y) {
			return invalid("A note is tied to a point, counted from 1, or to a place within ±%s.",
				notation.Brief(maxViewBound))
		}
		err = cmp.Or(err, checkLengths(MaxNameLength, note.Text))
	}
	return err
}
