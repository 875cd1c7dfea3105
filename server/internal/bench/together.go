package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"marginalia/models/notebook"
	"marginalia/static"
)

// openingTogether has a class open an exhibit's Bias and variance at one moment, on a fresh server. Each student's page
// asks for the cell and for the tab, and no two screens are equally wide.
func (b *bench) openingTogether(ctx context.Context) error {
	const students = 100
	gallery, err := static.Gallery()
	if err != nil {
		return err
	}
	for _, exhibit := range gallery {
		if at := slices.IndexFunc(exhibit.Cells, func(c notebook.Cell) bool { return c.Tab == "variance" }); at >= 0 {
			return b.withSite(ctx, func(s *site) error {
				s.openTogether(ctx, students, exhibit.Cells[at], exhibit.Data)
				return nil
			})
		}
	}
	return errors.New("no exhibit has Bias and variance open")
}

func (s *site) openTogether(ctx context.Context, students int, cell notebook.Cell, sets notebook.Sets) {
	var t tally
	start := time.Now()
	for student := range students {
		screen := map[string]any{"panel_width": 320 + 9*student}
		request := encode(map[string]any{"cell": cell, "data": sets, "screen": screen})
		for _, path := range []string{"ui/cell", "ui/panel"} {
			t.Go(func() {
				a, err := s.succeed(ctx, path, request)
				t.add(start, err != nil || !bytes.Contains(a.body, []byte(" data-figure=")))
			})
		}
	}
	t.Wait()
	fmt.Printf("%d students, %d requests without a figure; median %.0f ms, slowest %.0f ms; CPU %d ms, peak %s\n",
		students, t.failures, quantile(t.times, 0.5), quantile(t.times, 1), s.cpuTime().Milliseconds(), s.peakMemory())
}
