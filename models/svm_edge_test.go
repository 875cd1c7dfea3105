package models_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"marginalia/models"
)

func TestHardMargin(t *testing.T) {
	for _, kernel := range convexKernels {
		params, points := kernel.With("hard_margin", true).With("c", 1e-3), cloud("separable", 200, 1)
		r := mustFit(t, models.SVM, params, points)
		if _, err := audit(r, points); err != nil || r.Loss != 0 {
			t.Errorf("%v: slack costs %v, %v", kernel, r.Loss, err)
		}
		req := models.Request{Model: models.SVM, Params: params, Points: cloud("grid", 100, 1)}
		_, err := models.Fit(t.Context(), req)
		wantRefusal(t, err, models.CodeNotSeparable, "same spot")
	}
	for _, width := range []float64{1e-9, 1, 1e9} {
		points := []models.Point{{Class: "a"}, {X: width, Class: "b"}, {X: 2 * width, Y: width, Class: "b"}}
		r := mustFit(t, models.SVM, models.Params{"hard_margin": true}, points)
		near(t, "margin width", *r.Metrics.MarginWidth/width, 1, 1e-9)
	}
	for _, shape := range []string{"xor", "circles", "collinear"} {
		_, err := models.Fit(t.Context(), models.Request{
			Model: models.SVM, Params: models.Params{"hard_margin": true}, Points: cloud(shape, 100, 1),
		})
		wantRefusal(t, err, models.CodeNotSeparable, "hard margin off")
	}
}

// A few points of one class amid many of the other leave no line better than a constant.
func TestNoBoundary(t *testing.T) {
	for _, n := range []int{12, 60, 500} {
		for _, c := range []float64{1e-3, 1, 1e6} {
			for _, offset := range []float64{0, 1e4} {
				points := changed(cloud("circles", n, 1), func(p *models.Point) { p.X, p.Class = p.X+offset, "a" })
				points = append(points, models.Point{X: offset, Class: "b"}, models.Point{X: offset + 0.01, Class: "b"})
				r := mustFit(t, models.SVM, models.Params{"c": c}, points)
				if !r.Warned("no_boundary") || r.Metrics.MarginWidth != nil || r.At(50, -70) != -1 ||
					*r.Metrics.SupportVectors != n+2 {
					t.Errorf("%d points, C = %g: w = %v, warnings %v", n, c, r.Weights, r.Warnings)
				}
				near(t, "objective", r.Objective/c, 4, 1e-6)
			}
		}
	}
	for _, kernel := range convexKernels {
		twins := cloud("random", 20, 1)
		twins = append(changed(twins, func(p *models.Point) { p.Class = "a" }),
			changed(twins, func(p *models.Point) { p.Class = "b" })...)
		r := mustFit(t, models.SVM, kernel, twins)
		if !r.Warned("no_boundary") || !r.Warned("intercept_not_unique") || r.At(1, 1) != 0 {
			t.Errorf("%v: f = %v, warnings %v", kernel, r.At(1, 1), r.Warnings)
		}
	}
}

// With equal classes and a small C every α is C, and b may be anywhere between its two limits.
func TestInterceptIsTheMidpoint(t *testing.T) {
	for _, kernel := range convexKernels {
		points := cloud("overlapping", 60, 2)
		r := mustFit(t, models.SVM, kernel.With("c", 1e-5), points)
		if !r.Warned("intercept_not_unique") {
			t.Errorf("%v: warnings %v", kernel, r.Warnings)
		}
		near(t, "highest plus lowest f", slices.Max(r.Fitted)+slices.Min(r.Fitted), 0, 1e-12)
	}
}

// At this scale α cannot hold the digits for a certificate, yet the boundary must still be right.
// C = 1 on inputs a factor s larger is the same problem as C = s² on the originals.
func TestBadlyScaledInputsKeepTheirBoundary(t *testing.T) {
	points := cloud("overlapping", 200, 1)
	want := mustFit(t, models.SVM, models.Params{"c": 1e6}, points)
	got := mustFit(t, models.SVM, nil, changed(points, func(p *models.Point) { p.X, p.Y = 1e9*p.X, 1e9*p.Y }))
	allNear(t, "f", got.Fitted, want.Fitted, 1e-4)
	if got.Converged || !got.Warned("not_converged") {
		t.Errorf("gap %v with warnings %v", *got.DualityGap, got.Warnings)
	}
}

func TestDeadlineGivesTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	for _, kernel := range convexKernels {
		for _, model := range []string{models.SVM, models.SVR, models.Logistic} {
			for _, points := range [][]models.Point{cloud("moons", 300, 1), blobs(3, 1000, 1)} {
				r, err := models.Fit(ctx, models.Request{Model: model, Params: kernel, Points: points})
				if err != nil || r.Converged || !r.Warned("not_converged") {
					t.Errorf("%s %v on %d points: %v", model, kernel, len(points), err)
				}
			}
		}
	}
}

func TestClassOrder(t *testing.T) {
	for _, want := range [][]string{{"9", "10"}, {"-2", "-1"}, {"10", "9a"}, {"Adelie", "Gentoo"}} {
		r := mustFit(t, models.SVM, nil, []models.Point{{X: 1, Class: want[1]}, {X: -1, Class: want[0]}})
		if !slices.Equal(r.Classes, want) || r.At(1, 0) <= 0 {
			t.Errorf("classes %v with f(1, 0) = %v, want %v", r.Classes, r.At(1, 0), want)
		}
	}
}
