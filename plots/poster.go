package plots

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
)

// Poster returns all that a cell's figure shows, panes too, without its axes: a small picture that stands for it.
func Poster(e *analysis.Evaluation, size Size) Figure {
	bare := func(surface canvas.Surface, area vg.Rectangle, s scene) {
		if s.InThreeD() {
			s.draw(surface, area)
			return
		}
		c := s.chart()
		c.Bare = true
		c.Draw(surface, area)
	}
	figure := Figure{Name: "thumbnail", Title: mainTitle(e, e.Sample), Size: size.bounded()}
	figure.draw = func(surface canvas.Surface, area vg.Rectangle, _ bool) {
		if !e.SideBySide() {
			bare(surface, area, overlaid(e))
			return
		}
		grid := draw.Tiles{Cols: PaneColumns(len(e.Fits)), PadX: 8, PadY: 2}
		if grid.Cols == 4 {
			grid.Cols = 2
		}
		grid.Rows = (len(e.Fits) + grid.Cols - 1) / grid.Cols
		for i, fit := range e.Fits {
			tile := grid.At(draw.Canvas{Rectangle: area}, i%grid.Cols, i/grid.Cols).Rectangle
			heading(surface, vg.Point{X: tile.Min.X + 4, Y: tile.Max.Y}, tile.Size().X-8, fitLabels(e), i)
			tile.Max.Y -= headingHeight
			bare(surface, tile, paneOf(e, fit))
		}
	}
	return figure
}
