package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
)

// WarnRepeatsLowered says that time ran out, and that only the whole repeats so far are scored.
const WarnRepeatsLowered = "repeats_lowered"

// Standings are the outcome of a comparison.
type Standings struct {
	Folds   int `json:"folds"`
	Repeats int `json:"repeats"`
	// Score says what an error is: see [MeanSquaredError].
	Score string `json:"score"`
	// Fold is, for each repeat, each input point's fold from 0, or −1 for a point that is left out.
	Fold [][]int `json:"fold"`
	// Best is the position of the fit with the least mean error.
	Best     int              `json:"best"`
	Fits     []Standing       `json:"fits"`
	Verdict  string           `json:"verdict"`
	Warnings []models.Warning `json:"warnings"`
	// Points counts those that take part. Partial says that folds are still to come, so that nothing is ranked yet.
	Points  int  `json:"-"`
	Partial bool `json:"-"`
}

// Standing is how one fit did.
type Standing struct {
	Name string `json:"name"`
	// Errors has one for each fold, repeat by repeat.
	Errors        []float64 `json:"errors"`
	Mean          float64   `json:"mean"`
	StandardError float64   `json:"standard_error"`
	// Difference is the mean of its errors less the best fit's. The intervals of all fits hold together at 95%.
	Difference float64    `json:"difference"`
	Interval   [2]float64 `json:"interval"`
	// Grid holds the values that tuning tried, Chosen those that each fold's training set chose, and Tuned those
	// chosen on all the points.
	Grid   map[string][]float64 `json:"grid,omitempty"`
	Chosen []models.Params      `json:"chosen,omitempty"`
	Tuned  models.Params        `json:"tuned,omitempty"`

	training float64 // its mean error on the points that it was fitted to
}

// Compare scores every fit on the same repeated folds, of which the first repeat's are those of [CrossValidate].
// After each fold it calls soFar, unless nil, with standings that are Partial. At ctx's deadline it ranks the whole
// repeats that it has. The error is ctx's if that is cancelled, and otherwise a *models.Error.
func Compare(ctx context.Context, c Comparison, soFar func(*Standings)) (*Standings, error) {
	if err := c.resolve(ctx); err != nil {
		return nil, err
	}
	d, err := newDealer(c.request(0), c.Folds)
	if err != nil {
		return nil, err
	}
	run := &contest{Comparison: c, dealer: d, soFar: soFar}
	run.prepare()
	err = run.play(ctx)
	s := run.standings
	if errors.Is(err, context.DeadlineExceeded) {
		err = s.keepWholeRepeats()
	}
	if err != nil {
		return nil, err
	}
	if run.unconverged > 0 {
		s.Warnings = append(s.Warnings, warning(WarnNotConverged,
			"%s stopped short of the optimum, so the errors are approximate.", notation.Plural(run.unconverged, "fit")))
	}
	s.rank(noiseFloor(d.points, d.classifies))
	return s, nil
}

// A contest is a comparison under way.
type contest struct {
	Comparison
	dealer      *dealer
	soFar       func(*Standings)
	foldings    []folding
	tunings     []tuning
	standings   *Standings
	unconverged int
}

func (c *contest) prepare() {
	d := c.dealer
	s := &Standings{Folds: d.k, Repeats: c.Repeats, Score: c.Score, Warnings: d.warnings, Points: len(d.points)}
	for repeat := range c.Repeats {
		seed := c.Seed
		if repeat > 0 {
			seed = newStream(seed, uint64(repeat)).Uint64()
		}
		f := d.deal(seed)
		f.byRecall = c.Score == MeanRecall
		c.foldings, s.Fold = append(c.foldings, f), append(s.Fold, d.foldOfEach(f))
	}
	for i, fit := range c.Fits {
		t := tuning{model: fit.Model, settings: []models.Params{fit.Params}}
		if c.Tune {
			t = newTuning(c.request(i))
		}
		c.tunings, s.Fits = append(c.tunings, t), append(s.Fits, Standing{Name: fit.Name, Grid: t.grid})
	}
	c.standings = s
}

// play shares the work among the cores, and takes the results in order until the first failure.
func (c *contest) play(ctx context.Context) error {
	return inOrder(ctx, (1+c.Repeats*c.dealer.k)*len(c.Fits), func(ctx context.Context, task int) func() error {
		i, turn := task%len(c.Fits), task/len(c.Fits)-1
		if turn < 0 {
			return c.tune(ctx, i)
		}
		t, err := c.score(ctx, i, turn/c.dealer.k, turn%c.dealer.k)
		return func() error {
			if err == nil {
				c.keep(i, t)
			}
			return err
		}
	})
}

// tune chooses a fit's settings on all the points.
func (c *contest) tune(ctx context.Context, i int) (keep func() error) {
	t := c.tunings[i]
	params, err := t.choose(ctx, c.foldings[0])
	return func() error {
		if len(t.varied) > 0 {
			c.standings.Fits[i].Tuned = t.tunedPart(params)
		}
		return within(c.Fits[i].Name+" cannot be tuned, so the fits are not ranked", err)
	}
}

// score tunes a fit without one fold, and then scores it on that fold.
func (c *contest) score(ctx context.Context, i, repeat, fold int) (t trial, err error) {
	if ctx.Err() != nil {
		return t, ctx.Err()
	}
	f, t := c.foldings[repeat], trial{params: c.Fits[i].Params}
	if len(c.tunings[i].varied) > 0 {
		t.params, err = c.tunings[i].choose(ctx, f.without(fold, c.dealer.classifies))
	}
	if err == nil {
		s := f.holdOut(ctx, c.Fits[i].Model, fold, []models.Params{t.params}).score(ctx, 0)
		if s == nil {
			return t, ctx.Err()
		}
		t.add(s)
	}
	where := fmt.Sprintf("%s fails on fold %d of repeat %d, so the fits are not ranked", c.Fits[i].Name, fold+1, repeat+1)
	return t, within(where, cmp.Or(err, t.failure))
}

func (c *contest) keep(i int, t trial) {
	fit := &c.standings.Fits[i]
	fit.Errors, c.unconverged = append(fit.Errors, t.unseen[0]), c.unconverged+t.unconverged
	fit.training += (t.training[0] - fit.training) / float64(len(fit.Errors))
	if len(c.tunings[i].varied) > 0 {
		fit.Chosen = append(fit.Chosen, c.tunings[i].tunedPart(t.params))
	}
	if c.soFar != nil && i == len(c.Fits)-1 {
		partial := *c.standings
		partial.Fits, partial.Partial = slices.Clone(partial.Fits), true
		partial.summarise()
		c.soFar(&partial)
	}
}

// keepWholeRepeats drops the folds of a repeat that time cut short.
func (s *Standings) keepWholeRepeats() error {
	asked, done := s.Repeats, len(s.Fits[len(s.Fits)-1].Errors)
	if s.Repeats = done / s.Folds; s.Repeats == 0 {
		return models.Errorf(models.CodeOutOfReach,
			"The comparison ran out of time after %d of %d folds. Use fewer folds, fits or points.", done, asked*s.Folds)
	}
	s.Fold = s.Fold[:s.Repeats]
	for i := range s.Fits {
		fit := &s.Fits[i]
		fit.Errors, fit.Chosen = fit.Errors[:s.Repeats*s.Folds], fit.Chosen[:min(len(fit.Chosen), s.Repeats*s.Folds)]
	}
	s.Warnings = append(s.Warnings, warning(WarnRepeatsLowered,
		"Time ran out after %d of %d repeats, so these scores rest on %d folds.", s.Repeats, asked, s.Repeats*s.Folds))
	return nil
}

// Warned reports whether the standings have a warning with this code.
func (s *Standings) Warned(code string) bool {
	return slices.ContainsFunc(s.Warnings, func(w models.Warning) bool { return w.Code == code })
}
