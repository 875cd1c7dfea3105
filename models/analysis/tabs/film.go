package tabs

import (
	"context"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Swept returns the cell at up to so many values of a parameter of the fit in focus, and those values.
// They span what the Sweep tab shows.
func Swept(
	ctx context.Context, e *analysis.Evaluation, p models.Parameter, count int,
) (cells []notebook.Cell, values []any, err error) {
	if values = dimensionOf(e, e.Focus, p, tilesInRow).Values; p.Choices == nil {
		values = filledIn(p, values, count)
	}
	for _, value := range values {
		cell, _ := analysis.WithSettings(e.Cell, models.Params{p.Name: value})
		if kernel, isKernel := value.(string); isKernel {
			if cell, err = edit.WithKernel(ctx, e.Cell, e.Sets, kernel); err != nil {
				return nil, nil, err
			}
		}
		cells = append(cells, cell)
	}
	return cells, values, nil
}

// filledIn adds values between those of a sweep, so that a film lingers where those lie close.
func filledIn(p models.Parameter, marks []any, count int) (values []any) {
	for i := range count {
		place := float64(i*(len(marks)-1)) / float64(count-1)
		from, to := marks[int(place)].(float64), marks[int(math.Ceil(place))].(float64)
		_, share := math.Modf(place)
		value := from + share*(to-from)
		if p.Log && from > 0 && to > 0 {
			value = from * math.Pow(to/from, share)
		}
		switch {
		case p.Kind == "integer":
			value = math.Round(value)
		case share > 0 && math.Abs(to-from) > value/2:
			value = notation.Round(value, 2)
		case share > 0:
			value = notation.Round(value, 4)
		}
		values = append(values, min(max(value, p.Min), p.Max))
	}
	return slices.Compact(values)
}
