package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/lists"
)

// timeBudget bounds a study of many fits.
const timeBudget = 10 * time.Second

// Codes of a study's warnings.
const (
	WarnFoldsLowered  = "folds_lowered"
	WarnNotConverged  = "not_converged"
	WarnValuesDropped = "values_dropped"
	WarnBestAtEdge    = "best_at_edge"
	WarnPartial       = "partial"
)

func warning(code, format string, args ...any) models.Warning {
	return models.Warning{Code: code, Message: fmt.Sprintf(format, args...)}
}

// UnderWay is said of what a study has while it goes on.
const UnderWay = "This is partial: more fits are under way."

func underWay() []models.Warning { return []models.Warning{warning(WarnPartial, UnderWay)} }

// partial says that time ran out, and what that leaves.
func partial(format string, args ...any) models.Warning {
	return warning(WarnPartial, "This is partial: time ran out, so "+format+".", args...)
}

// Curve is an error at each value tried: its mean over the folds, and its standard deviation
// (dividing by k). The error is the mean squared error, or for a classifier the share misclassified.
type Curve struct {
	Mean   []float64 `json:"mean"`
	Spread []float64 `json:"spread"`
}

// Scores is the outcome of a cross-validation.
type Scores struct {
	// Parameter is what Values are values of.
	Parameter string `json:"parameter"`
	Folds     int    `json:"folds"`
	// Fold is each input point's fold, from 0, or −1 for a point that the request leaves out.
	Fold []int `json:"fold"`
	// Values and Gammas are those asked for, but for any at which some fold cannot be fitted.
	Values []float64 `json:"values"`
	Gammas []float64 `json:"gammas,omitempty"`
	// Training and Validation are at the request's own γ, or else at each fold's automatic one.
	Training   Curve `json:"training"`
	Validation Curve `json:"validation"`
	// Grid[i][j] is the mean validation error at Gammas[i] and Values[j].
	Grid [][]float64 `json:"grid,omitempty"`
	// Best is the request's parameters with the value that does best in Validation, and BestInGrid
	// with the best value and γ of Grid. A tie goes to the lower validation loss, then to the smoother fit.
	Best       models.Params    `json:"best"`
	BestInGrid models.Params    `json:"best_in_grid,omitempty"`
	Warnings   []models.Warning `json:"warnings"`
}

// CrossValidate runs seeded k-fold cross-validation, stratified for a classifier. Each fit sees only its
// training folds, so scaling and an automatic γ or δ come from those alone. It calls progress, unless
// nil, after each fit. Once 10 s or ctx's deadline have passed it returns what it has, with the warning
// partial. The error is ctx's if that is cancelled, and otherwise a *models.Error.
func CrossValidate(ctx context.Context, cv CrossValidation, progress func(done, total int)) (*Scores, error) {
	varied, err := cv.resolve()
	if err != nil {
		return nil, err
	}
	ctx, cancel := budget.WithTimeout(ctx, timeBudget)
	defer cancel()
	run := &validation{CrossValidation: cv, varied: varied, progress: progress}
	run.scores = &Scores{Parameter: varied.Name, Warnings: []models.Warning{}}

	err = run.split()
	if err == nil {
		err = run.score(ctx)
	}
	switch {
	case err == nil:
		return run.scores, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, models.Errorf(models.CodeOutOfReach,
			"Cross-validation ran out of time after %d of %d fits. Use fewer folds, values or points.",
			run.done, run.fits())
	}
	return nil, cmp.Or(ctx.Err(), err)
}

// validation is a cross-validation under way.
type validation struct {
	CrossValidation
	varied   models.Parameter
	progress func(done, total int)
	scores   *Scores

	folding
	done, unconverged int
}

func (v *validation) split() error {
	if err := models.Check(v.Request); err != nil {
		return err
	}
	d, err := newDealer(v.Request, v.Folds)
	if err != nil {
		return err
	}
	v.Folds, v.folding = d.k, d.deal(v.Seed)
	v.scores.Folds, v.scores.Fold, v.scores.Warnings = d.k, d.foldOfEach(v.folding), d.warnings
	return nil
}

func (v *validation) score(ctx context.Context) error {
	s := v.scores
	var trials []trial
	var dropped omissions
	tried, err := v.try(ctx, v.Params, v.Values, v.show)
	late := errors.Is(err, context.DeadlineExceeded)
	if late {
		tried, err = v.keepFarthest(tried)
	}
	if err != nil {
		return err
	}
	for _, t := range tried {
		value := t.params.Number(v.varied.Name)
		if t.failure != nil {
			if !dropped.add(value, t.failure) {
				return within("With "+setting(v.varied, value), t.failure)
			}
			continue
		}
		trials = append(trials, t)
		s.add(t)
	}
	if trials == nil {
		return within("With "+setting(v.varied, v.Values[0]), dropped.cause)
	}
	s.Warnings = dropped.report(s.Warnings, v.varied)
	s.Best = bestOf(trials, v.varied)
	v.warnAtEdge("The best", v.varied, s.Best, s.Values)

	if !late {
		if err := v.scoreGrid(ctx); err != nil {
			return err
		}
	}
	if v.unconverged > 0 {
		v.warn(WarnNotConverged, "%d of the %d fits stopped short of the optimum, so their errors are approximate.",
			v.unconverged, v.done)
	}
	return nil
}

// show passes on the values that have all their folds, once they make a curve.
func (v *validation) show(trials []trial) {
	trials = slices.DeleteFunc(trials, func(t trial) bool { return len(t.unseen) < v.Folds })
	if len(trials) < 2 {
		return
	}
	s := &Scores{Parameter: v.varied.Name, Folds: v.Folds, Fold: v.scores.Fold, Best: bestOf(trials, v.varied)}
	for _, t := range trials {
		s.add(t)
	}
	s.Warnings = underWay()
	v.SoFar(s)
}

func (s *Scores) add(t trial) {
	s.Values = append(s.Values, t.params.Number(s.Parameter))
	s.Training.add(t.training)
	s.Validation.add(t.unseen)
}

// keepFarthest keeps the trials that have the most folds, so that their errors can be compared, and says so.
func (v *validation) keepFarthest(tried []trial) ([]trial, error) {
	var most, scored int
	for _, t := range tried {
		switch folds := len(t.unseen); {
		case t.failure != nil:
		case folds > most:
			most, scored = folds, 1
		case folds == most:
			scored++
		}
	}
	if most == 0 {
		return nil, context.DeadlineExceeded
	}
	left := partial("it has %d of the %d values, each on %d of the %d folds", scored, len(v.Values), most, v.Folds)
	if most == v.Folds {
		left = partial("it has %d of the %d values", scored, len(v.Values))
	} else if scored == len(v.Values) {
		left = partial("each value has %d of the %d folds", most, v.Folds)
	}
	v.scores.Warnings = append(v.scores.Warnings, left)
	return slices.DeleteFunc(tried, func(t trial) bool { return t.failure == nil && len(t.unseen) < most }), nil
}

// scoreGrid tries every γ with every value that has a score.
func (v *validation) scoreGrid(ctx context.Context) error {
	s := v.scores
	second, _ := variedParameter(v.Request, gamma)
	var trials []trial
	var dropped omissions
	for _, value := range v.Gammas {
		finished := v.done + v.Folds*len(v.Values)
		row, err := v.try(ctx, v.Params.With(gamma, value), s.Values, nil)
		if errors.Is(err, context.DeadlineExceeded) {
			s.Warnings = append(s.Warnings, partial("the grid has %d of the %d values of γ", len(s.Gammas), len(v.Gammas)))
			break
		}
		for _, t := range row {
			err = cmp.Or(err, t.failure)
		}
		if err != nil && !dropped.add(value, err) {
			return within("With "+setting(second, value), err)
		}
		if v.advance(finished); err != nil {
			continue
		}
		var errs Curve
		for _, t := range row {
			errs.add(t.unseen)
		}
		trials, s.Gammas, s.Grid = append(trials, row...), append(s.Gammas, value), append(s.Grid, errs.Mean)
	}
	s.Warnings = dropped.report(s.Warnings, second)
	if trials != nil {
		s.BestInGrid = bestOf(trials, second, v.varied)
		saidOfCurve := s.BestInGrid.Number(s.Parameter) == s.Best.Number(s.Parameter)
		if !v.warnAtEdge("On the grid, the best", second, s.BestInGrid, s.Gammas) && !saidOfCurve {
			v.warnAtEdge("On the grid, the best", v.varied, s.BestInGrid, s.Values)
		}
	}
	return nil
}

// try scores params with each of some values of the parameter that varies.
func (v *validation) try(
	ctx context.Context, params models.Params, values []float64, show func([]trial),
) ([]trial, error) {
	settings := lists.Map(values, func(value float64) models.Params { return params.With(v.varied.Name, value) })
	trials, err := v.scoreSettings(ctx, v.Model, settings, func(soFar func() []trial) {
		if show != nil && v.SoFar != nil && (v.done+1)%v.Folds == 0 {
			show(soFar())
		}
		v.advance(v.done + 1)
	})
	for _, t := range trials {
		v.unconverged += t.unconverged
	}
	return trials, err
}

// advance counts fits as done, whether they were made or passed over.
func (v *validation) advance(done int) {
	if done > v.done && v.progress != nil {
		v.progress(done, v.fits())
	}
	v.done = done
}

func (v *validation) warn(code, format string, args ...any) {
	v.scores.Warnings = append(v.scores.Warnings, warning(code, format, args...))
}

// warnAtEdge adds any warning of atEdge, and reports that it did.
func (v *validation) warnAtEdge(subject string, p models.Parameter, best models.Params, tried []float64) bool {
	found := atEdge(subject, p, best.Number(p.Name), tried)
	v.scores.Warnings = append(v.scores.Warnings, found...)
	return found != nil
}

// atEdge has a warning if the best value is the least or the greatest of several.
func atEdge(subject string, p models.Parameter, best float64, tried []float64) []models.Warning {
	least, greatest := slices.Min(tried), slices.Max(tried)
	nothingBelow := best == p.Min && (best == 0 || p.Kind == "integer")
	if least == greatest || nothingBelow || best != least && best != greatest {
		return nil
	}
	end, beyond := "largest", "larger"
	if best == least {
		end, beyond = "smallest", "smaller"
	}
	return []models.Warning{warning(WarnBestAtEdge,
		"%s value, %s, is the %s one tried. The error may level off there, or a %s one may do better.",
		subject, setting(p, best), end, beyond)}
}

// add appends the errors at one more value.
func (c *Curve) add(errs []float64) {
	mean, spread := stat.PopMeanStdDev(errs, nil)
	c.Mean, c.Spread = append(c.Mean, mean), append(c.Spread, spread)
}
