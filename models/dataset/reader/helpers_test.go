package reader

import (
	"errors"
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
