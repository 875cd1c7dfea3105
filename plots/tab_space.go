package plots

import (
	"cmp"
	"math"
)

// TabSpace is the space that a tab has for its figures.
type TabSpace struct {
	// Width is that of the whole panel, or 0 for the usual one.
	Width float64
	// Static leaves out whatever only serves to be clicked.
	Static bool
}

const (
	// PanelGap matches the gap between figures in the page's style sheet.
	PanelGap = 24
	// twoAbreast is the least width at which two figures stand side by side.
	twoAbreast = 700
	// panelHeight leaves room on a laptop for the cell's own figure above.
	panelHeight = 270
)

// Whole is the size of a figure across the panel.
func (t TabSpace) Whole() Size {
	return Size{Width: cmp.Or(t.Width, 1100), Height: panelHeight}.bounded()
}

// Half is the size of a figure that shares its row, where two fit.
func (t TabSpace) Half() Size {
	size := t.Whole()
	if size.Width >= twoAbreast {
		size.Width = math.Floor((size.Width - PanelGap) / 2)
	}
	return size
}
