package server

import (
	"math"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/dataset"
)

var (
	numberInPath = regexp.MustCompile(`-?[\d.]+(e[-+]\d+)?`)
	framePath    = regexp.MustCompile(`<path d="([^"]*)" data-frame="([^"]*)"`)
)

func numbersIn(text string) (numbers []float64) {
	for _, found := range numberInPath.FindAllString(text, -1) {
		v, _ := strconv.ParseFloat(found, 64)
		numbers = append(numbers, v)
	}
	return numbers
}

// drawnAcross reads from a figure where the middle of a marked element stands on the horizontal axis.
func drawnAcross(t *testing.T, svg, attribute string) (value, pixel float64) {
	t.Helper()
	before, _, found := strings.Cut(svg, " "+attribute)
	if !found {
		t.Fatalf("the figure has no %s", attribute)
	}
	element := before[strings.LastIndex(before, "<"):]
	corners := numbersIn(strings.Split(element, `"`)[1]) // a circle's cx, or a path's corners
	var xs []float64
	for k := 0; k < len(corners); k += 2 {
		xs = append(xs, corners[k])
	}
	frame := framePath.FindStringSubmatch(svg)
	box, span := numbersIn(frame[1]), numbersIn(frame[2])
	pixel = (span[1] - span[0]) / (box[2] - box[0])
	return span[0] + pixel*((floats.Min(xs)+floats.Max(xs))/2-box[0]), pixel
}

func TestPointsAreDrawnAtTheDistancesThatTheAPIGives(t *testing.T) {
	site := openSite(t, Config{})
	for name, params := range map[string]models.Params{
		"two_matter":    {"kernel": "linear", "c": 0.3},
		"breast_cancer": {"kernel": "linear", "standardize": true},
		"penguins_3d":   {"kernel": "rbf", "standardize": true},
	} {
		set, err := dataset.Load(name, 0, 0.5, 1)
		if err != nil {
			t.Fatal(err)
		}
		request := asJSON(t, map[string]any{"model": "svm", "params": params, "points": set.Points, "predict": set.Points})
		var fit struct {
			Predictions []float64
			Metrics     struct {
				Width float64 `json:"margin_width"`
			}
		}
		site.post("/api/v1/fit", request).has(http.StatusOK).into(&fit)
		svg, margin := site.post("/api/v1/figure", request).has(http.StatusOK).body, 1.0
		if params["kernel"] == "linear" {
			margin = fit.Metrics.Width / 2
		}
		wanted := map[string]float64{`data-fit="svm"`: 0, `data-margin="-1"`: -margin, `data-margin="1"`: margin}
		for i, f := range fit.Predictions {
			wanted[`data-point="`+strconv.Itoa(i)+`"`] = f * margin
		}
		for attribute, want := range wanted {
			if got, pixel := drawnAcross(t, svg, attribute); math.Abs(got-want) > pixel/50 {
				t.Fatalf("%s: %s is drawn at %g, and belongs at %g", name, attribute, got, want)
			}
		}
	}
}
