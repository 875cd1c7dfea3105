package main

import (
	"context"
	"fmt"

	"marginalia/models"
	"marginalia/models/notebook"
)

// slideAlongW moves C's slider over the breast cancer table, seen along w and along f.
func slideAlongW(ctx context.Context, s *site) error {
	const swing = 60 // pixels, so that the slider takes a new value at each frame
	data, err := notebook.Drawn("Breast cancer", notebook.Source{Name: "breast_cancer"})
	if err != nil {
		return err
	}
	for _, kernel := range []string{"linear", "rbf"} {
		cell := notebook.Cell{ID: "cell", Type: notebook.SVM, Data: "wide"}
		cell.Params = models.Params{"kernel": kernel, "standardize": true}
		n := notebook.Notebook{
			Format: notebook.Format, Version: notebook.Version, Cells: []notebook.Cell{cell}, Data: notebook.Sets{"wide": data},
		}
		link, err := s.link(n)
		if err != nil {
			return err
		}
		fmt.Printf("%4d points of %d inputs, %s, C's slider: ", len(data.Points), data.Coordinates(), kernel)
		slide := func(ctx context.Context) error { return circle(ctx, "watchSlider()", swing) }
		if err := withBrowser(ctx, s.url+link, slide); err != nil {
			return err
		}
	}
	return nil
}
