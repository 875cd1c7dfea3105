package analysis

import (
	"slices"

	"marginalia/models/notebook"
)

// visible is Unfitted without the hidden fits. They are never run, so nothing can give them away.
func visible(cell notebook.Cell, sets notebook.Sets) (*Evaluation, error) {
	whole, err := Unfitted(cell, sets)
	if err != nil || !whole.Cell.HasFigure() || !whole.Cell.HidesFits() {
		return whole, err
	}
	e, err := Unfitted(whole.Cell.Visible(), whole.Sets)
	if err != nil {
		return nil, err
	}
	e.View, e.written = whole.View, &whole.Cell
	e.Hidden = slices.DeleteFunc(whole.Fits, func(fit *Fit) bool { return !fit.Stored.Hidden })
	return e, nil
}

// Written returns the cell as the notebook has it, with its hidden fits.
func (e *Evaluation) Written() notebook.Cell {
	if e.written != nil {
		return *e.written
	}
	return e.Cell
}

// NoFit says why the cell has no fit in focus.
func (e *Evaluation) NoFit() *Obstacle {
	if e.AllHidden() {
		return &Obstacle{Message: "The fit is hidden."}
	}
	return &Obstacle{Message: "This cell has no fit yet. Add one."}
}

// AllHidden reports whether the cell has fits, and shows none of them.
func (e *Evaluation) AllHidden() bool { return len(e.Fits) == 0 && len(e.Hidden) > 0 }
