package models_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

func TestAnUnknownKernelIsAnError(t *testing.T) {
	_, err := models.FindKernel("nonsense")
	wantRefusal(t, err, models.CodeInvalid, "linear, poly, rbf, laplacian, periodic, sigmoid")
	for _, spec := range models.Specs() {
		for _, kernel := range []string{"nonsense", "", "periodic", "sigmoid"} {
			if !slices.Contains(spec.Kernels(), kernel) {
				req := models.Request{Model: spec.Name, Params: models.Params{"kernel": kernel}, Points: cloud("moons", 9, 1)}
				_, err := models.Fit(t.Context(), req)
				wantRefusal(t, err, models.CodeInvalid, "kernel")
			}
		}
	}
}

// These kernels solve kernel ridge without K. Its equations, (K + λI)α + b = y with Σα = 0, must hold all the same.
func TestKernelRidgeOfALongSeriesSolvesItsEquations(t *testing.T) {
	// The x are timestamps, of which some tie.
	points := changed(wave(models.MaxKernelPoints+100, 1), func(p *models.Point) { p.X = 1.7e9 + math.Round(300*p.X) })
	probes := append(slices.Clone(points[:40]), models.Point{X: 1.7e9 - 77.5}, models.Point{X: 1.7e9 + 5000.25})
	for _, params := range []models.Params{
		{"kernel": "laplacian", "gamma": 1e-5}, {"kernel": "laplacian", "gamma": 0.01}, {"kernel": "laplacian", "gamma": 50},
		{"kernel": "periodic", "gamma": 1e-3, "period": 1885}, {"kernel": "periodic", "gamma": 40, "period": 365.25},
	} {
		for _, intercept := range []bool{false, true} {
			r := mustFit(t, models.KernelRidge, params.With("intercept", intercept).With("lambda", 0.3), points)
			k := plainKernel(r.Params)
			for _, probe := range probes {
				sum := r.Intercept
				for i, p := range points {
					sum += (p.Y - r.Fitted[i]) / 0.3 * k(models.Point{X: p.X}, models.Point{X: probe.X})
				}
				near(t, fmt.Sprint(r.Params), r.Predict(probe), sum, 1e-8)
			}
			if intercept {
				near(t, "Σα", floats.Sum(r.Alpha), 0, 1e-8)
			}
		}
	}
}

func TestLargeLaplacianFitsAreOptimal(t *testing.T) {
	for _, shape := range []string{"moons", "grid"} {
		points := cloud(shape, 1200, 1)
		if _, err := audit(mustFit(t, models.SVM, models.Params{"kernel": "laplacian"}, points), points); err != nil {
			t.Errorf("%s: %v", shape, err)
		}
	}
}

func TestThePeriodIsInTheUnitsOfX(t *testing.T) {
	params, points := models.Params{"kernel": "periodic", "gamma": 2, "period": 6.3}, wave(40, 1)
	for _, model := range []string{models.KernelRidge, models.SVR} {
		r := mustFit(t, model, params.With("standardize", true), points)
		allNear(t, "fitted", r.Fitted, mustFit(t, model, params, points).Fitted, 1e-12)
		near(t, "ten periods on", r.At(64, 0), r.At(1, 0), 1e-12)
	}
}

func TestThePeriodIsFound(t *testing.T) {
	cycles := map[string]func(angle float64) float64{
		"sine":      math.Sin,
		"saw":       func(angle float64) float64 { return math.Mod(angle, 2*math.Pi) / 2 },
		"two peaks": func(angle float64) float64 { return 0.6*math.Sin(angle) + math.Sin(2*angle) },
	}
	random := rand.New(rand.NewPCG(1, 1))
	for name, cycle := range cycles {
		for _, c := range []struct {
			n                       int
			period, count, from, up float64
		}{{144, 12, 12, 1, 0}, {200, 86400, 3.4, 1.7e9, 0}, {900, 1e-6, 41, 0, 0}, {300, 1, 8, 1981, 0.5}} {
			points := make([]models.Point, c.n)
			for i := range points {
				turns := c.count * float64(i) / float64(c.n)
				if c.n > 150 {
					turns = c.count * random.Float64()
				}
				y := cycle(2*math.Pi*turns) + c.up*turns + 0.2*random.NormFloat64()
				points[i] = models.Point{X: c.from + c.period*turns, Y: y}
			}
			got := mustFit(t, models.KernelRidge, models.Params{"kernel": "periodic"}, points).Params.Number("period")
			if drift := math.Abs(got/c.period-1) * c.count; !(drift < 0.1) {
				t.Errorf("%s, %v: got %v", name, c, got)
			}
		}
	}
}
