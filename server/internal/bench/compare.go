package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"time"

	"marginalia/models"
	"marginalia/models/study"
)

//go:embed compare.py
var compareScript string

// tenInputs returns points whose target, or class, depends on three of ten normal inputs.
func tenInputs(n int, task models.Task) []models.Point {
	random, points := rand.New(rand.NewPCG(1, 0)), make([]models.Point, n)
	for i := range points {
		inputs := make([]float64, 10)
		for j := range inputs {
			inputs[j] = random.NormFloat64()
		}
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
		if err := b.timeComparison(ctx, c.name, study.Comparison{Points: tenInputs(450, c.task), Fits: c.fits}); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeComparison(ctx context.Context, name string, c study.Comparison) error {
	const runs = 7
	var server *site
	var last answer
	var times []time.Duration
	request := encode(c)
	err := b.withSite(ctx, func(s *site) (err error) {
		for server = s; len(times) < runs && err == nil; times = append(times, last.took) {
			last, err = s.succeed(ctx, "api/v1/compare", request)
		}
		return err
	})
	if err != nil {
		return err
	}
	peer := exec.CommandContext(ctx, b.Python, "-c", compareScript)
	peer.Stdin, peer.Stderr = bytes.NewReader(encode([]json.RawMessage{request, last.body})), os.Stderr
	// Idle BLAS threads spin, which would count against it.
	peer.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	out, err := peer.Output()
	if err != nil {
		return fmt.Errorf("the peer needs a Python with scikit-learn (--python): %w", err)
	}
	var theirs [2]float64
	if err := json.Unmarshal(out, &theirs); err != nil {
		return err
	}
	state := server.process.ProcessState
	wall, cpu := quantile(times, 0.5), (state.UserTime()+state.SystemTime()).Seconds()*1000/runs
	fmt.Printf("%-34s %5.0f ms, peer %5.0f ms, %4.1f× faster; CPU %5.0f ms, peer %5.0f ms, %4.1f×\n",
		name, wall, theirs[0], theirs[0]/wall, cpu, theirs[1], theirs[1]/cpu)
	return nil
}
