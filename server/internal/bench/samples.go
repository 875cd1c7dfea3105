package main

import (
	"context"
	"fmt"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

// dragAmongSamples drags one of 50 points while RBF kernel ridge is fitted and drawn on 20 other samples.
func dragAmongSamples(ctx context.Context, s *site) error {
	source := notebook.Source{Name: "wave", Size: 50, Noise: 0.5, Seed: 1}
	set, err := dataset.Load(source.Name, source.Size, source.Noise, uint64(source.Seed))
	if err != nil {
		return err
	}
	data, _ := notebook.NewData("Wave", set) // there are no classes
	data.Source = &source
	n := notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Data: notebook.Sets{"wave": data},
		Cells: []notebook.Cell{{
			ID: "cell", Type: notebook.Regression, Data: "wave", Fits: []notebook.Fit{{Model: models.Ridge}},
			Settings: notebook.Settings{Params: models.Params{"kernel": "rbf", "gamma": 0.3, "lambda": 0.1}},
			Show:     []string{"truth", "samples"},
		}},
	}
	link, err := s.link(n)
	if err != nil {
		return err
	}
	fmt.Printf("%4d points, 20 samples:   ", source.Size)
	return withBrowser(ctx, s.url+link, drag)
}
