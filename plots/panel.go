package plots

import (
	"encoding/json"
	"math"
	"strings"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/chart"
)

// grid gives the sizes of a panel's figures: across the whole panel, or half of it where two fit side by side.
type grid struct{ whole, half Size }

// panelGap matches the gap between figures in the page's style sheet.
const panelGap = 24

// Panel returns the figures of one tab, for a panel of the given width.
func Panel(p *notebook.Panel, width float64) []Figure {
	if p.Obstacle != "" {
		return nil
	}
	if width == 0 {
		width = 1100
	}
	g := grid{whole: Size{Width: width, Height: 340}.bounded()}
	if g.half = g.whole; g.whole.Width >= 700 {
		g.half.Width = math.Floor((g.whole.Width - panelGap) / 2)
		g.half.Height = min(g.half.Height, math.Round(0.72*g.half.Width))
	} else {
		g.whole.Height, g.half.Height = 300, 300
	}
	switch {
	case p.Worked != nil && p.Cell.Type == notebook.SVM:
		return []Figure{multipliers(p, g.half), hinge(p, g.half)}
	case p.Sweep != nil:
		return append([]Figure{tiles(p, g.whole)}, paths(p, g.half)...)
	case p.Weights != nil:
		return []Figure{weightSpace(p, g.whole)}
	case p.Kernel != nil && p.Cell.Type == notebook.SVM:
		return []Figure{gram(p, g.half), similarity(p, g.half), lift(p, g.half)}
	case p.Kernel != nil:
		return []Figure{gram(p, g.half), bumps(p, g.half)}
	case p.Descent != nil:
		return []Figure{descentStep(p, g.half), descentTrace(p, g.half)}
	case p.Scores != nil:
		return crossValidation(p, g.half)
	case p.Tab == notebook.TabTest:
		return testErrors(p, g.half)
	}
	return nil
}

// Pick returns the figure of that name among a tab's; the tab's own name stands for its first.
func Pick(p *notebook.Panel, name string, width float64) (Figure, error) {
	if p.Obstacle != "" {
		return Figure{}, models.Errorf("no_figure", "%s", p.Obstacle)
	}
	var names []string
	for _, figure := range Panel(p, width) {
		if figure.Name == name || name == p.Tab {
			return figure, nil
		}
		names = append(names, figure.Name)
	}
	if names == nil {
		return Figure{}, models.Errorf("no_figure", "The %s tab has no figure for this cell.", p.Tab)
	}
	return Figure{}, models.Errorf(models.CodeInvalid, "There is no figure %.40q. This tab has: %s.", name, strings.Join(names, ", "))
}

// sets returns the attributes with which a click sets the value at a path of the cell.
func sets(path string, value any) []string {
	change, _ := json.Marshal(map[string]any{path: value}) // a number or a name
	return []string{"data-set", string(change), "pointer-events", "all"}
}

// strengthAxis runs across λ or C.
func strengthAxis(cell notebook.Cell, low, high float64) chart.Axis {
	parameter, _ := cell.Parameter(cell.Strength())
	return chart.Axis{Range: [2]float64{math.Log10(low), math.Log10(high)}, Log: true, Label: parameter.Label}
}

// picksStrength lets a click on a chart adopt the λ or C under it.
func picksStrength(cell notebook.Cell) []string {
	return []string{"data-pick-x", "cell.params." + cell.Strength()}
}

// strengthNow marks the cell's own λ or C.
func strengthNow(cell notebook.Cell) chart.Mark {
	return chart.Post(math.Log10(cell.Params.Number(cell.Strength())), nowStyle, "now")
}

func each[T any](items []T, value func(T) float64) []float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}
