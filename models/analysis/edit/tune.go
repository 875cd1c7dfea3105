package edit

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/budget"
	"marginalia/models/dataset"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// Tuning chooses the settings that nobody has set, so that a new kernel or new points show the model working.

const (
	// Trials use at most so many points, folds and time.
	trialPoints = 150
	trialFolds  = 4
	trialTime   = 3 * time.Second
	// Another setting wins if its validation error is under clearGain of the usual one's, and less by leastGain.
	// Errors are shares: of points misclassified, or of y's variance.
	clearGain, leastGain = 0.7, 0.06
	// Settings whose error is this small need no better ones.
	goodEnough = 0.15
	// Powers of inputs beyond farInput, or within its inverse, need standardizing.
	farInput = 30.0
)

// The multiples of the usual γ that are tried, nearest first, and the factors by which the penalty is eased.
var (
	trialGammas   = []float64{1, 4, 1.0 / 8, 16}
	trialFreedoms = []float64{1, 10, 100}
)

// tune chooses the automatic settings of the cell, and of the fits with these indices; with none, of all.
func (d *Edited) tune(ctx context.Context, only ...int) error {
	e, err := d.unfitted()
	if err != nil {
		return err
	}
	if only == nil {
		d.tuneShared(e)
	}
	ctx, cancel := budget.WithTimeout(ctx, trialTime)
	defer cancel()
	// The fit in focus comes first, and chooses γ for those that share it.
	gammaFree := only == nil
	for after := range d.Cell.Fits {
		i := (d.Cell.Focus - 1 + after) % len(d.Cell.Fits)
		if only != nil && !slices.Contains(only, i) {
			continue
		}
		if e, err = d.unfitted(); err != nil {
			return err
		}
		d.suitKernel(e.Fits[i], gammaFree)
		for name, value := range e.Fits[i].Suggestions() {
			if d.Cell.Fits[i].Automatic(name) {
				d.Cell.Fits[i].Suggest(name, value)
			}
		}
		if e, err = d.unfitted(); err != nil {
			return err
		}
		better := tryAround(ctx, e, e.Fits[i], gammaFree)
		if _, used := e.Fits[i].Form.Parameter("gamma"); used {
			gammaFree = false
		}
		for name, value := range better {
			d.Cell.Holder(i, name).Suggest(name, value)
		}
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return nil
}

// suitKernel writes down what a fit's kernel would choose, such as a period, so that moving a point leaves it alone.
func (d *Edited) suitKernel(fit *analysis.Fit, gammaFree bool) {
	kernel := fit.Form.Kernel
	var xs, ys []float64
	for _, i := range fit.Sample.Used() {
		xs, ys = append(xs, fit.Sample.Points[i].X), append(ys, fit.Sample.Points[i].Y)
	}
	for _, p := range kernel.Parameters {
		switch holder := d.Cell.Holder(fit.Index, p.Name); {
		case !holder.Automatic(p.Name) || p.Default != nil || fit.Form.Spec.Kernels() == nil:
		case p.Name != "gamma":
			if kernel.Choose != nil && xs != nil {
				holder.Suggest(p.Name, kernel.Choose(p.Name, xs, ys))
			}
		case kernel.UsualGamma == 0:
		case gammaFree:
			holder.Suggest(p.Name, kernel.UsualGamma)
		case d.Cell.Owns(fit.Stored, "kernel"):
			d.Cell.Fits[fit.Index].Suggest(p.Name, kernel.UsualGamma)
		}
	}
}

func (d *Edited) tuneShared(e *analysis.Evaluation) {
	cell, v := &d.Cell, e.View
	takesPowers := slices.ContainsFunc(e.Fits, func(f *analysis.Fit) bool {
		return f.Form.Kernel.Powers || f.Form.Kernel.Indefinite
	})
	reach := max(-v.X[0], v.X[1], -v.Y[0], v.Y[1])
	switch {
	case !cell.Automatic("standardize") || !cell.Offers("standardize"):
	case takesPowers && !e.Classified:
		// High powers of a raw x outweigh any λ.
		cell.Suggest("standardize", true)
	case takesPowers && (reach > farInput || reach < 1/farInput) && !cell.Params.Bool("standardize"):
		cell.Suggest("standardize", true)
		d.Message = "These inputs are far from unit scale, so standardize is now on."
	case !e.Classified && e.Inputs() == 1:
		cell.Suggest("standardize", false)
	}
	// γ is in the units that are fitted.
	if cell.Automatic("gamma") {
		cell.Suggest("gamma", cell.UsualGamma(e.Data, cell.Params.Bool("standardize")))
	}
}

// tryAround cross-validates a curved fit near its usual settings, and returns any that do clearly better.
func tryAround(ctx context.Context, e *analysis.Evaluation, fit *analysis.Fit, gammaFree bool) (better models.Params) {
	if fit.Form.Kernel.Straight || fit.Hard() {
		return nil
	}
	free := func(name string) (models.Parameter, bool) {
		p, has := fit.Form.Parameter(name)
		return p, has && p.Log && p.Smoother != 0 && e.Cell.Offers(name) && e.Cell.Holder(fit.Index, name).Automatic(name)
	}
	gammas, freedoms := trialGammas[:1], trialFreedoms[:1]
	if _, ok := free("gamma"); ok && gammaFree {
		gammas = trialGammas
	}
	strength, ok := free(fit.Form.Spec.Strength)
	if ok {
		freedoms = trialFreedoms
	}
	if len(gammas)*len(freedoms) == 1 {
		return nil
	}
	trial, least := trialsOf(ctx, fit), math.Inf(1)
	for _, freedom := range freedoms {
		for _, factor := range gammas {
			changes := models.Params{}
			if factor != 1 {
				changes["gamma"] = notation.Round(factor*fit.Form.Params.Number("gamma"), 2)
			}
			if freedom != 1 {
				value := fit.Form.Params.Number(strength.Name) * math.Pow(freedom, -float64(strength.Smoother))
				changes[strength.Name] = min(max(notation.Round(value, 1), strength.Min), strength.Max)
			}
			if miss := trial(e.Vary(fit, changes).Form.Params); miss < clearGain*least && miss < least-leastGain {
				least, better = miss, changes
			}
			if least <= goodEnough {
				return better
			}
		}
	}
	return better
}

// trialsOf returns what scores settings on an even sample of a fit's points, without its outliers. The score is NaN
// where they cannot be scored.
func trialsOf(ctx context.Context, fit *analysis.Fit) func(models.Params) float64 {
	request, variance := models.Request{Model: fit.Request.Model}, 1.0
	held := study.HoldOut(fit.Sample.Points, 1-trialPoints/float64(len(fit.Sample.Points)), 0)
	var ys []float64
	for i, p := range fit.Sample.Points {
		if !held[i] && !p.Test && !p.Outlier {
			request.Points, ys = append(request.Points, p), append(ys, p.Y)
		}
	}
	if !fit.Sample.Classified {
		variance = stat.PopVariance(ys, nil)
	}
	return func(params models.Params) float64 {
		request.Params = params
		return analysis.OrNaN(analysis.ValidationError(ctx, request, trialFolds, 0)) / variance
	}
}

// Suited returns a request's parameters. For a tube, whose ε and C are in the units of y, it adds those that were not
// given, as the page would choose them.
func Suited(ctx context.Context, request models.Request) (models.Params, error) {
	spec, err := models.Lookup(request.Model)
	if err != nil || !spec.Has(models.OffersTube) || models.Suggest(request) == nil {
		return request.Params, nil // fitting says what is wrong
	}
	data, err := notebook.NewData("", dataset.Set{Points: request.Points})
	if err != nil {
		return nil, err
	}
	params := models.Params{}
	maps.Copy(params, request.Params)
	if params["gamma"] == nil {
		params["gamma"] = models.DefaultGamma(request.Model, request.Points, params.Bool("standardize"))
	}
	d := Edited{Data: notebook.Sets{"": data}, Cell: notebook.Cell{
		ID: "figure", Type: notebook.Regression, ExcludeOutliers: request.ExcludeOutliers, Focus: 1,
		Fits: []notebook.Fit{{Model: request.Model, Settings: notebook.Settings{Params: params}}},
	}}
	if err := d.tune(ctx, 0); err != nil {
		return nil, err
	}
	suited := request.Params
	for name, value := range d.Cell.Fits[0].Suggested {
		suited = suited.With(name, value)
	}
	return suited, nil
}
