package notebook

import (
	"context"
	"slices"

	"marginalia/models"
)

// WeightSpace is ridge as a budget on one or two weights, in fitted units.
// The squared error at w is Least + (w − Free)ᵀ Curvature (w − Free).
type WeightSpace struct {
	// Powers holds the power of x that each weight multiplies.
	Powers    []int
	Curvature [][]float64
	// Free is the solution without a penalty, and Least its squared error.
	Free  []float64
	Least float64
	// Ridge is the solution at the cell's λ, with its squared error and its ‖w‖².
	Ridge         []float64
	Error, Budget float64
	// Path runs from Free toward zero as λ grows.
	Path [][]float64
}

func (e *Evaluation) weightSpace(ctx context.Context) (*WeightSpace, error) {
	d, err := e.design(ctx, models.Ridge)
	if err != nil {
		return nil, err
	}
	// A feature that is constant over the points gets no weight.
	var varying []int
	for j := range d.W {
		if d.XtX[j][j] > 0 {
			varying = append(varying, j)
		}
	}
	if d.W == nil || len(varying) > 2 {
		return nil, &obstacle{
			"Weight space can be drawn for one weight or two: a line, or a polynomial of degree 2.",
			models.Params{"kernel": "poly", "degree": 2.0, "powers": true},
		}
	}
	distinct := map[float64]bool{}
	for _, i := range d.Rows {
		distinct[e.points[i].X] = true
	}
	if len(varying) == 0 || len(distinct) <= len(varying) {
		return nil, models.Errorf(models.CodeTooFewPoints, "These points do not settle the weights. Add points at other values of x.")
	}
	pick := func(values []float64) (picked []float64) {
		for _, j := range varying {
			picked = append(picked, values[j])
		}
		return picked
	}
	s := &WeightSpace{Ridge: pick(d.W), Error: d.Loss, Budget: d.NormSquared}
	trace := 0.0
	for _, j := range varying {
		s.Curvature, trace = append(s.Curvature, pick(d.XtX[j])), trace+d.XtX[j][j]
		if d.Model == models.Ridge {
			j++ // plain powers start at x, a kernel's features at 1
		}
		s.Powers = append(s.Powers, j)
	}
	lambdas := []float64{0}
	if len(varying) == 2 {
		lambdas = slices.Concat(lambdas, logSpaced(trace*1e-8, trace*100, 81))
	}
	for _, lambda := range lambdas {
		params := e.Cell.Params.With("lambda", min(lambda, cellParameters[Regression]["lambda"].Max))
		result, err := models.Fit(ctx, e.request(models.Ridge, params))
		if err != nil {
			return nil, err
		}
		weights, _ := result.FeatureWeights()
		s.Path = append(s.Path, pick(weights))
		if lambda == 0 {
			s.Free, s.Least = s.Path[0], result.Loss
		}
	}
	s.Path = append(s.Path, make([]float64, len(varying)))
	return s, nil
}
