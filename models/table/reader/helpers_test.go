package reader

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

func read(t *testing.T, file string, opts Options) *Import {
	t.Helper()
	imp, err := Read(t.Context(), []byte(file), opts)
	if err != nil {
		t.Fatalf("reading %s: %v", quote(file), err)
	}
	return imp
}

// refused checks an error's code and a part of its message, and returns the partial result.
func refused(t *testing.T, file string, opts Options, code, cause string) *Import {
	t.Helper()
	imp, err := Read(t.Context(), []byte(file), opts)
	var refusal *models.Error
	if !errors.As(err, &refusal) || refusal.Code != code || !strings.Contains(refusal.Message, cause) {
		t.Errorf("reading %s: got error %v, want %s with %q", quote(file), err, code, cause)
	}
	return imp
}

// points makes points from x, y, x, y, ….
func points(coordinates ...float64) []models.Point {
	var list []models.Point
	for pair := range slices.Chunk(coordinates, 2) {
		list = append(list, models.Point{X: pair[0], Y: pair[1]})
	}
	return list
}

func means(points []models.Point) (x, y float64) {
	for _, p := range points {
		x, y = x+p.X, y+p.Y
	}
	return x / float64(len(points)), y / float64(len(points))
}

// chosen gives the names of the chosen columns as "x|y|class".
func chosen(imp *Import) string {
	names := row{cells: imp.Columns}
	return names.cell(imp.X) + "|" + names.cell(imp.Y) + "|" + names.cell(imp.Class)
}

// codes gives the codes of the warnings with spaces between.
func codes(imp *Import) string {
	var list []string
	for _, w := range imp.Warnings {
		list = append(list, w.Code)
	}
	return strings.Join(list, " ")
}

// example is a file, and its points as "x label|y label: x y class, …" with the codes of its warnings.
// Where want has no labels, they are not checked. Lines are set apart by "¶".
type example struct {
	file, want, warnings string
	opts                 Options
}

func spelled(imp *Import) string {
	var list []string
	for _, p := range imp.Points {
		list = append(list, strings.TrimSpace(fmt.Sprintf("%.7g %.7g %s", p.X, p.Y, p.Class)))
	}
	return strings.Join(list, ", ")
}

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, c := range examples {
		c.opts.thisYear = 2026
		imp, err := Read(t.Context(), []byte(lines(c.file)), c.opts)
		if err != nil {
			t.Errorf("%s: %v", c.file, err)
			continue
		}
		got := spelled(imp)
		if strings.Contains(c.want, ": ") {
			got = imp.XLabel + "|" + imp.YLabel + ": " + got
		}
		if got != c.want || codes(imp) != c.warnings {
			t.Errorf("%s\n got %s [%s], skipped %v\nwant %s [%s]", c.file, got, codes(imp), imp.Skipped, c.want,
				c.warnings)
		}
	}
}

func lines(file string) string { return strings.ReplaceAll(file, "¶", "\n") }

func overrule(code string) Options { return Options{Overrule: []string{code}} }
