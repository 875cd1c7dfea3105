package reader

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// classroomFile is a file as classes and spreadsheets make them, with the points that it means.
type classroomFile struct {
	Name, Text      string
	Base64          []byte
	Query           struct{ X, Y, Class, Inputs, Encoding string }
	Points          [][]any
	YLabel          string   `json:"y_label"`
	NotColumns      []string `json:"not_columns"`
	OrRefusalNaming string   `json:"or_refusal_naming"`
}

func classroomFiles(tb testing.TB) []classroomFile {
	tb.Helper()
	var all []classroomFile
	content, err := os.ReadFile("testdata/imports.json")
	if err != nil {
		tb.Fatal(err)
	}
	if err := json.Unmarshal(content, &all); err != nil {
		tb.Fatal(err)
	}
	return all
}

func TestClassroomFiles(t *testing.T) {
	for _, c := range classroomFiles(t) {
		t.Run(c.Name, func(t *testing.T) {
			file := slices.Concat(c.Base64, []byte(c.Text))
			opts := Options{X: c.Query.X, Y: c.Query.Y, Class: c.Query.Class, Inputs: strings.Fields(c.Query.Inputs),
				Encoding: c.Query.Encoding}
			imp, err := Read(t.Context(), file, opts)
			if err == nil && imp.Warns(readHiddenRows) {
				opts.Overrule = []string{readHiddenRows}
				imp, err = Read(t.Context(), file, opts)
			}
			if err != nil {
				if c.OrRefusalNaming == "" || !strings.Contains(err.Error(), c.OrRefusalNaming) {
					t.Error(err)
				}
				return
			}
			if c.YLabel != "" && imp.YLabel != c.YLabel || slices.ContainsFunc(imp.Columns,
				func(name string) bool { return slices.Contains(c.NotColumns, name) }) {
				t.Errorf("y is %q, of %q", imp.YLabel, imp.Columns)
			}
			if c.Points != nil && len(imp.Points) != len(c.Points) {
				t.Fatalf("got %v, skipped %v", imp.Points, imp.Skipped)
			}
			for i, want := range c.Points {
				p := imp.Points[i]
				if math.Hypot(p.X-want[0].(float64), p.Y-want[1].(float64)) > 1e-4 ||
					len(want) > 2 && p.Class != want[2] {
					t.Errorf("got %v, want %v", p, want)
				}
			}
		})
	}
}
