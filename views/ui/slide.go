package ui

import "marginalia/models/notebook"

// How much of its controls a presented figure has.
const (
	// Calm is what the author chose, or else the main slider alone.
	Calm = "calm"
	// Full is every control, for a presenter who has asked for them.
	Full = "full"
)

// Shown returns a cell with the controls that it has on this screen. Whoever is making steps needs them all.
func (s Screen) Shown(cell notebook.Cell) notebook.Cell {
	switch {
	case s.Editing:
	case s.Slide == Full || s.Staging:
		cell.Controls = nil
	case s.Slide == Calm && !cell.ChoseControls():
		cell.Controls = []string{notebook.MainSlider}
	}
	return cell
}
