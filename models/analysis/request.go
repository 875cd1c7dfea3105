package analysis

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

// EvaluateRequest fits an API request as a cell would, with that fit in focus. Any other regression comes with OLS,
// for comparison. The names, if any, label the axes.
func EvaluateRequest(ctx context.Context, request models.Request, names dataset.Set) (*Evaluation, error) {
	ctx, cancel := budget.WithTimeout(ctx, TimeBudget)
	defer cancel()
	result, err := models.Fit(ctx, request)
	if err != nil {
		return nil, err
	}
	// A left-out point may be of none of the classes; it cannot be drawn as one.
	names.Points = slices.Clone(request.Points)
	for i, p := range names.Points {
		if !slices.Contains(result.Classes, p.Class) {
			names.Points[i].Class = ""
		}
	}
	data, err := notebook.NewData("", names)
	if err != nil {
		return nil, err
	}
	e, err := Unfitted(cellFor(request, result), notebook.Sets{"": data})
	if err != nil {
		return nil, err
	}
	// The cell may have shortened a class's name, which the result has in full.
	e.Points = request.Points
	for i, p := range names.Points {
		if p.Class != "" {
			e.Data.Classes[data.Points[i].Class] = p.Class
		}
	}
	e.Focus.Request, e.Focus.Result = request, result
	for _, fit := range e.Fits[:e.Focus.Index] {
		if err := fit.Run(ctx); err != nil {
			return nil, err
		}
	}
	return e, e.addGhost(ctx)
}

// Caution says that a request predicts far outside the points that it fitted, if it does. names gives the labels.
func Caution(request models.Request, result *models.Result, names dataset.Set) (string, error) {
	names.Points = request.Points
	data, err := notebook.NewData("", names)
	if err != nil {
		return "", err
	}
	return newSample(cellFor(request, result), "", data).Extrapolation(request.Predict...), nil
}

func cellFor(request models.Request, result *models.Result) notebook.Cell {
	cell := notebook.Cell{ID: "figure", Type: notebook.Regression, ExcludeOutliers: request.ExcludeOutliers}
	cell.Params = models.Params{"gamma": 1.0} // no fit reads it, and it spares choosing one
	asked := notebook.Fit{Model: request.Model, Settings: notebook.Settings{Params: result.Params}}
	if result.Spec().Task == models.Classification {
		cell.Type = notebook.SVM
	} else if request.Model != models.OLS {
		plain := notebook.Fit{Model: models.OLS}
		for _, p := range models.Parameters(models.OLS, "") {
			plain.Set(p.Name, result.Params[p.Name])
		}
		cell.Fits = append(cell.Fits, plain)
	}
	cell.Fits = append(cell.Fits, asked)
	cell.Focus = len(cell.Fits)
	return cell
}
