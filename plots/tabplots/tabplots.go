// Package tabplots draws the figures of the tabs, from the numbers of package tabs.
package tabplots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/space"
)

func single(name, title, caption string, size plots.Size, c chart.Chart) plots.Figure {
	return plots.Figure{
		Name: name, Title: title, Caption: caption, Size: size,
		Draw: func(s canvas.Surface, area vg.Rectangle, _ bool) { c.Draw(s, area) },
	}
}

// turnable is a tab's figure of one box, which starts at the box's Turn and can be turned in the page.
func turnable(e *analysis.Evaluation, name, title, caption string, size plots.Size, box space.Box) plots.Figure {
	box.Turn, box.Focusable = fitted.Turn(e, box.Turn), true
	return plots.Figure{
		Name: name, Title: title, Caption: caption, Size: size, Interactive: true,
		Draw: func(s canvas.Surface, area vg.Rectangle, forFile bool) {
			drawn := box
			if !forFile {
				drawn.ID = e.Cell.ID + "." + name
			}
			drawn.Draw(s, area)
		},
	}
}

func errorName(e *analysis.Evaluation, ofRegression string) string {
	if e.Classified {
		return "share misclassified"
	}
	return ofRegression
}
