package models_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"marginalia/models"
)

var shapes = []string{"separable", "overlapping", "moons", "circles", "xor", "spirals", "imbalanced", "grid", "collinear", "random"}

// cloud returns two classes of about unit scale. The grid stacks points, of both classes too.
func cloud(shape string, n int, seed uint64) []models.Point {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	points := make([]models.Point, n)
	for i := range points {
		side, u := float64(i%2*2-1), random.Float64()
		var x, y, noise float64
		switch shape {
		case "separable":
			x, y, noise = 1.2*side, 1.2*side, 0.35
		case "overlapping":
			x, y, noise = 0.6*side, 0.6*side, 0.9
		case "moons":
			x, y, noise = side*(math.Cos(math.Pi*u)-0.5), side*(math.Sin(math.Pi*u)-0.25), 0.3
		case "circles":
			x, y, noise = (1.1+side/2)*math.Cos(2*math.Pi*u), (1.1+side/2)*math.Sin(2*math.Pi*u), 0.15
		case "xor":
			x = float64(i/2%2*2 - 1)
			y, noise = side*x, 0.5
		case "spirals":
			x, y, noise = side*2*u*math.Cos(3*math.Pi*u), side*2*u*math.Sin(3*math.Pi*u), 0.08
		case "imbalanced":
			if i%10 != 1 {
				side = -1
			}
			x, y, noise = 0.5*side, 0.5*side, 0.8
		case "grid":
			x, y = float64(random.IntN(4))+side/2-1.5, float64(random.IntN(5)-2)
		case "collinear":
			x = random.NormFloat64() + side/2
			y = x / 2
		case "random":
			noise = 1
		}
		points[i] = models.Point{X: x + noise*random.NormFloat64(), Y: y + noise*random.NormFloat64(), Class: "a"}
		if side > 0 {
			points[i].Class = "b"
		}
	}
	return points
}

// wave returns a noisy sine on x from 0 to 10.
func wave(n int, seed uint64) []models.Point {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	points := make([]models.Point, n)
	for i := range points {
		x := 10 * random.Float64()
		points[i] = models.Point{X: x, Y: 5 + 3*math.Sin(x) + 0.4*random.NormFloat64()}
	}
	return points
}

func line(ys ...float64) []models.Point {
	points := make([]models.Point, len(ys))
	for i, y := range ys {
		points[i] = models.Point{X: float64(i), Y: y}
	}
	return points
}

func changed(points []models.Point, change func(*models.Point)) []models.Point {
	points = slices.Clone(points)
	for i := range points {
		change(&points[i])
	}
	return points
}

func mustFit(t testing.TB, model string, params models.Params, points []models.Point) *models.Result {
	t.Helper()
	r, err := models.Fit(t.Context(), models.Request{Model: model, Params: params, Points: points})
	if err != nil {
		t.Fatalf("%s %v on %d points: %v", model, params, len(points), err)
	}
	return r
}

// near fails unless got and want agree to tolerance × the larger of 1 and want.
func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func allNear(t testing.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d values, want %d", what, len(got), len(want))
	}
	for i := range want {
		near(t, what, got[i], want[i], tolerance)
	}
}
