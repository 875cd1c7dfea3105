package main

import (
	"context"
	"encoding/json"
	"fmt"

	"marginalia/models"
)

// atTheLimit fits the most points allowed with every model, on a fresh server each.
func (b *bench) atTheLimit(ctx context.Context) error {
	points := moons(models.MaxPoints, 1)
	for _, request := range []models.Request{
		{Model: models.OLS, Params: models.Params{"degree": 15}},
		{Model: models.Ridge, Params: models.Params{"degree": 15}},
		{Model: models.Huber, Params: models.Params{"degree": 15}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "poly", "degree": 15}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "rbf", "gamma": 0.5}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "rbf", "gamma": 1e6}},
		{Model: models.SVM, Params: models.Params{"kernel": "linear", "c": 1}},
		{Model: models.SVM, Params: models.Params{"kernel": "poly", "degree": 3, "c": 1e4}},
		{Model: models.SVM, Params: models.Params{"kernel": "poly", "degree": 15, "c": 1}},
		{Model: models.SVM, Params: models.Params{"kernel": "sigmoid", "c": 1}},
		{Model: models.SVM, Params: rbf(0.5, 1)},
		{Model: models.SVM, Params: rbf(0.5, 1e6)},
		{Model: models.SVM, Params: rbf(1000, 1e6)},
	} {
		request.Points = points
		err := b.withSite(ctx, func(s *site) error {
			a, err := s.succeed(ctx, "api/v1/fit", encode(request))
			if err != nil {
				return err
			}
			var result struct{ Warnings []struct{ Code string } }
			err = json.Unmarshal(a.body, &result)
			fmt.Printf("%-12s %-42s %5.2f s, peak %6s %v\n",
				request.Model, encode(request.Params), a.took.Seconds(), s.peakMemory(), result.Warnings)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
