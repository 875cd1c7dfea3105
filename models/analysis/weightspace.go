package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/notation"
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
	// Unspent says that Budget is more than ‖w‖², since the free solution needs no more.
	Unspent bool
	// Path runs from Free toward zero as λ grows.
	Path [][]float64
}

// WeightSpace computes the Weight space tab.
func (e *Evaluation) WeightSpace(ctx context.Context, _ Progress) (*WeightSpace, error) {
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	d := newDesign(fit)
	// A feature that is constant over the points gets no weight.
	var varying []int
	for j := range d.W {
		if d.XtX[j][j] > 0 {
			varying = append(varying, j)
		}
	}
	if d.W == nil || len(varying) > 2 {
		return nil, &Obstacle{
			Message: "Weight space can be drawn for one weight or two: a line, or a polynomial of degree 2.",
			Remedy:  models.Params{"kernel": "poly", "degree": 2.0, "powers": true}, Offer: "Use plain powers to degree 2",
		}
	}
	distinct := map[float64]bool{}
	for _, i := range d.Rows {
		distinct[e.Points[i].X] = true
	}
	if len(varying) == 0 || len(distinct) <= len(varying) {
		return nil, models.Errorf(models.CodeTooFewPoints,
			"These points do not settle the weights. Add points at other values of x.")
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
		if !fit.Kernel().Powers {
			j++ // plain powers start at x, a kernel's features at 1
		}
		s.Powers = append(s.Powers, j)
	}
	lambdas := []float64{0}
	if len(varying) == 2 {
		lambdas = slices.Concat(lambdas, logSpaced(trace*1e-8, trace*100, 81))
	}
	for _, lambda := range lambdas {
		result, err := e.atPenalty(ctx, fit, lambda)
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
	if allowed := e.Cell.Study.Budget; allowed > s.Budget && unpenalised(fit) {
		s.Budget, s.Unspent = allowed, true
	}
	return s, nil
}

// Generous returns a budget that is clearly more than the free solution needs.
func (s *WeightSpace) Generous() float64 {
	const surplus, least = 1.5, 1e-100
	return notation.Round(surplus*max(floats.Dot(s.Free, s.Free), least), 2)
}

func unpenalised(fit *Fit) bool {
	strength, _ := fit.Form.Parameter(fit.Form.Spec.Strength)
	return fit.Form.Params.Number(strength.Name) == strength.Min
}

// atPenalty fits again at another λ, or at the nearest that the model takes.
func (e *Evaluation) atPenalty(ctx context.Context, fit *Fit, lambda float64) (*models.Result, error) {
	return models.Fit(ctx, e.varied(fit, models.Params{fit.Form.Spec.Strength: lambda}).Request)
}

// spendBudget finds the λ at which ‖w‖² = t, by bisection: ‖w‖² falls as λ rises.
func (d *Edited) spendBudget(ctx context.Context, edit Edit) error {
	e, err := d.unfitted()
	if err != nil {
		return err
	}
	if !e.Focus.Has(models.OffersBudget) {
		return invalid("The fit in focus has no budget.")
	}
	const leastPenalty, precision = 1e-8, 1e-6
	t, stored := edit.number(), &d.Cell.Fits[e.Focus.Index]
	strength, _ := e.Focus.Form.Parameter(e.Focus.Form.Spec.Strength)
	free, err := e.atPenalty(ctx, e.Focus, 0)
	if err != nil || t >= free.NormSquared {
		stored.Set(strength.Name, 0.0)
		d.Cell.Study.Budget = t
		return err
	}
	low, high := leastPenalty, strength.Max
	for high/low > 1+precision {
		middle := math.Sqrt(low * high)
		result, err := e.atPenalty(ctx, e.Focus, middle)
		if err != nil {
			return err
		}
		if result.NormSquared > t {
			low = middle
		} else {
			high = middle
		}
	}
	stored.Set(strength.Name, notation.Round(high, 5))
	d.Cell.Study.Budget = 0
	return nil
}
