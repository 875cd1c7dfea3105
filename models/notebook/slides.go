package notebook

// Slides groups the cells as they are shown: each figure with the words that stand beside it, and any other alone.
// static/js/core/slides.js does the same for a notebook that is being edited.
func (n *Notebook) Slides() (slides [][]Cell) {
	for start := 0; start < len(n.Cells); {
		end := start
		for end < len(n.Cells) && n.Cells[end].Beside && !n.Cells[end].HasFigure() {
			end++
		}
		if end == len(n.Cells) || !n.Cells[end].HasFigure() {
			end = start
		}
		slides, start = append(slides, n.Cells[start:end+1]), end+1
	}
	return slides
}

// checkKept allows a kept tab whose figure has gone, since one cell can be shared or taught without the others.
func (c Cell) checkKept() error {
	switch {
	case c.Type != KeptTab && c.Of != "":
		return invalid("Only a kept tab is of another cell.")
	case c.Type == KeptTab && (!identifier.MatchString(c.Of) || !identifier.MatchString(c.Tab) || c.Beside):
		return invalid("A kept tab names a figure in \"of\" and one of its tabs in \"tab\", and stands alone.")
	}
	return nil
}

// Showing returns a figure as a kept tab shows it: under that cell's id, with its tab open.
func (c Cell) Showing(kept Cell) Cell {
	c.ID, c.Tab = kept.ID, kept.Tab
	return c
}

// Followed returns the figure of a kept tab, as that shows it, if the notebook has the figure.
func (n *Notebook) Followed(kept Cell) (Cell, bool) {
	figure, err := n.Cell(kept.Of)
	return figure.Showing(kept), err == nil && figure.HasFigure()
}
