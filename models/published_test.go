package models_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"marginalia/models"
)

func publishedLines(t *testing.T, name string) []string {
	folder := os.Getenv("MARGINALIA_FILES")
	if folder == "" {
		t.Skip("set MARGINALIA_FILES to the folder of published data files")
	}
	content, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(content)), "\n")
}

func number(t *testing.T, text string) float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Each NIST file lists its certified coefficients B0, B1, … in a header of 60 lines, then y and x.
func TestNISTCertifiedCoefficients(t *testing.T) {
	for _, name := range []string{"Norris", "Pontius", "NoInt1", "Filip", "Wampler1", "Wampler4"} {
		t.Run(name, func(t *testing.T) {
			var points []models.Point
			var certified []float64
			for at, text := range publishedLines(t, name+".dat") {
				switch fields := strings.Fields(text); {
				case at >= 60:
					points = append(points, models.Point{X: number(t, fields[1]), Y: number(t, fields[0])})
				case at >= 30 && len(fields) == 3 && fields[0][0] == 'B':
					certified = append(certified, number(t, fields[1]))
				}
			}
			intercept := name != "NoInt1"
			r := mustFit(t, models.OLS, models.Params{"degree": max(1, len(certified)-1), "intercept": intercept}, points)
			got := r.Weights
			if intercept {
				got = append([]float64{r.Intercept}, got...)
			}
			digits := 15.0
			for j := range got {
				digits = min(digits, -math.Log10(math.Abs(got[j]/certified[j]-1)))
			}
			if t.Logf("%.1f digits", digits); !(digits >= 7) {
				t.Errorf("got %v, want %v", got, certified)
			}
		})
	}
}

func stars(t *testing.T) []models.Point {
	var points []models.Point
	for _, text := range publishedLines(t, "starsCYG.csv")[1:] {
		fields := strings.Split(text, ",")
		points = append(points, models.Point{X: number(t, fields[1]), Y: number(t, fields[2])})
	}
	return points
}

// Rousseeuw and Leroy (1987) name stars 11, 20, 30 and 34 as giants; 7 and 9 are borderline.
func TestGiantStarsAreSuggested(t *testing.T) {
	points := stars(t)
	found, err := models.SuggestOutliers(t.Context(), models.Request{Model: models.OLS, Points: points})
	if giants := slices.DeleteFunc(found, func(i int) bool { return i == 6 || i == 8 }); err != nil || !slices.Equal(giants, []int{10, 19, 29, 33}) {
		t.Errorf("got %v, %v", giants, err)
	}
}

// James, Witten, Hastie and Tibshirani (2013), table 3.4, to the digits printed there.
func TestAdvertising(t *testing.T) {
	var points []models.Point
	for _, text := range publishedLines(t, "Advertising.csv")[1:] {
		row := strings.Split(text, ",")
		points = append(points, with(number(t, row[1]), number(t, row[4]), number(t, row[2]), number(t, row[3])))
	}
	r, err := models.Fit(t.Context(), models.Request{Model: models.OLS, Points: points, Interval: 0.95})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%.3f %.3f ± %.4f", r.Intercept, r.Weights, r.StandardErrors)
	if want := "2.939 [0.046 0.189 -0.001] ± [0.3119 0.0014 0.0086 0.0059]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRobustLinesThroughTheStars(t *testing.T) {
	points := stars(t)
	median, trimmed := mustFit(t, models.TheilSen, nil, points), mustFit(t, models.LTS, nil, points)
	near(t, "the median slope", median.Weights[0], 1.7273, 3e-5)
	near(t, "the trimmed slope", trimmed.Weights[0], 3.71, 2e-3)
	if trimmed.Objective > 2.69304 || !trimmed.Converged {
		t.Errorf("trimmed squares reaches %v, with warnings %v", trimmed.Objective, trimmed.Warnings)
	}
}

// The counts are LIBSVM's.
func TestHeartScale(t *testing.T) {
	var points []models.Point
	for _, text := range publishedLines(t, "heart_scale") {
		fields, vector := strings.Fields(text), make([]float64, 13)
		for _, field := range fields[1:] {
			index, value, _ := strings.Cut(field, ":")
			vector[int(number(t, index))-1] = number(t, value)
		}
		points = append(points, models.Classification.Point(vector...))
		points[len(points)-1].Class = fields[0]
	}
	for kernel, right := range map[string]float64{"linear": 229, "rbf": 234} {
		r := mustFit(t, models.SVM, models.Params{"kernel": kernel, "gamma": 1.0 / 13}, points)
		if near(t, kernel, 270**r.Metrics.Accuracy, right, 1e-12); !r.Converged {
			t.Error(r.Warnings)
		}
	}
}

func TestMelbournesTemperaturesAreForecast(t *testing.T) {
	var points []models.Point
	for _, text := range publishedLines(t, "daily-min-temperatures.csv")[1:] {
		date, value, _ := strings.Cut(strings.ReplaceAll(text, `"`, ""), ",")
		day, err := time.Parse(time.DateOnly, date)
		if err != nil {
			t.Fatal(err)
		}
		points = append(points, models.Point{X: float64(day.Unix() / 86400), Y: number(t, value), Test: day.Year() > 1988})
	}
	r := mustFit(t, models.KernelRidge, models.Params{"kernel": "periodic", "gamma": 1}, points)
	near(t, "the period, in days", r.Params.Number("period"), 365.25, 3e-3)
	mean := mustFit(t, models.OLS, models.Params{"degree": 0}, points)
	if *r.Metrics.TestRMSE > 0.7**mean.Metrics.TestRMSE {
		t.Errorf("the last two years are missed by %v, and by the mean by %v", *r.Metrics.TestRMSE, *mean.Metrics.TestRMSE)
	}
}
