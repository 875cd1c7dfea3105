package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/study"
)

//go:embed compare.py
var compareScript string

// normalInputs returns points whose target, or class, depends on three of some normal inputs.
func normalInputs(n, count int, task models.Task, seed uint64) []models.Point {
	random, points := rand.New(rand.NewPCG(seed, 0)), make([]models.Point, n)
	for i := range points {
		inputs := lists.Make(count, func(int) float64 { return random.NormFloat64() })
		target := inputs[0] - inputs[1]/2 + math.Sin(2*inputs[2]) + random.NormFloat64()/2
		if points[i] = task.Point(inputs...); task == models.Regression {
			points[i].Y = target
		} else {
			points[i].Class = fmt.Sprint(target > 0)
		}
	}
	return points
}

// comparing times four fits on 25 folds, through the API and in scikit-learn's loop.
func (b *bench) comparing(ctx context.Context) error {
	fit := func(model string, params models.Params) study.Contender {
		return study.Contender{Model: model, Params: params.With("standardize", true)}
	}
	ols, ridge := fit(models.OLS, nil), fit(models.Ridge, models.Params{"lambda": 10})
	lasso := fit(models.Lasso, models.Params{"lambda": 10})
	for _, c := range []struct {
		name string
		task models.Task
		fits []study.Contender
	}{
		{"OLS, two ridges, lasso", models.Regression,
			[]study.Contender{ols, ridge, fit(models.Ridge, models.Params{"lambda": 100}), lasso}},
		{"OLS, ridge, lasso, RBF ridge", models.Regression, []study.Contender{
			ols, ridge, lasso, fit(models.KernelRidge, models.Params{"kernel": "rbf", "gamma": 0.1, "lambda": 1}),
		}},
		{"OLS, ridge, lasso, RBF SVR", models.Regression,
			[]study.Contender{ols, ridge, lasso, fit(models.SVR, rbf(0.1, 1).With("epsilon", 0.1))}},
		{"logistic, linear and two RBF SVMs", models.Classification, []study.Contender{
			fit(models.Logistic, models.Params{"c": 1}), fit(models.SVM, models.Params{"kernel": "linear", "c": 1}),
			fit(models.SVM, rbf(0.1, 1)), fit(models.SVM, rbf(0.1, 10)),
		}},
	} {
		asked := study.Comparison{Points: normalInputs(450, 10, c.task, 1), Fits: c.fits}
		if err := b.timeComparison(ctx, c.name, asked); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeComparison(ctx context.Context, name string, c study.Comparison) error {
	request := encode(c)
	ours, err := b.repeat(ctx, "api/v1/compare", 7, func(int) []byte { return request })
	if err != nil {
		return err
	}
	return b.printBeside(ctx, name, ours, compareScript, []json.RawMessage{request, ours.last()})
}
