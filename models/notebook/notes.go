package notebook

import "marginalia/models/notation"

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

// FitOf returns the index of the fit that a note belongs to, or −1 if there is none.
func (c Cell) FitOf(note Note) int {
	if at := c.Styled(note.Fit); note.Fit > 0 && at >= 0 {
		return at
	}
	return min(0, len(c.Fits)-1)
}

// DataOfNote returns the key of the points that a note counts in.
func (c Cell) DataOfNote(note Note) string {
	if at := c.FitOf(note); at >= 0 {
		return c.DataOf(c.Fits[at])
	}
	return c.Data
}

func (c Cell) checkNotes() error {
	err := atMost("notes on a figure", len(c.Notes), MaxNotes)
	for _, note := range c.Notes {
		if note.Point < 0 || !within(maxViewBound, note.X, note.Y) {
			return invalid("A note is tied to a point, counted from 1, or to a place within ±%s.",
				notation.Brief(maxViewBound))
		}
		err = first(err, checkLengths(MaxNameLength, note.Text))
	}
	return err
}
