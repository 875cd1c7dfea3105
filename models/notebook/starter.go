package notebook

import (
	"context"

	"marginalia/models"
)

// Starter returns the notebook that a newcomer sees first.
func Starter(ctx context.Context) (*Notebook, error) {
	n := &Notebook{
		Format: Format, Version: Version, Title: "Lines and margins", Data: map[string]Data{},
		Cells: []Cell{{ID: "welcome", Type: Text, Text: "Click a plot to add a point, and drag any point to move it."}},
	}
	for _, start := range []struct {
		cellType, source string
		params           models.Params
	}{
		{Regression, "outliers", models.Params{"lambda": 60.0}},
		{SVM, "moons", models.Params{"kernel": "rbf", "c": 3.0}},
	} {
		cell := Cell{ID: start.cellType, Type: start.cellType, Data: start.source, Params: start.params}
		loaded, err := Edit{Action: "load", Name: start.source}.Apply(ctx, cell, Data{})
		if err != nil {
			return nil, err
		}
		n.Cells, n.Data[cell.Data] = append(n.Cells, loaded.Cell), loaded.Data
	}
	return n, nil
}
