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

// over is an axis that holds some values, with a little room.
func over(label string, values ...float64) chart.Axis {
	return chart.Axis{Range: chart.Around(values...), Label: label}
}

// fromZero is the range of what cannot be negative, with a little room above the values.
func fromZero(values ...float64) [2]float64 {
	return [2]float64{0, chart.Around(append(values, 0)...)[1]}
}

// stripe shades the frame's whole height between two places.
func stripe(from, to float64, style canvas.Style) chart.Mark {
	return func(f *chart.Frame) {
		f.Shape(f.Box(nil, f.At(from, f.YAxis.Range[0]), f.At(to, f.YAxis.Range[1])), style)
	}
}

// partialIf marks the chart of a study that is not whole, since in a file or on a slide it stands without the notice.
func partialIf(partial bool) chart.Mark {
	return func(f *chart.Frame) {
		if partial {
			f.LooseBadge("partial")
		}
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
