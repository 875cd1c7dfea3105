package plots

import (
	"cmp"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// PaneColumns says how many panes stand in a row where there is room: all of up to four, and else half.
func PaneColumns(count int) int {
	if count <= 4 {
		return count
	}
	return (count + 1) / 2
}

func drawPane(surface canvas.Surface, area vg.Rectangle, e *analysis.Evaluation, fit *analysis.Fit, forFile bool) {
	var notes []chart.Mark
	if fit.Problem != nil && len(fit.Sample.Points) > 0 {
		notes = append(notes, mark.Note(fit.Problem.Message))
	}
	surface.Group(func() { paneOf(e, fit, forFile).draw(surface, area, notes...) }, "data-pane",
		strconv.Itoa(fit.Index+1))
}

// Pane returns one fit of a cell that shows them side by side, for a page that sets its name above it.
func Pane(e *analysis.Evaluation, fit *analysis.Fit, size Size) Figure {
	smallest, usual := Size{Width: 130, Height: 110}, Size{Width: 1100 / float64(PaneColumns(len(e.Fits))), Height: 320}
	size = Size{Width: cmp.Or(size.Width, usual.Width), Height: cmp.Or(size.Height, usual.Height)}
	return Figure{
		Name: "main", Size: size.atLeast(smallest), Title: fit.Label + ". " + mainTitle(e, fit.Sample),
		Caption: e.ScoreLine(fit, true),
		Draw:    func(s canvas.Surface, area vg.Rectangle, _ bool) { drawPane(s, area, e, fit, false) },
	}
}

// inPanes makes one figure of all panes. Without a size, it takes one that suits their number.
func inPanes(figure Figure, e *analysis.Evaluation, size Size) Figure {
	const paneWidth, paneHeight, narrowest, lowest = 380, 330, 150, 160
	grid := canvas.Tiles{Cols: PaneColumns(len(e.Fits)), PadX: 6, PadY: 8}
	if size.Width > 0 {
		grid.Cols = min(grid.Cols, max(2, int(size.Width/narrowest)))
	}
	grid.Rows = (len(e.Fits) + grid.Cols - 1) / grid.Cols
	grid.Cols = (len(e.Fits) + grid.Rows - 1) / grid.Rows
	figure.Size = Size{
		Width:  cmp.Or(size.Width, float64(paneWidth*grid.Cols)),
		Height: cmp.Or(size.Height, float64(paneHeight*grid.Rows+mark.KeyHeight)),
	}.atLeast(Size{Width: float64(narrowest * grid.Cols), Height: float64(lowest * grid.Rows)})
	figure.LeastHeight = float64(lowest * grid.Rows)
	figure.Draw = func(surface canvas.Surface, area vg.Rectangle, forFile bool) {
		below := mark.DrawKey(surface, area, overlaid(e, forFile).key())
		for i, fit := range e.Fits {
			tile := grid.At(below, i)
			const indent = 42
			corner, width := vg.Point{X: tile.Min.X + indent, Y: tile.Max.Y}, tile.Size().X-indent-14
			mark.Heading(surface, corner, width, fitLabels(e), i, e.ScoreLine(fit, true), e.ScoreLine(fit, false))
			tile.Max.Y -= mark.HeadingHeight
			drawPane(surface, tile, e, fit, forFile)
		}
	}
	return figure
}

func fitLabels(e *analysis.Evaluation) (labels []string) {
	return lists.Map(e.Fits, func(fit *analysis.Fit) string { return fit.Label })
}

// KeyEntry is one entry of a key that a page sets beside the panes.
type KeyEntry struct {
	// Icon is an SVG element.
	Icon []byte
	Text string
}

// Key explains the marks that all of a cell's panes share.
func Key(e *analysis.Evaluation) (key []KeyEntry) {
	const size = 18
	for _, entry := range overlaid(e, true).key() {
		icon := canvas.Icon(size, size, func(s canvas.Surface) { entry.Draw(s, vg.Point{X: size / 2, Y: size / 2}) })
		key = append(key, KeyEntry{icon, entry.Text + entry.Sign})
	}
	return key
}
