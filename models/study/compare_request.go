package study

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/notation"
)

// Limits on one comparison.
const (
	defaultRepeats = 5
	maxRepeats     = 100
	maxContenders  = 8
	maxAllFolds    = 500
)

// The scores of a comparison. An error is the first for a regression. For a classifier it is the share
// misclassified, or 1 − the mean of the classes' recalls.
const (
	MeanSquaredError = "mean_squared_error"
	Misclassified    = "misclassified"
	MeanRecall       = "mean_recall"
)

// Comparison asks which of several fits predicts unseen points best.
type Comparison struct {
	Points          []models.Point `json:"points"`
	ExcludeOutliers bool           `json:"exclude_outliers,omitempty"`
	Fits            []Contender    `json:"fits"`
	// Folds and Repeats are 5 where they are zero.
	Folds   int    `json:"folds,omitempty"`
	Repeats int    `json:"repeats,omitempty"`
	Seed    uint64 `json:"seed,omitempty"`
	// Tune chooses each fit's settings anew within each training set.
	Tune bool `json:"tune,omitempty"`
	// Score is the task's usual one where it is empty.
	Score string `json:"score,omitempty"`
}

// Contender is one of the fits of a comparison.
type Contender struct {
	Model  string        `json:"model"`
	Params models.Params `json:"params,omitempty"`
	// Name is what messages call it. By default that is its model's title, and its settings if these tell it apart.
	Name string `json:"-"`
}

// ParseComparison reads a comparison from JSON. Its error is a *models.Error.
func ParseComparison(body []byte) (c Comparison, err error) {
	points, err := parseWith(body, []string{"points", "exclude_outliers"}, []field{
		{"fits", `a list of objects that each hold a "model" and perhaps "params"`, (*contenders)(&c.Fits)},
		{"folds", "a whole number", &c.Folds},
		{"repeats", "a whole number", &c.Repeats},
		{"seed", "a whole number, 0 or more", &c.Seed},
		{"tune", "true or false", &c.Tune},
		{"score", "the name of a score", &c.Score},
	})
	c.Points, c.ExcludeOutliers = points.Points, points.ExcludeOutliers
	return c, err
}

// contenders refuses unknown fields, and reads no further than is needed to refuse a flood.
type contenders []Contender

func (c *contenders) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if opening, err := decoder.Token(); opening != json.Delim('[') {
		return cmp.Or(err, invalid("Not a list."))
	}
	for decoder.More() && len(*c) <= maxContenders {
		*c = append(*c, Contender{})
		if err := decoder.Decode(&(*c)[len(*c)-1]); err != nil {
			return err
		}
	}
	return nil
}

func (c *Comparison) request(i int) models.Request {
	return models.Request{
		Model: c.Fits[i].Model, Params: c.Fits[i].Params, Points: c.Points, ExcludeOutliers: c.ExcludeOutliers,
	}
}

// resolve checks a comparison, and fills in the defaults.
func (c *Comparison) resolve(ctx context.Context) (err error) {
	if len(c.Fits) < 2 || len(c.Fits) > maxContenders {
		return invalid("A comparison takes from 2 to %d fits.", maxContenders)
	}
	if c.Folds, err = checkedFolds(c.Folds); err != nil {
		return err
	}
	if c.Repeats = cmp.Or(c.Repeats, defaultRepeats); c.Repeats < 1 || c.Repeats > maxRepeats {
		return invalid("The number of repeats must be from 1 to %d, not %d.", maxRepeats, c.Repeats)
	}
	if c.Folds*c.Repeats > maxAllFolds {
		return models.Errorf(models.CodeTooLarge, "This would take %d folds in all, and the limit is %d. "+
			"Use fewer folds or repeats.", c.Folds*c.Repeats, maxAllFolds)
	}
	task, err := c.nameFits()
	if err != nil {
		return err
	}
	scores := []string{MeanSquaredError}
	if task == models.Classification {
		scores = []string{Misclassified, MeanRecall}
	}
	if c.Score = cmp.Or(c.Score, scores[0]); !slices.Contains(scores, c.Score) {
		return invalid("The score of these fits is %s, not %.40q.", strings.Join(scores, " or "), c.Score)
	}
	// Bad settings and points are refused in the words, and with the point numbers, of a plain fit. That checks
	// them before it notices that it is cancelled.
	cancelled, cancel := context.WithCancel(context.WithoutCancel(ctx))
	cancel()
	for i, fit := range c.Fits {
		if _, err := models.Fit(cancelled, c.request(i)); err != nil && !errors.Is(err, context.Canceled) {
			return within(fit.Name, err)
		}
	}
	return nil
}

// nameFits also returns the task that they share.
func (c *Comparison) nameFits() (task models.Task, err error) {
	c.Fits = slices.Clone(c.Fits)
	for i, fit := range c.Fits {
		spec, err := models.Lookup(fit.Model)
		if err != nil {
			return task, within(fmt.Sprintf("fits[%d]", i), err)
		}
		if task = cmp.Or(task, spec.Task); task != spec.Task {
			return task, invalid("%s and %s predict different things. Compare regressions, or classifiers.",
				c.Fits[0].Name, spec.Title)
		}
		name := cmp.Or(fit.Name, spec.Title+c.differences(i, spec))
		if slices.ContainsFunc(c.Fits[:i], func(other Contender) bool { return other.Name == name }) {
			name += fmt.Sprintf(" no. %d", i+1)
		}
		c.Fits[i].Name = name
	}
	return task, nil
}

// differences writes, in brackets, the settings in which fit i differs from others of its model.
func (c *Comparison) differences(i int, spec *models.Spec) string {
	fit := c.Fits[i]
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(fit.Params)) {
		p, known := spec.Parameter(name, fit.Params.Text("kernel"))
		value := fit.Params[name]
		differs := func(other Contender) bool { return other.Model == fit.Model && other.Params[name] != value }
		if known && p.Check(value) == nil && slices.ContainsFunc(c.Fits, differs) {
			settings = append(settings, notation.Setting(p, value))
		}
	}
	if settings == nil {
		return ""
	}
	return " (" + strings.Join(settings, ", ") + ")"
}
