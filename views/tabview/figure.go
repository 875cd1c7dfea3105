package tabview

import (
	"context"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
)

const codeNoFigure = "no_figure"

// CellFigure returns a figure of a notebook's cell, for a file: its own where panel is "" or "main",
// or else that of a tab, such as "sweep" or "sweep/weights".
func CellFigure(ctx context.Context, n *notebook.Notebook, id, panel string, size plots.Size) (plots.Figure, error) {
	e, err := overlays.EvaluateFigure(ctx, n, id)
	if err != nil {
		return plots.Figure{}, err
	}
	return FigureOf(ctx, e, panel, size)
}

// FigureOf is CellFigure for a cell that has been evaluated.
func FigureOf(ctx context.Context, e *analysis.Evaluation, panel string, size plots.Size) (plots.Figure, error) {
	// The API names the lift as a figure of the Kernel tab.
	if panel == "kernel/lift" {
		figure, err := FigureOf(ctx, e, "lift", size)
		figure.Name = panel
		return figure, err
	}
	// The API's "pins" asks for the figure with all its fits.
	if panel == "" || panel == "main" || panel == "pins" {
		return plots.Main(e, size), nil
	}
	name, _, _ := strings.Cut(panel, "/")
	p, err := OpenForFile(ctx, e, name)
	if err != nil {
		return plots.Figure{}, err
	}
	return p.pick(panel, size.Width)
}

// OpenForFile is Open, but a tab that the fit in focus lacks is that of the first fit that has it.
func OpenForFile(ctx context.Context, e *analysis.Evaluation, name string) (_ *Panel, err error) {
	if t := tabNamed(name); !t.appliesTo(e) {
		at := slices.IndexFunc(e.Fits, func(f *analysis.Fit) bool { return slices.ContainsFunc(t.needs, f.Has) })
		if cell := e.Cell; at >= 0 {
			cell.Focus = at + 1
			if e, err = overlays.Evaluate(ctx, cell, e.Sets); err != nil {
				return nil, err
			}
		}
	}
	return Open(ctx, e, name, nil)
}

// pick returns the figure of that name; the tab's own name stands for its first.
func (p *Panel) pick(name string, width float64) (plots.Figure, error) {
	if p.tab.open == nil {
		return plots.Figure{}, models.Errorf(models.CodeInvalid, "%s", p.Obstacle.Message)
	}
	if p.Obstacle != nil {
		return plots.Figure{}, models.Errorf(codeNoFigure, "%s", p.Obstacle.Message)
	}
	var names []string
	for _, figure := range p.Figures(plots.TabSpace{Width: width, Static: true}) {
		if figure.Name == name || name == p.tab.name {
			return figure, nil
		}
		names = append(names, figure.Name)
	}
	if names == nil {
		return plots.Figure{}, models.Errorf(codeNoFigure, "The %s tab has no figure for this cell.", p.tab.name)
	}
	return plots.Figure{}, models.Errorf(models.CodeInvalid,
		"There is no figure %.40q. This tab has: %s.", name, strings.Join(names, ", "))
}
