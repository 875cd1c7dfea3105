package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"marginalia/models"
)

// notableCount is how many points the Residuals tab lists.
const notableCount = 5

// Residual is what the Residuals tab knows of one fitted point. What is undefined is NaN.
type Residual struct {
	Index         int
	Fitted, Value float64
	// Scaled is e / (s √(1 − h)) where the diagnosis is Standardized, and else Value.
	Scaled float64
	// Quantile is where a normal sample of this size would have the point of the same rank in Scaled.
	Quantile       float64
	Leverage, Cook float64
}

// Diagnosis holds the residuals of the fit in focus.
type Diagnosis struct {
	Fit    *Fit
	Points []Residual
	// Notable has the largest Cook's distances, or without them the largest residuals.
	Notable []Residual
	// Standardized says that the fit is plain least squares, and has residuals left to estimate the noise from.
	Standardized bool
	// Freedom is tr H, or 0 for a fit that has no leverage.
	Freedom float64
	// Normal residuals would lie along Centre + Spread × Quantile, the line through the quartiles.
	Centre, Spread float64
}

// Diagnose computes the Residuals tab.
func (e *Evaluation) Diagnose(context.Context, Progress) (*Diagnosis, error) {
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	influence := fit.Influence()
	d := &Diagnosis{Fit: fit, Freedom: influence.Freedom}
	var noise float64
	if fit.Has(models.OffersStandardErrors) {
		noise, _ = fit.Noise()
		d.Standardized = e.Tidy(noise) > 0
	}
	for _, i := range e.Used() {
		r := Residual{Index: i, Fitted: fit.Fitted[i], Quantile: math.NaN(), Leverage: math.NaN(), Cook: math.NaN()}
		r.Value = e.Tidy(e.Points[i].Y - r.Fitted)
		if r.Scaled = r.Value; influence.Leverage != nil {
			r.Leverage = influence.Leverage[i]
		}
		if d.Standardized && influence.Cooks[i] >= 0 {
			r.Scaled, r.Cook = r.Value/(noise*math.Sqrt(1-r.Leverage)), influence.Cooks[i]
		} else if d.Standardized {
			r.Scaled = math.NaN() // the curve must pass through it
		}
		d.Points = append(d.Points, r)
	}
	d.rank()
	d.pickNotable()
	return d, nil
}

// rank places the residuals as R's qqnorm and qqline do.
func (d *Diagnosis) rank() {
	var order []*Residual
	for i := range d.Points {
		if !math.IsNaN(d.Points[i].Scaled) {
			order = append(order, &d.Points[i])
		}
	}
	if order == nil {
		return
	}
	slices.SortStableFunc(order, func(a, b *Residual) int { return cmp.Compare(a.Scaled, b.Scaled) })
	const fewPoints = 10
	n, offset := float64(len(order)), 0.5
	if n <= fewPoints {
		offset = 3.0 / 8
	}
	sorted := make([]float64, len(order))
	for rank, r := range order {
		r.Quantile, sorted[rank] = distuv.UnitNormal.Quantile((float64(rank+1)-offset)/(n+1-2*offset)), r.Scaled
	}
	// gonum puts the k-th value at k/n, and R at (k − 1)/(n − 1).
	quantile := func(share float64) float64 { return stat.Quantile((1+share*(n-1))/n, stat.LinInterp, sorted, nil) }
	low, high := quantile(0.25), quantile(0.75)
	d.Centre, d.Spread = (low+high)/2, (high-low)/(2*distuv.UnitNormal.Quantile(0.75))
}

func (d *Diagnosis) pickNotable() {
	weight := func(r Residual) float64 {
		switch {
		case !d.Standardized:
			return math.Abs(r.Value)
		case math.IsNaN(r.Cook):
			return math.Inf(1) // a leverage of 1
		}
		return r.Cook
	}
	d.Notable = slices.SortedStableFunc(slices.Values(d.Points), func(a, b Residual) int {
		return cmp.Compare(weight(b), weight(a))
	})
	d.Notable = d.Notable[:min(notableCount, len(d.Notable))]
}

// AtCook returns the size of the standardized residual that has a given Cook's distance at a leverage.
func (d *Diagnosis) AtCook(distance, leverage float64) float64 {
	return math.Sqrt(distance * d.Freedom * (1 - leverage) / leverage)
}

// Pinned reports whether some point has no standardized residual, because the curve must pass through it.
func (d *Diagnosis) Pinned() bool {
	return slices.ContainsFunc(d.Points, func(r Residual) bool { return math.IsNaN(r.Scaled) })
}
