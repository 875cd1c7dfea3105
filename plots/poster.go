package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/mark"
)

// Poster returns all that a cell's figure shows, panes too, without its axes: a small picture that stands for it.
func Poster(e *analysis.Evaluation, size Size) Figure {
	bare := func(surface canvas.Surface, area vg.Rectangle, p pane) {
		if p.e.InThreeD() {
			p.draw(surface, area)
			return
		}
		c := p.chart()
		c.Bare = true
		c.Draw(surface, area)
	}
	figure := Figure{Name: "thumbnail", Title: mainTitle(e, e.Sample), Size: size.bounded()}
	figure.Draw = func(surface canvas.Surface, area vg.Rectangle, _ bool) {
		if !e.SideBySide() {
			bare(surface, area, overlaid(e, false))
			return
		}
		grid := canvas.Tiles{Cols: PaneColumns(len(e.Fits)), PadX: 8, PadY: 2}
		if grid.Cols == 4 {
			grid.Cols = 2
		}
		grid.Rows = (len(e.Fits) + grid.Cols - 1) / grid.Cols
		for i, fit := range e.Fits {
			tile := grid.At(area, i)
			mark.Heading(surface, vg.Point{X: tile.Min.X + 4, Y: tile.Max.Y}, tile.Size().X-8, fitLabels(e), i)
			tile.Max.Y -= mark.HeadingHeight
			bare(surface, tile, paneOf(e, fit, false))
		}
	}
	return figure
}
