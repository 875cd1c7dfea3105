package tabs

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// notableCount is how many points the Residuals tab lists.
const notableCount = 5

// NotableCook is the Cook's distance from which a point is usually looked into.
const NotableCook = 0.5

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
	Fit    *analysis.Fit
	Points []Residual
	// Notable has the largest Cook's distances, or without them the largest residuals.
	Notable []Residual
	// Standardized says that the fit is plain least squares, and has residuals left to estimate the noise from.
	Standardized bool
	// Freedom is tr H, or 0 for a fit that has no leverage.
	Freedom float64
	// Normal residuals would lie along Centre + Spread × Quantile, the line through the quartiles.
	Centre, Spread float64
	// Masked holds points that move the fit a lot together, though none does alone. MaskedCook is their joint distance.
	Masked     []int
	MaskedCook float64
}

// NewDiagnosis computes the Residuals tab.
func NewDiagnosis(ctx context.Context, e *analysis.Evaluation, _ SoFar[Diagnosis]) (*Diagnosis, error) {
	fit := e.Focus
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
	if d.Standardized && d.Notable[0].Cook < NotableCook {
		return d, d.findMasked(ctx, noise)
	}
	return d, nil
}

// findMasked leaves out all the points that a robust fit misses by far. Their joint Cook's distance is
// ‖ŷ − ŷ without them‖² / (p s²).
func (d *Diagnosis) findMasked(ctx context.Context, noise float64) error {
	const mostPoints = 2000 // beyond that, two more fits would be too slow for a drag
	if len(d.Points) > mostPoints {
		return nil
	}
	without := &analysis.Fit{Request: d.Fit.Request}
	without.Request.Points = d.Fit.Result.Sample()
	far, err := models.SuggestOutliers(ctx, without.Request)
	if err != nil || len(far) < 2 {
		return ctx.Err()
	}
	for _, k := range far {
		without.Request.Points[k].Test = true
	}
	if err := without.Run(ctx); err != nil || !without.OK() {
		return err
	}
	for k, r := range d.Points {
		shift := (r.Fitted - without.Fitted[k]) / noise
		d.MaskedCook += shift * shift / d.Freedom
	}
	if d.MaskedCook > 2*NotableCook {
		d.Masked = lists.Map(far, func(k int) int { return d.Points[k].Index })
	}
	return nil
}

// Influence says what Cook's distances show, for a diagnosis that is Standardized.
func (d *Diagnosis) Influence() string {
	largest := d.Notable[0].Cook
	if !(largest < NotableCook) {
		return "A point beyond the red curves has a Cook’s distance D above 0.5 or 1: it moves the fit a lot."
	}
	alone := "Taken one at a time, the points have a Cook’s distance D of at most " + notation.Number(largest, 2) + "."
	if d.Masked == nil {
		return alone + " Several together can still move the fit."
	}
	group := cmp.Or(d.Fit.Sample.Data.PointNames(d.Masked), notation.Plural(len(d.Masked), "far point"))
	return fmt.Sprintf("%s But %s mask one another: together they have D = %s, and move the fit a lot.",
		alone, group, notation.Number(d.MaskedCook, 2))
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
