package plots

import (
	"cmp"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// PaneColumns says how many panes stand in a row where there is room: all of up to four, and else half.
func PaneColumns(count int) int {
	if count <= 4 {
		return count
	}
	return (count + 1) / 2
}

func paneOf(e *analysis.Evaluation, fit *analysis.Fit) scene {
	s := scene{Evaluation: e, sample: fit.Sample, id: e.Cell.ID + "." + strconv.Itoa(fit.Index), inFocus: fit == e.Focus}
	if fit.OK() {
		s.fits, s.lead = []*analysis.Fit{fit}, fit
	}
	return s
}

func drawPane(surface canvas.Surface, area vg.Rectangle, s scene, fit *analysis.Fit) {
	var notes []chart.Mark
	if fit.Problem != nil && len(fit.Sample.Points) > 0 {
		notes = append(notes, note(fit.Problem.Message))
	}
	surface.Group(func() { s.draw(surface, area, notes...) }, "data-pane", strconv.Itoa(fit.Index+1))
}

// Pane returns one fit of a cell that shows them side by side, for a page that sets its name above it.
func Pane(e *analysis.Evaluation, fit *analysis.Fit, size Size) Figure {
	smallest, usual := Size{Width: 130, Height: 110}, Size{Width: 1100 / float64(PaneColumns(len(e.Fits))), Height: 320}
	size = Size{Width: cmp.Or(size.Width, usual.Width), Height: cmp.Or(size.Height, usual.Height)}
	return Figure{
		Name: "main", Size: size.atLeast(smallest), Title: fit.Label + ". " + mainTitle(e, fit.Sample), Caption: e.Brief(fit, true),
		draw: func(s canvas.Surface, area vg.Rectangle, _ bool) { drawPane(s, area, paneOf(e, fit), fit) },
	}
}

const headingHeight = 22

// inPanes makes one figure of all panes. Without a size, it takes one that suits their number.
func inPanes(figure Figure, e *analysis.Evaluation, size Size) Figure {
	const paneWidth, paneHeight = 380, 330
	grid := draw.Tiles{Cols: PaneColumns(len(e.Fits)), PadX: 6, PadY: 8}
	grid.Rows = (len(e.Fits) + grid.Cols - 1) / grid.Cols
	figure.Size = Size{
		Width:  cmp.Or(size.Width, float64(paneWidth*grid.Cols)),
		Height: cmp.Or(size.Height, float64(paneHeight*grid.Rows+keyHeight)),
	}.atLeast(Size{Width: float64(150 * grid.Cols), Height: float64(160 * grid.Rows)})
	figure.draw = func(surface canvas.Surface, area vg.Rectangle, alone bool) {
		key := overlaid(e)
		key.alone = alone
		below := draw.Canvas{Rectangle: drawKey(surface, area, key.key())}
		for i, fit := range e.Fits {
			s, tile := paneOf(e, fit), grid.At(below, i%grid.Cols, i/grid.Cols).Rectangle
			s.alone = alone
			const indent = 42
			heading(
				surface,
				vg.Point{X: tile.Min.X + indent, Y: tile.Max.Y},
				tile.Size().X-indent-14,
				fitLabels(e), i,
				e.Brief(fit, true),
				e.Brief(fit, false),
			)
			tile.Max.Y -= headingHeight
			drawPane(surface, tile, s, fit)
		}
	}
	return figure
}

func fitLabels(e *analysis.Evaluation) (labels []string) {
	for _, fit := range e.Fits {
		labels = append(labels, fit.Label)
	}
	return labels
}

// heading sets the i-th of some names below a corner, and at the right the first of the scores that there is room for.
func heading(s canvas.Surface, corner vg.Point, width vg.Length, names []string, i int, scores ...string) {
	bold := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Bold: true}
	small := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize - 1, Anchor: canvas.End}
	name := canvas.FitApart(names, bold, width)[i]
	corner.Y -= 16
	s.Text(name, corner, bold)
	for _, text := range scores {
		if canvas.Width(name, bold)+10+canvas.Width(text, small) <= width {
			s.Text(text, corner.Add(vg.Point{X: width}), small)
			return
		}
	}
}

// note says in the middle of a frame why it holds no fit.
func note(message string) chart.Mark {
	return func(f *chart.Frame) {
		style := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize - 1, Anchor: canvas.Middle, Halo: true}
		leading := style.Size + 3
		lines := canvas.Wrap(message, style, f.Size().X-12, max(1, int(math.Floor(float64(f.Size().Y/leading)))-1))
		at := f.Min.Add(f.Size().Scale(0.5)).Add(vg.Point{Y: leading * vg.Length(len(lines)-1) / 2})
		f.Group(func() {
			for _, line := range lines {
				f.Text(line, at, style)
				at.Y -= leading
			}
		}, "pointer-events", "none")
	}
}
