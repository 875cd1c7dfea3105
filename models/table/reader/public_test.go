package reader

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// publicFile reads from the folder of published data files, which are not ours to commit.
func publicFile(t *testing.T, name string) []byte {
	t.Helper()
	folder := os.Getenv("MARGINALIA_FILES")
	if folder == "" {
		t.Skip("set MARGINALIA_FILES to a folder of public data files and their expected.json")
	}
	file, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestPublicFiles(t *testing.T) {
	var cases []struct {
		File            string
		Query           Options
		Points, Classes int
		MeanX           float64 `json:"mean_x"`
		MeanY           float64 `json:"mean_y"`
		XIsDate         bool    `json:"x_is_date"`
	}
	if err := json.Unmarshal(publicFile(t, "expected.json"), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("expected.json has %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.File, func(t *testing.T) {
			imp, err := Read(t.Context(), publicFile(t, c.File), c.Query)
			if err != nil {
				t.Fatal(err)
			}
			if len(imp.Points) != c.Points || len(imp.Classes) != c.Classes || imp.XDate != c.XIsDate {
				t.Errorf("%d points, %d classes, date %t; want %d, %d, %t", len(imp.Points), len(imp.Classes),
					imp.XDate, c.Points, c.Classes, c.XIsDate)
			}
			tolerance := 1e-6 // the means are given to six decimals
			if c.XIsDate {
				tolerance = 0.01
			}
			if x, y := means(imp.Points); math.Abs(x-c.MeanX) > tolerance || math.Abs(y-c.MeanY) > 1e-6 {
				t.Errorf("means %v, %v; want %v, %v", x, y, c.MeanX, c.MeanY)
			}
		})
	}
}

func TestPublicFilesWithoutOptions(t *testing.T) {
	for file, want := range map[string]string{
		"ex2data2.txt":        "column 1|column 2|column 3",
		"iris.data":           "column 1|column 2|column 5",
		"iris_R_writecsv.csv": "Sepal.Length|Sepal.Width|Species",
		"penguins.csv":        "bill_length_mm|bill_depth_mm|species",
		"starsCYG.csv":        "log.Te|log.light|",
		"Advertising.csv":     "TV|radio|",
		"Norris.dat":          "x|y|",
		"Wampler1.dat":        "x|y|",
		"GLB.Ts+dSST.csv":     "Year|Jan|",
		"synth.tr":            "xs|ys|yc",
		"fourclass_scale":     "x1|x2|label",
	} {
		imp, err := Read(t.Context(), publicFile(t, file), Options{})
		if err != nil {
			t.Errorf("%s: %v", file, err)
		} else if got := chosen(imp); got != want {
			t.Errorf("%s: chose %s, want %s", file, got, want)
		}
	}
}
