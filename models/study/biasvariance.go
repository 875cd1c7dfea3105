package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

const (
	// manySamples steady the curves where there are at most fewPoints, and fits are cheap.
	manySamples, fewPoints = 100, 200
	// probeCount is at how many x the errors of a fit of one input are averaged.
	probeCount = 100
)

// A TestBasis says where a test error comes from.
type TestBasis string

// The bases, in order of preference.
const (
	TestOnHeldOut TestBasis = "held_out" // the fit itself, on its fitted and its held-out points
	TestOnTruth   TestBasis = "truth"    // the samples' mean training error, and bias² + variance + noise
	TestOnFolds   TestBasis = "folds"    // cross-validation
)

// Decomposition holds mean squared errors, one for each value of a parameter.
type Decomposition struct {
	Parameter string
	// Values are those asked for, but for any that cannot be fitted.
	Values  []float64
	Samples int
	// BiasSquared is nil, and Noise 0, without a truth. With one, the three add up to a new point's expected error.
	BiasSquared, Variance []float64
	Noise                 float64
	// Training and Test make the U.
	Training, Test []float64
	Basis          TestBasis
	Warnings       []models.Warning
}

// BiasVariance splits a regression's error at each of some values of a parameter, which default as in
// [CrossValidation]. Every value is fitted on the same samples. The errors are averaged over r.Predict, or
// else evenly over the range of x, or with several inputs over the fitted points. It passes soFar, unless nil,
// what it has as it advances, or nil while that is no curve yet. If time runs out it returns what it has, with the
// warning partial. Its errors are those of [Resample].
func BiasVariance(
	ctx context.Context, r Resampling, parameter string, values []float64, soFar func(d *Decomposition, done, total int),
) (*Decomposition, error) {
	samples := defaultSamples
	if len(r.Points) <= fewPoints {
		samples = manySamples
	}
	if err := r.resolve(samples); err != nil {
		return nil, err
	}
	cv := CrossValidation{Request: r.Request, Parameter: parameter, Values: values, Seed: r.Seed}
	varied, err := cv.resolve()
	if err != nil {
		return nil, err
	}
	ctx, cancel := budget.WithTimeout(ctx, timeBudget)
	defer cancel()
	if err := models.Check(r.Request); err != nil {
		return nil, err
	}
	s := newSplitter(r, varied, cv.Values)
	if err = s.measureErrors(ctx); err == nil {
		err = s.fitSamples(ctx, func(done, total int) {
			if soFar != nil {
				soFar(s.stage(), done, total)
			}
		})
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	return s.decompose()
}

// A splitter is a decomposition under way.
type splitter struct {
	Resampling
	varied  models.Parameter
	asked   int // how many values
	basis   TestBasis
	probes  []models.Point
	spreads []*spread
	// The errors should be of so many folds, and are of those done.
	folds, foldsDone int
}

// A spread gathers the fits at one value.
type spread struct {
	params models.Params
	// Welford's running mean and sum of squares, at each probe.
	count          int
	means, squares []float64
	// sampled sums the samples' training errors. Training and test are those of the request's own points.
	sampled, training, test float64
	warnings                []models.Warning
	failure                 error
}

func newSplitter(r Resampling, varied models.Parameter, values []float64) *splitter {
	s := &splitter{Resampling: r, varied: varied, asked: len(values), basis: TestOnFolds, probes: probes(r.Request)}
	if r.Truth != nil {
		s.basis = TestOnTruth
	}
	if slices.ContainsFunc(r.Points, func(p models.Point) bool { return p.Test }) {
		s.basis = TestOnHeldOut
	}
	for _, value := range values {
		s.spreads = append(s.spreads, &spread{
			params: r.Params.With(varied.Name, value),
			means:  make([]float64, len(s.probes)), squares: make([]float64, len(s.probes)),
		})
	}
	return s
}

func settingsOf(spreads []*spread) (settings []models.Params) {
	return lists.Map(spreads, func(at *spread) models.Params { return at.params })
}

func probes(req models.Request) []models.Point {
	if len(req.Predict) > 0 {
		return req.Predict
	}
	fitted, _ := fittedPoints(req)
	if fitted[0].Inputs.Len() > 0 {
		return fitted
	}
	low, high := fitted[0].X, fitted[0].X
	for _, p := range fitted {
		low, high = min(low, p.X), max(high, p.X)
	}
	return lists.Make(probeCount, func(i int) models.Point {
		return models.Point{X: low + (high-low)*(float64(i)+0.5)/probeCount}
	})
}

func (s *splitter) stage() *Decomposition {
	d, err := s.decompose()
	if err != nil || len(d.Values) < 2 {
		return nil
	}
	d.Warnings = underWay()
	return d
}

// decompose reports on the values that have the most samples: all of them, unless time ran out.
func (s *splitter) decompose() (*Decomposition, error) {
	d := &Decomposition{Parameter: s.varied.Name, Basis: s.basis}
	if s.Truth != nil {
		d.Noise = squared(s.Truth.Noise)
	}
	for _, at := range s.spreads {
		if at.failure == nil {
			d.Samples = max(d.Samples, at.count)
		}
	}
	var dropped omissions
	var warnings []models.Warning
	for _, at := range s.spreads {
		value := at.params.Number(d.Parameter)
		if at.failure == nil && at.count == d.Samples && at.count > 1 {
			if at.failure = s.report(d, value, at); at.failure == nil {
				warnings = append(warnings, at.warnings...)
			}
		}
		if at.failure != nil && !dropped.add(value, at.failure) {
			return nil, at.failure
		}
	}
	switch {
	case len(dropped.values) == s.asked:
		return nil, within("With "+setting(s.varied, dropped.values[0]), dropped.cause)
	case d.Values == nil:
		return nil, errNoSamples
	}
	var lacks []string
	if len(d.Values)+len(dropped.values) < s.asked {
		lacks = append(lacks, fmt.Sprintf("it has %d of the %d values", len(d.Values), s.asked))
	}
	if d.Samples < s.Samples {
		lacks = append(lacks, fmt.Sprintf("each value has %d of the %d samples", d.Samples, s.Samples))
	}
	if s.foldsDone < s.folds {
		lacks = append(lacks, fmt.Sprintf("the errors rest on %d of the %d folds", s.foldsDone, s.folds))
	}
	if lacks != nil {
		best := d.Values[floats.MinIdx(d.Test)]
		d.Warnings = append([]models.Warning{partial("%s", words.List(lacks))}, atEdge("The best", s.varied, best, d.Values)...)
	}
	d.Warnings = dropped.report(append(d.Warnings, tally(warnings, d.Samples*len(d.Values))...), s.varied)
	return d, nil
}

// tally returns the first of each kind among the warnings of some fits, with how many had it.
func tally(warnings []models.Warning, fits int) (kinds []models.Warning) {
	for len(warnings) > 0 {
		w, count := warnings[0], len(warnings)
		warnings = slices.DeleteFunc(warnings, func(other models.Warning) bool { return other.Code == w.Code })
		w.Message = fmt.Sprintf("%d of the %d fits have a warning like this: %s", count-len(warnings), fits, w.Message)
		kinds = append(kinds, w)
	}
	return kinds
}

func (s *splitter) report(d *Decomposition, value float64, at *spread) error {
	variance, bias := stat.Mean(at.squares, nil)/float64(at.count), s.biasSquared(at.means)
	if s.basis == TestOnTruth {
		at.training, at.test = at.sampled/float64(at.count), bias+variance+d.Noise
	}
	if !withinReach(bias + variance + at.training + at.test) {
		return errOverflow
	}
	d.Values, d.Variance = append(d.Values, value), append(d.Variance, variance)
	d.Training, d.Test = append(d.Training, at.training), append(d.Test, at.test)
	if s.Truth != nil {
		d.BiasSquared = append(d.BiasSquared, bias)
	}
	return nil
}

// paired returns some of the samples. Around a truth they come in pairs of opposite noise: otherwise a share
// of a large variance would be left in the mean of the fits, and pass for bias.
func (s *splitter) paired(from, to int) (samples [][]models.Point) {
	for k := from; k < to; k++ {
		if s.Truth == nil {
			samples = append(samples, s.sample(k, 1))
		} else {
			samples = append(samples, s.sample(k/2, float64(1-k%2*2)))
		}
	}
	return samples
}

func (s *splitter) biasSquared(means []float64) float64 {
	if s.Truth == nil {
		return 0
	}
	biases := make([]float64, len(means))
	for i, p := range s.probes {
		biases[i] = means[i] - s.Truth.Curve(p)
	}
	return floats.Dot(biases, biases) / float64(len(biases))
}

// measureErrors scores the request's own points. It takes part of the time, and keeps the values that got farthest.
func (s *splitter) measureErrors(ctx context.Context) error {
	if s.basis == TestOnTruth {
		return nil
	}
	limited, cancel := budget.WithTimeout(ctx, timeLeft(ctx)/2)
	defer cancel()
	var trials []trial
	if s.basis == TestOnHeldOut {
		own := refits{request: s.Request, settings: settingsOf(s.spreads)}
		own.request.Predict, trials = nil, make([]trial, len(s.spreads))
		for i := range trials {
			if fit, err := own.fit(limited, i); err == nil {
				trials[i].add(scoreFit(fit, s.Points, false))
			} else if limited.Err() == nil {
				trials[i].failure = err
			}
		}
	} else {
		d, err := newDealer(s.Request, defaultFolds)
		if err != nil {
			return err
		}
		s.folds = d.k
		trials, _ = d.deal(s.Seed).scoreSettings(limited, s.Model, settingsOf(s.spreads), nil) // they show what they lack
	}
	s.foldsDone = 1
	for _, t := range trials {
		if t.failure == nil {
			s.foldsDone = max(s.foldsDone, len(t.unseen))
		}
	}
	var reached []*spread
	for i, t := range trials {
		if at := s.spreads[i]; t.failure != nil || len(t.unseen) == s.foldsDone {
			at.training, at.test, at.failure = stat.Mean(t.training, nil), stat.Mean(t.unseen, nil), t.failure
			reached = append(reached, at)
		}
	}
	s.spreads = reached
	return ctx.Err()
}

func squared(value float64) float64 { return value * value }
