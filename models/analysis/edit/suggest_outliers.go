package edit

import (
	"context"
	"fmt"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
)

func (d *Edited) suggestOutliers(ctx context.Context, _ Edit) error {
	e, err := d.unfitted()
	if err != nil {
		return err
	}
	fit, err := e.Need()
	if err != nil {
		return err
	}
	suggested, err := models.SuggestOutliers(ctx, fit.Request)
	if err != nil {
		return err
	}
	data, fresh := e.Data, 0
	data.Points = slices.Clone(data.Points)
	for _, i := range suggested {
		if !data.Points[i].Outlier {
			data.Points[i].Outlier = true
			fresh++
		}
	}
	d.Data[d.Key()] = data
	d.Message = fmt.Sprintf("Marked %s that a robust fit misses by far.", notation.Plural(fresh, "point"))
	if fresh == 0 {
		d.Message = "No unmarked point lies far from a robust fit."
	}
	return nil
}
