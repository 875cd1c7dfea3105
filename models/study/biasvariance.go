package study

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/budget"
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
// else evenly over the range of x, or with several inputs over the fitted points. It calls progress, unless
// nil, after each value. Its errors are those of [Resample].
func BiasVariance(
	ctx context.Context, r Resampling, parameter string, values []float64, progress func(done, total int),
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
	if _, err := fitInFull(ctx, r.Request); err != nil && !dependsOnValue(ctx, err) {
		return nil, outOfTime(ctx, err)
	}

	s := newSplitter(r, varied)
	var dropped omissions
	for i, value := range cv.Values {
		if err := s.add(ctx, value); err != nil && !dropped.add(ctx, value, err) {
			return nil, outOfTime(ctx, err)
		}
		if progress != nil {
			progress(i+1, len(cv.Values))
		}
	}
	if s.result.Values == nil {
		return nil, within("With "+setting(varied, cv.Values[0]), dropped.cause)
	}
	s.result.Warnings = dropped.report(s.warnings.report(r.Samples*len(s.result.Values)), varied)
	return s.result, nil
}

// A splitter is a decomposition under way.
type splitter struct {
	Resampling
	probes   []models.Point
	result   *Decomposition
	warnings tally
}

func newSplitter(r Resampling, varied models.Parameter) *splitter {
	d := &Decomposition{Parameter: varied.Name, Samples: r.Samples, Basis: TestOnFolds}
	if r.Truth != nil {
		d.Noise, d.Basis = r.Truth.Noise*r.Truth.Noise, TestOnTruth
	}
	if slices.ContainsFunc(r.Points, func(p models.Point) bool { return p.Test }) {
		d.Basis = TestOnHeldOut
	}
	return &splitter{Resampling: r, probes: probes(r.Request), result: d}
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
	even := make([]models.Point, probeCount)
	for i := range even {
		even[i].X = low + (high-low)*(float64(i)+0.5)/probeCount
	}
	return even
}

// add fits every sample at one more value.
func (s *splitter) add(ctx context.Context, value float64) error {
	d, params := s.result, s.Params.With(s.result.Parameter, value)
	// Welford's running mean and sum of squares, at each probe.
	means, squares := make([]float64, len(s.probes)), make([]float64, len(s.probes))
	var training float64
	var warnings []models.Warning
	for k := range s.Samples {
		req := models.Request{Model: s.Model, Params: params, Points: s.paired(k), Predict: s.probes}
		fit, err := fitInFull(ctx, req)
		if err != nil {
			return err
		}
		for i, f := range fit.Predictions {
			step := f - means[i]
			means[i] += step / float64(k+1)
			squares[i] += step * (f - means[i])
		}
		training += squared(*fit.Metrics.RMSE) / float64(s.Samples)
		warnings = append(warnings, fit.Warnings...)
	}
	variance, bias := stat.Mean(squares, nil)/float64(s.Samples), s.biasSquared(means)
	test := bias + variance + d.Noise
	if d.Basis != TestOnTruth {
		var err error
		if training, test, err = s.measureErrors(ctx, value); err != nil {
			return err
		}
	}
	if !withinReach(bias + variance + training + test) {
		return errOverflow
	}
	d.Values, d.Variance = append(d.Values, value), append(d.Variance, variance)
	d.Training, d.Test = append(d.Training, training), append(d.Test, test)
	if s.Truth != nil {
		d.BiasSquared = append(d.BiasSquared, bias)
	}
	s.warnings.add(warnings...)
	return nil
}

// paired returns the k-th sample. Around a truth they come in pairs of opposite noise: otherwise a share
// of a large variance would be left in the mean of the fits, and pass for bias.
func (s *splitter) paired(k int) []models.Point {
	if s.Truth == nil {
		return s.sample(k, 1)
	}
	return s.sample(k/2, float64(1-k%2*2))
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

// measureErrors scores the request's own points.
func (s *splitter) measureErrors(ctx context.Context, value float64) (training, test float64, err error) {
	req := s.Request
	req.Params, req.Predict = req.Params.With(s.result.Parameter, value), nil
	if s.result.Basis == TestOnHeldOut {
		fit, err := fitInFull(ctx, req)
		if err != nil {
			return 0, 0, err
		}
		return squared(*fit.Metrics.RMSE), squared(*fit.Metrics.TestRMSE), nil
	}
	cv := CrossValidation{Request: req, Parameter: s.result.Parameter, Values: []float64{value}, Seed: s.Seed}
	scores, err := CrossValidate(ctx, cv, nil)
	if err != nil {
		return 0, 0, err
	}
	return scores.Training.Mean[0], scores.Validation.Mean[0], nil
}

func squared(value float64) float64 { return value * value }
