package notebook

import (
	"slices"
	"strings"
)

// MainSlider stands, among a cell's controls, for the strength of whichever fit is in focus.
const MainSlider = "strength"

// maxControls bounds a cell's list of controls.
const maxControls = 200

// ChoseControls reports whether the author has listed the controls. Until then a cell has them all.
func (c Cell) ChoseControls() bool { return c.Controls != nil }

// Offers reports whether the cell shows a control. A name such as "kernel:rbf" is one choice of a control: listing
// the control offers all its choices, and listing a choice offers the control with that choice.
func (c Cell) Offers(control string) bool {
	return !c.ChoseControls() || slices.ContainsFunc(c.Controls, func(listed string) bool {
		return listed == control || isChoiceOf(listed, control) || isChoiceOf(control, listed)
	})
}

func isChoiceOf(choice, control string) bool {
	whole, _, isChoice := strings.Cut(choice, ":")
	return isChoice && whole == control
}

// WithControl returns the cell with one more control.
func (c Cell) WithControl(control string) Cell {
	if !c.Offers(control) {
		c.Controls = append(slices.Clip(c.Controls), control)
	}
	return c
}
