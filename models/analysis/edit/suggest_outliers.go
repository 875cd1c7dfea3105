package edit

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	data, fresh := e.Data, []int{}
	data.Points = slices.Clone(data.Points)
	for _, i := range suggested {
		if !data.Points[i].Outlier {
			data.Points[i].Outlier = true
			fresh = append(fresh, i)
		}
	}
	d.Data[d.Key()] = data
	d.Message = fmt.Sprintf("Marked %s that a robust fit misses by far.", notation.Plural(len(fresh), "point"))
	if names := data.PointNames(fresh); data.Named() && names != "" {
		d.Message = strings.TrimSuffix(d.Message, ".") + ": " + names + "."
	}
	if len(fresh) == 0 {
		d.Message = "No unmarked point lies far from a robust fit."
	}
	return nil
}
