package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/space"
)

// turnOf returns the angles that a cell keeps, or until it has been turned the figure's usual ones.
func turnOf(e *analysis.Evaluation, usual space.Turn) space.Turn {
	if e.Cell.Turn == nil {
		return usual
	}
	return space.Turn(*e.Cell.Turn)
}

// turnable is a tab's figure of one box, which starts at the box's Turn and can be turned in the page.
func turnable(e *analysis.Evaluation, name, title, caption string, size Size, box space.Box) Figure {
	box.Turn, box.Focusable = turnOf(e, box.Turn), true
	return Figure{
		Name: name, Title: title, Caption: caption, Size: size, Interactive: true,
		draw: func(s canvas.Surface, area vg.Rectangle, alone bool) {
			drawn := box
			if !alone {
				drawn.ID = e.Cell.ID + "." + name
			}
			drawn.Draw(s, area)
		},
	}
}
