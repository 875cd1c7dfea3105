package plots

const (
	// A figure is legible down to these sizes. In a smaller box it is drawn at them, and shown reduced.
	leastBoxWidth, leastBoxHeight = 200, 175
	// A tall figure has rows of its own, which can be pressed together only so far.
	tallFrom, mostPressed = 1.25 * panelHeight, 0.7
)

// OnSlide is the room for which a slide's figures are laid out, before each fills its box. It holds a row of six tiles.
var OnSlide = TabSpace{Width: 1060}

// Tall reports whether a figure of a tab needs more height than the others.
func (f Figure) Tall() bool { return f.Size.Height > tallFrom }

// Broad reports whether a figure has too many columns to stand beside the cell's own.
func (f Figure) Broad() bool { return f.LeastWidth > twoAbreast }

// Filling returns the figure in the shape of the box that a slide has left for it, or as it is if there is none.
func (f Figure) Filling(box Size) Figure {
	if box.Width < 1 || box.Height < 1 {
		return f
	}
	least := Size{Width: max(leastBoxWidth, f.LeastWidth), Height: leastBoxHeight}
	if f.LeastHeight > 0 {
		least.Height = max(least.Height, f.LeastHeight)
	} else if f.Tall() {
		least.Height = mostPressed * f.Size.Height
	}
	scale := max(1, least.Width/box.Width, least.Height/box.Height)
	f.Size = Size{Width: scale * box.Width, Height: scale * box.Height}.atLeast(least)
	return f
}
