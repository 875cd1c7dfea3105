package main

import (
	"context"
	"fmt"

	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

// turnInThreeD turns a box of 200 points with the planes of OLS and ridge.
func turnInThreeD(ctx context.Context, s *site) error {
	const size = 200
	set, err := dataset.Load("correlated", size, 0.5, 1)
	if err != nil {
		return err
	}
	data, _ := notebook.NewData("Two inputs", set) // there are no classes
	n := notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Data: notebook.Sets{"two": data},
		Cells: []notebook.Cell{{ID: "cell", Type: notebook.Regression, Data: "two", Show: []string{notebook.ThreeD}}},
	}
	link, err := s.link(n)
	if err != nil {
		return err
	}
	fmt.Printf("%4d points, turned in 3D: ", size)
	return withBrowser(ctx, s.url+link, drag)
}
