package tabs

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/study"
)

// Weights are those of the fit in focus by name, in fitted units: now, and along the range of its strength.
type Weights struct {
	Names []string
	Now   []float64
	// Formula is the whole fit in the data's units, where it has several inputs.
	Formula string
	// Rival is the first other fit that weighs the same features, or nil.
	Rival *analysis.Fit
	// Along is the strength. Path is empty if that is no number on a logarithmic scale.
	Along models.Parameter
	Path  []PathStep
	// Leaves holds, for a lasso, the λ from which each weight stays 0.
	Leaves []float64
}

// HasWeights reports whether the fit in focus has weights that can be written out, or may have once it fits.
// A classifier of two inputs states them beside its figure.
func HasWeights(e *analysis.Evaluation) bool {
	return e.Focus != nil && (e.Wide() || !e.Classified && (!e.Focus.OK() || len(e.Focus.Penalised()) > 0))
}

// NewWeights computes the Weights tab.
func NewWeights(ctx context.Context, e *analysis.Evaluation, _ SoFar[Weights]) (*Weights, error) {
	fit := e.Focus
	if e.Classified && !fit.Kernel().Straight {
		return nil, needsLinear("With a curved kernel no input has a weight of its own.")
	}
	if fit.Several() {
		return nil, fit.NeedsMachine("Weights")
	}
	w := &Weights{Names: fit.WeightNames(), Now: fit.Penalised(), Formula: fit.OnScales(fit.FormulaInFull())}
	if rivals := rivalsOf(e, fit); len(rivals) > 0 {
		w.Rival = rivals[0]
	}
	switch w.Along = fit.Strength(); {
	case fit.Has(models.OffersDiamond):
		return w, w.followKnots(ctx, fit)
	case w.Along.Log:
		return w, w.followRefits(ctx, e, fit)
	}
	return w, nil
}

// rivalsOf lists the other fits whose weights multiply the same features in the same units.
func rivalsOf(e *analysis.Evaluation, fit *analysis.Fit) []*analysis.Fit {
	return slices.DeleteFunc(e.Succeeded(), func(other *analysis.Fit) bool {
		alike := func(name string) bool { return other.Params.Bool(name) == fit.Params.Bool(name) }
		scaled := func(name string) bool { return other.Params[name] == fit.Params[name] }
		return other == fit || other.Sample != fit.Sample || !alike("standardize") || !alike("intercept") ||
			!slices.Equal(other.WeightNames(), fit.WeightNames()) ||
			fit.Kernel().Powers && (!scaled("gamma") || !scaled("coef0"))
	})
}

func (w *Weights) followRefits(ctx context.Context, e *analysis.Evaluation, fit *analysis.Fit) error {
	// Larger data gets a coarser path: the product of steps, points and weights stays near effort.
	const fewestSteps, mostSteps, effort = 10, 60, 400_000
	low, high := study.Range(fit.Request, w.Along.Name)
	steps := effort / (len(e.Points) * len(w.Now))
	if fit.Has(models.OffersTube) {
		steps /= 100 // a tube is fitted by search, which is that much slower
	}
	values := logSpaced(low, high, min(max(steps, fewestSteps), mostSteps))
	w.Path = make([]PathStep, len(values))
	err := onAllCores(len(values), func(k int) error {
		other, err := e.Refit(ctx, fit, models.Params{w.Along.Name: values[k]})
		if err == nil && !other.Provisional() {
			w.Path[k] = PathStep{Value: values[k], Weights: other.Penalised()}
		}
		return err
	})
	if err != nil {
		return err
	}
	w.Path = slices.DeleteFunc(w.Path, func(step PathStep) bool { return len(step.Weights) != len(w.Now) })
	if usual := fit.Suggestions().Number(w.Along.Name); usual > 0 && w.Along.Smoother > 0 && len(w.Path) > 0 {
		w.trim(usual, fit.Params.Number(w.Along.Name))
	}
	return nil
}

// trim drops the ends of a path where the weights dwarf, or vanish beside, those at the usual penalty.
// It keeps the fit's own value well inside.
func (w *Weights) trim(usual, own float64) {
	const dwarfs, vanishes, room = 8, 0.002, 3
	size := func(step PathStep) float64 { return floats.Norm(step.Weights, math.Inf(1)) }
	scale := size(w.Path[max(0, slices.IndexFunc(w.Path, func(step PathStep) bool { return step.Value >= usual }))])
	w.Path = slices.DeleteFunc(w.Path, func(step PathStep) bool {
		return step.Value < min(usual, own/room) && size(step) > dwarfs*scale ||
			step.Value > max(usual, own*room) && size(step) < vanishes*scale
	})
}

// followKnots takes the exact path, from a little before the first weight leaves to a little after the last.
func (w *Weights) followKnots(ctx context.Context, fit *analysis.Fit) error {
	const steps, before, after, widest = 120, 4, 2, 1e7
	knots, err := fit.Path(ctx)
	if err != nil || len(knots) == 0 || knots[0].Lambda == 0 {
		return err
	}
	w.Leaves = make([]float64, len(w.Now))
	for k := len(knots) - 1; k > 0; k-- {
		for j, weight := range knots[k].Weights {
			if weight != 0 {
				w.Leaves[j] = knots[k-1].Lambda
			}
		}
	}
	high, low := after*knots[0].Lambda, knots[0].Lambda/100
	for _, lambda := range w.Leaves {
		if lambda > 0 {
			low = max(min(low, lambda/before), high/widest)
		}
	}
	if own := fit.Params.Number(w.Along.Name); own > 0 {
		low, high = max(min(low, own), low/widest), min(max(high, own), high*widest)
	}
	values := lists.Make(steps+1, func(i int) float64 { return low * math.Pow(high/low, float64(i)/steps) })
	for _, knot := range knots {
		if knot.Lambda > low {
			values = append(values, knot.Lambda)
		}
	}
	slices.Sort(values)
	w.Path = lists.Map(values, func(value float64) PathStep { return PathStep{Value: value, Weights: knots.At(value)} })
	return nil
}
