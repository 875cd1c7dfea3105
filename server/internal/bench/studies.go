package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"time"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

//go:embed studies.py
var studiesScript string

// studies times the work of many fits.
func (b *bench) studies(ctx context.Context) error {
	if err := b.crossValidating(ctx); err != nil {
		return err
	}
	if err := b.slowTabs(ctx); err != nil || b.program.name != "" {
		return err
	}
	return b.wideFits(ctx)
}

// crossValidating times nine values on five folds, through the API and in GridSearchCV.
func (b *bench) crossValidating(ctx context.Context) error {
	curved := models.Params{"kernel": "rbf", "gamma": 0.2}
	for _, c := range []struct {
		model, name     string
		params          models.Params
		n, inputs, runs int
	}{
		{models.Ridge, "ridge", nil, 1500, 20, 5}, {models.Lasso, "lasso", nil, 150, 20, 5},
		{models.KernelRidge, "RBF kernel ridge", curved, 150, 5, 5}, {models.SVR, "RBF SVR", curved, 150, 5, 5},
		{models.KernelRidge, "RBF kernel ridge", curved, 1500, 5, 1},
	} {
		request := encode(study.CrossValidation{
			Request: models.Request{Model: c.model, Params: c.params, Points: normalInputs(c.n, c.inputs, models.Regression, 1)},
			Values:  []float64{1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1e3, 1e4},
		})
		name := fmt.Sprintf("Cross-validation, %s, %d × %d", c.name, c.n, c.inputs)
		ours, err := b.repeat(ctx, "api/v1/crossval", c.runs, func(int) []byte { return request })
		if err != nil {
			fmt.Printf("%-42s %v\n", name, err) // a refusal is a finding too
			continue
		}
		if err := b.printBeside(ctx, name, ours, studiesScript, []json.RawMessage{request, ours.last()}); err != nil {
			return err
		}
	}
	return nil
}

// slowTabs times tabs, and Other samples, as the page asks for them. Each run has points of its own.
func (b *bench) slowTabs(ctx context.Context) error {
	regression := func(n, inputs int) func(uint64) notebook.Data {
		return func(seed uint64) notebook.Data { return asData(normalInputs(n, inputs, models.Regression, seed)) }
	}
	manyMoons := func(seed uint64) notebook.Data { return moonData(15000, seed) }
	sixClasses := func(seed uint64) notebook.Data {
		data := clusters(150, 6)
		data.Points[0].X += float64(seed) / 1000
		return data
	}
	for _, c := range []struct {
		name, model, tab string
		params           models.Params
		data             func(seed uint64) notebook.Data
		runs             int
	}{
		{"Bias and variance, ridge, 150 × 20", models.Ridge, "variance", nil, regression(150, 20), 3},
		{"Bias and variance, lasso, 150 × 20", models.Lasso, "variance", nil, regression(150, 20), 3},
		{"Bias and variance, RBF ridge, 150 × 20", models.Ridge, "variance", rbf(0.05, 1), regression(150, 20), 3},
		{"Sweep, RBF ridge, 1500 × 5", models.Ridge, "sweep", rbf(0.2, 1), regression(1500, 5), 1},
		{"Other samples, RBF ridge, 1500 × 5", models.Ridge, "", rbf(0.2, 1), regression(1500, 5), 1},
		{"Cross-validate, RBF logistic, six classes", models.Logistic, "crossval", rbf(0.5, 1), sixClasses, 3},
		{"Sweep, RBF SVM, 15,000 points", models.SVM, "sweep", rbf(0.5, 1), manyMoons, 1},
		{"Cross-validate, RBF SVM, 15,000 points", models.SVM, "crossval", rbf(0.5, 1), manyMoons, 1},
	} {
		cell := newCell(notebook.SVM, c.params, c.model)
		cell.Tab = c.tab
		if c.model == models.Ridge || c.model == models.Lasso {
			cell.Type = notebook.Regression
			delete(cell.Params, "c")
		}
		path := "ui/panel"
		if c.tab == "" {
			path, cell.Show = "ui/cell", []string{"samples"}
		}
		t, err := b.repeat(ctx, path, c.runs, func(run int) []byte {
			return encode(map[string]any{"cell": cell, "data": notebook.Sets{cell.Data: c.data(uint64(run) + 1)}})
		})
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		var outcome string
		if !bytes.Contains(t.last(), []byte("<svg")) || bytes.Contains(t.last(), []byte("ran out of time")) {
			outcome = ", no result"
		} else if bytes.Contains(t.last(), []byte("partial: time ran out")) {
			outcome = ", partial"
		}
		fmt.Printf("%-42s %7.0f ms; CPU %7.0f ms; %s%s\n", c.name, t.wall, t.cpu, t.memory, outcome)
	}
	return nil
}

// wideFits times one linear fit of the breast cancer table. Both sides are timed within their own process.
func (b *bench) wideFits(ctx context.Context) error {
	set, err := dataset.Load("breast_cancer", 0, 0, 0)
	if err != nil {
		return err
	}
	for _, model := range []string{models.SVM, models.Logistic} {
		request := models.Request{Model: model, Params: models.Params{"c": 0.01, "standardize": true}, Points: set.Points}
		var times []time.Duration
		for range 51 {
			start := time.Now()
			if _, err := models.Fit(ctx, request); err != nil {
				return err
			}
			times = append(times, time.Since(start))
		}
		var theirs [2]float64
		if err := b.askPeer(ctx, studiesScript, []any{request, nil}, &theirs); err != nil {
			return err
		}
		ours := quantile(times, 0.5)
		fmt.Printf("%-42s %7.2f ms, peer %7.2f ms, %4.1f× faster\n",
			"One linear "+model+", C = 0.01, 569 × 30", ours, theirs[0], theirs[0]/ours)
	}
	return nil
}
