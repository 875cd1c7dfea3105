package tabplots

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Pairs returns a grid of the pairs of inputs that part the classes best. A click shows one on the cell's figure.
func Pairs(e *analysis.Evaluation, p *tabs.Pairs, within plots.TabSpace) []plots.Figure {
	const roomForThree, tileHeight = 560, 190
	size, grid := within.Whole(), canvas.Tiles{Cols: 2, PadX: 10, PadY: 10, PadLeft: 2, PadRight: 2, PadTop: 2, PadBottom: 2}
	if size.Width >= roomForThree {
		grid.Cols = 3
	}
	grid.Rows = (len(p.Best) + grid.Cols - 1) / grid.Cols
	size.Height = float64(tileHeight * grid.Rows)
	figure := plots.Figure{
		Name: "pairs/best", Title: fmt.Sprintf("The best %d of %d pairs", len(p.Best), p.Of), Size: size, Wide: true,
		Caption: "Each score is what a quick rule gets right from those two inputs alone: " +
			"it gives each class a normal distribution of its own.",
		Interactive: !within.Static,
	}
	if !within.Static {
		figure.Caption += " Click a pair to show it on the figure."
	}
	figure.Draw = func(s canvas.Surface, area vg.Rectangle, _ bool) {
		for i, pair := range p.Best {
			box := grid.At(area, i)
			c := pairChart(e, pair)
			if c.Draw(s, box); within.Static {
				continue
			}
			current := pair.Pair == e.Cell.Pair
			shows := mark.Sets(map[string]any{"cell.pair": pair.Pair, "cell.study.probe": nil})
			s.Shape(box.Path(), outlineIf(current), append(shows, "role", "button", "tabindex", "0",
				"aria-current", fmt.Sprint(current), "aria-label", "Show "+c.Y.Label+" against "+c.X.Label)...)
		}
	}
	return []plots.Figure{figure}
}

func pairChart(e *analysis.Evaluation, pair study.RankedPair) chart.Chart {
	dots := make([]mark.Dot, len(e.Points))
	for i, p := range e.Data.Points {
		dots[i].Glyph = fitted.Glyph(e.Sample, i)
		dots[i].X, dots[i].Y = notebook.View{Pair: pair.Pair}.PlaceOf(p)
	}
	axis := func(j int, of func(mark.Dot) float64) chart.Axis {
		return chart.Axis{Range: chart.Around(lists.Map(dots, of)...), Label: e.Data.CoordinateName(j), Ticks: []chart.Tick{}}
	}
	return chart.Chart{
		X: axis(pair.Pair[0], func(d mark.Dot) float64 { return d.X }),
		Y: axis(pair.Pair[1], func(d mark.Dot) float64 { return d.Y }),
		Marks: []chart.Mark{mark.Merged(dots), func(f *chart.Frame) {
			f.Shape(f.Path(), canvas.Stroke(canvas.Grid, 1))
			f.Badge(fmt.Sprintf("%.0f%%", math.Floor(100*pair.Right)))
		}},
	}
}
