package plots

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

func drawn(t *testing.T, cellType string, params models.Params, points ...notebook.Point) []byte {
	t.Helper()
	cell := notebook.Cell{ID: "c", Type: cellType, Settings: notebook.Settings{Params: params}}
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": {Points: points}})
	if err != nil {
		t.Fatal(err)
	}
	return Main(e, Size{}).Inline()
}

// vertices reads back, in the data's units, the path that carries an attribute.
func vertices(t *testing.T, svg []byte, attribute string) (line [][2]float64) {
	t.Helper()
	pixels := func(attribute string) (values []float64) {
		path := regexp.MustCompile(`<path d="([^"]*)"[^>]* ` + attribute).FindSubmatch(svg)
		if path == nil {
			t.Fatalf("no path with %s", attribute)
		}
		for _, text := range regexp.MustCompile(`-?[\d.]+`).FindAll(path[1], -1) {
			value, _ := strconv.ParseFloat(string(text), 64)
			values = append(values, value)
		}
		return values
	}
	var x0, x1, y0, y1 float64
	if _, err := fmt.Sscan(string(regexp.MustCompile(`data-frame="([^"]*)"`).FindSubmatch(svg)[1]), &x0, &x1, &y0, &y1); err != nil {
		t.Fatal(err)
	}
	frame, path := pixels("data-frame"), pixels(attribute)
	for i := 0; i < len(path); i += 2 {
		line = append(line, [2]float64{x0 + (x1-x0)*(path[i]-frame[0])/(frame[4]-frame[0]), y0 + (y1-y0)*(path[i+1]-frame[1])/(frame[5]-frame[1])})
	}
	return line
}

func expect(t *testing.T, svg []byte, attribute string, tolerance float64, miss func(x, y float64) float64) {
	t.Helper()
	line := vertices(t, svg, attribute)
	if len(line) < 2 {
		t.Fatalf("%s is not drawn", attribute)
	}
	for _, p := range line {
		if off := math.Abs(miss(p[0], p[1])); off > tolerance {
			t.Fatalf("%s misses by %v at %v", attribute, off, p)
		}
	}
}

func TestCurveIsTheFit(t *testing.T) {
	svg := drawn(t, notebook.Regression, models.Params{"kernel": "poly", "degree": 2.0}, notebook.Point{X: -1, Y: 1}, notebook.Point{}, notebook.Point{X: 2, Y: 4})
	expect(t, svg, `data-fit="ols"`, 1e-3, func(x, y float64) float64 { return y - x*x })
}

func TestLinearBoundaryMarginsAndSlack(t *testing.T) {
	// Two stacked pairs hold w = (½, ½) and b = 0 against the one point between them.
	a, b := notebook.Point{X: -1, Y: -1}, notebook.Point{X: 1, Y: 1, Class: 1}
	svg := drawn(t, notebook.SVM, models.Params{"c": 0.4}, a, a, b, b, notebook.Point{X: 0.1, Y: 0.1, Class: 1})
	for attribute, level := range map[string]float64{`data-fit="svm"`: 0, `data-margin="1"`: 1, `data-margin="-1"`: -1} {
		expect(t, svg, attribute, 1e-3, func(x, y float64) float64 { return (x+y)/2 - level })
	}
	if slack := vertices(t, svg, `data-slack="1"`); len(slack) != 2 || math.Hypot(slack[1][0]-1, slack[1][1]-1) > 1e-3 {
		t.Errorf("the slack runs %v, not from (0.1, 0.1) to (1, 1)", slack)
	}
	if bytes.Count(svg, []byte(">×2<")) != 2 {
		t.Error("the stacked points are not counted")
	}
}

func TestRBFBoundaryIsWithinAFifthOfAPixel(t *testing.T) {
	// By symmetry, the boundary between two points is their perpendicular bisector.
	svg := drawn(t, notebook.SVM, models.Params{"kernel": "rbf", "gamma": 0.3}, notebook.Point{}, notebook.Point{X: 2, Y: 1, Class: 1})
	expect(t, svg, `data-fit="svm"`, 0.2/290, func(x, y float64) float64 { return (2*(x-1) + y - 0.5) / math.Sqrt(5) })
}

func TestNoLineWithoutABoundary(t *testing.T) {
	for name, points := range map[string][]notebook.Point{
		"w = 0":     {{}, {X: 1, Y: 1}, {X: 1, Class: 1}, {Y: 1, Class: 1}, {X: 0.4, Y: 0.7}},
		"one class": {{}, {X: 1}},
	} {
		svg := drawn(t, notebook.SVM, models.Params{"c": 1000.0}, points...)
		if bytes.Contains(svg, []byte("data-fit")) || bytes.Count(svg, []byte("data-point=")) != len(points) {
			t.Errorf("%s: want every point and no line, got %s", name, svg)
		}
	}
}

func TestLinesLieOverACrowdOfPointsAndUnderAFew(t *testing.T) {
	for count, wantOver := range map[int]bool{20: false, 1000: true} {
		points := make([]notebook.Point, count)
		for i := range points {
			points[i] = notebook.Point{X: float64(i), Y: float64(i % 7), Class: 2 * i / count}
		}
		for _, cellType := range []string{notebook.Regression, notebook.SVM} {
			svg := drawn(t, cellType, models.Params{"standardize": true}, points...)
			if over := bytes.Index(svg, []byte("data-fit=")) > bytes.LastIndex(svg, []byte("data-point=")); over != wantOver {
				t.Errorf("%s, %d points: the fit is over them: %v", cellType, count, over)
			}
		}
	}
}

func TestOnlyAFigureThatEnlargesStacksSaysSo(t *testing.T) {
	var data notebook.Data
	for i := range 40 {
		data.Points = append(data.Points, notebook.Point{X: float64(i / 2), Y: float64(i / 2 % 3)})
	}
	e, err := analysis.Evaluate(t.Context(), notebook.Cell{ID: "c", Type: notebook.Regression}, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	key := []byte("larger: stacked")
	if !bytes.Contains(Main(e, Size{}).Inline(), key) || bytes.Contains(Preview(e, Size{}).Inline(), key) {
		t.Error("the key belongs on the cell's figure, and not on an import's preview")
	}
}
