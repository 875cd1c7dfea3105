package plots

import (
	"bytes"
	"math"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

func classifierDrawn(t *testing.T, cell notebook.Cell, data notebook.Data) (*analysis.Fit, []byte) {
	t.Helper()
	cell.ID, cell.Type = "c", notebook.SVM
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	return e.Focus, Main(e, Size{}).Inline()
}

// With one point a class, each pair's boundary is their bisector, so the regions are Voronoi cells.
func TestRegionsOfLonePointsAreTheirVoronoiCells(t *testing.T) {
	data := notebook.Data{Classes: []string{"f", "e", "d", "c", "b", "a"}}
	for class := range 6 {
		data.Points = append(data.Points, notebook.Point{X: float64(class % 3), Y: float64(class / 3), Class: class})
	}
	_, svg := classifierDrawn(t, notebook.Cell{Settings: notebook.Settings{Params: models.Params{"c": 100}}}, data)
	for class, own := range data.Points {
		expect(t, svg, `data-region="`+string(rune('0'+class))+`"`, 0.002, func(x, y float64) (nearer float64) {
			for _, p := range data.Points {
				nearer = max(nearer, math.Hypot(x-own.X, y-own.Y)-math.Hypot(x-p.X, y-p.Y))
			}
			return nearer
		})
	}
	if bytes.Contains(svg, []byte("data-of=")) || bytes.Contains(svg, []byte("data-margin")) {
		t.Error("rings or margins are drawn, though no machine is chosen")
	}
}

func TestCurvedBordersLieWhereTheTwoLargestFMeet(t *testing.T) {
	data := notebook.Data{Classes: []string{"a", "b", "c"}, Points: []notebook.Point{{}, {X: 3, Class: 1}, {X: 1, Y: 2, Class: 2}}}
	params := models.Params{"kernel": "rbf", "gamma": 0.3, "multiclass": models.OneAgainstRest}
	fit, svg := classifierDrawn(t, notebook.Cell{Settings: notebook.Settings{Params: params}}, data)
	expect(t, svg, `data-fit="svm"`, 0.002, func(x, y float64) float64 {
		a, b, c := fit.Machines[0].At(x, y), fit.Machines[1].At(x, y), fit.Machines[2].At(x, y)
		return 2*max(a, b, c) + min(a, b, c) - a - b - c
	})
}

func TestTiesFillTheTriangleBetweenThreeBoundaries(t *testing.T) {
	// A pinwheel of three bars, whose pairwise boundaries miss the centre.
	data := notebook.Data{Classes: []string{"a", "b", "c"}}
	for class := range 3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(class) / 3)
		for _, along := range []float64{-0.5, 3} {
			data.Points = append(data.Points, notebook.Point{X: cos - along*sin, Y: sin + along*cos, Class: class})
		}
	}
	cell := notebook.Cell{Settings: notebook.Settings{Params: models.Params{"c": 100}}, Show: []string{"ties"}}
	fit, svg := classifierDrawn(t, cell, data)
	if _, tied := fit.ClassAt(0, 0); !tied {
		t.Fatal("the centre is no tie")
	}
	expect(t, svg, "data-ties", 0.01, func(x, y float64) float64 {
		return min(math.Abs(fit.Machines[0].At(x, y)), math.Abs(fit.Machines[1].At(x, y)), math.Abs(fit.Machines[2].At(x, y)))
	})
}

func TestProbabilityContoursAndTheThreshold(t *testing.T) {
	data := notebook.Data{Points: []notebook.Point{{X: -2}, {X: -1, Y: 1}, {X: 1, Class: 1}, {X: 2, Y: 2, Class: 1}}}
	cell := notebook.Cell{Fits: []notebook.Fit{{Model: models.Logistic}}, Settings: notebook.Settings{Params: models.Params{"c": 10}}}
	cell.Study.Threshold = 1.5
	fit, svg := classifierDrawn(t, cell, data)
	for attribute, chance := range map[string]float64{`data-probability="0.1"`: 0.1, `data-fit=`: 0.5, `data-probability="0.75"`: 0.75} {
		expect(t, svg, attribute, 0.002, func(x, y float64) float64 { return 1/(1+math.Exp(-fit.At(x, y))) - chance })
	}
	cell.Tab = analysis.ROCTab
	_, svg = classifierDrawn(t, cell, data)
	expect(t, svg, "data-fit=", 0.005, func(x, y float64) float64 { return fit.At(x, y) - 1.5 })
}
