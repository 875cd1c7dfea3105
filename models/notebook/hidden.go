package notebook

import "slices"

func isHidden(fit Fit) bool { return fit.Hidden }

// HidesFits reports whether any of the cell's fits is hidden.
func (c Cell) HidesFits() bool { return slices.ContainsFunc(c.Fits, isHidden) }

// Visible returns a checked cell without its hidden fits. [Cell.Position] still tells where each was.
func (c Cell) Visible() Cell {
	all, focused := c.Fits, c.Fits[c.Focus-1]
	c.Fits = []Fit{}
	for i, fit := range all {
		if fit.hiddenBefore = i - len(c.Fits); !fit.Hidden {
			c.Fits = append(c.Fits, fit)
		}
	}
	if c.Focus = c.Styled(focused.Style) + 1; c.Focus == 0 {
		// The figure keeps the points of the fit, and a hand-placed boundary its price.
		c.Data = c.DataOf(focused)
		for name, value := range focused.Params {
			c.Set(name, value)
		}
	}
	return c
}

// Position returns the index that fit i has in the notebook, where hidden fits count too.
func (c Cell) Position(i int) int { return i + c.Fits[i].hiddenBefore }

// focusOnVisible moves the focus off a hidden fit, unless all are hidden.
func (c *Cell) focusOnVisible() {
	visible := slices.IndexFunc(c.Fits, func(fit Fit) bool { return !fit.Hidden })
	if visible >= 0 && c.Fits[c.Focus-1].Hidden {
		c.Focus = visible + 1
	}
}
