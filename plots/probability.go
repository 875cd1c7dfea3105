package plots

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

// TiesOverlay names the overlay that marks where votes tie.
const TiesOverlay = "ties"

// decision is that of a cell's own figure, which has room for labels, and follows the overlays and the threshold.
func (s scene) decision(fit *analysis.Fit, style canvas.Style, label string) (regions, line chart.Mark) {
	threshold := s.Threshold(fit)
	switch {
	case fit.Several():
		return territories(fit, style, label, s.Cell.Draws(TiesOverlay))
	case fit.Boundless():
		return decision(fit, style, label)
	case threshold != 0:
		return thresholded(fit, threshold, style)
	case !fit.Has(models.OffersProbabilities):
		return decision(fit, style, label)
	}
	name := "P(" + shortened(fit.Classes, 90)[1] + ") = "
	if label == "" {
		label = name + "0.5"
	}
	return divided(fit, 0, style, label, func(f *chart.Frame, sampled contour.Field) {
		probabilities(f, sampled, signInks(fit), name)
	})
}

// thresholded moves the regions and the boundary to f = threshold, and leaves a trace of where they were.
func thresholded(fit *analysis.Fit, threshold float64, style canvas.Style) (regions, line chart.Mark) {
	return divided(fit, threshold, style, "f = "+notation.Brief(threshold), func(f *chart.Frame, sampled contour.Field) {
		f.Contour(sampled.Beyond(1, 0).Lines, ghostStyle, "f = 0")
	})
}

// divided shades the two sides of f = level, and lets more be drawn from the same sample of f.
func divided(
	fit *analysis.Fit, level float64, style canvas.Style, label string, more func(*chart.Frame, contour.Field),
) (regions, line chart.Mark) {
	var edge [][]vg.Point
	var sole string
	regions = func(f *chart.Frame) {
		sampled := fieldOf(fit).sample(f)
		for side, sign := range []float64{-1, 1} {
			region := sampled.Beyond(sign, sign*level)
			f.Polylines(region.Rings, tint(signInks(fit)[side], regionOpacity))
			if edge = region.Lines; region.Rings != nil {
				sole = fit.Classes[side]
			}
		}
		more(f, sampled)
	}
	return regions, func(f *chart.Frame) {
		if f.Contour(edge, style, label, fitAttrs(fit)...); len(edge) == 0 {
			f.Badge("No boundary in view: all is "+sole, "data-no-boundary", "")
		}
	}
}

// contourChances are the probabilities of the +1 class that have a contour, besides the boundary's one half.
var contourChances = []float64{0.1, 0.25, 0.75, 0.9}

// probabilities deepens each side's colour step by step as its class grows likelier. With a name for the
// probability, the contours are labelled.
func probabilities(f *chart.Frame, sampled contour.Field, inks [2]*canvas.Ink, name string) {
	const roomy = 380
	for _, chance := range contourChances {
		level, ink := math.Log(chance/(1-chance)), inks[int(math.Round(chance))]
		region, label := sampled.Beyond(math.Copysign(1, level), math.Abs(level)), notation.Brief(chance)
		f.Polylines(region.Rings, tint(ink, beyondOpacity/2))
		attrs := []string{"data-probability", label}
		switch outer := math.Abs(chance-0.5) > 0.25; {
		case name == "" || !outer && f.Size().X < roomy:
			label = ""
		case outer:
			label = name + label
		}
		f.Contour(region.Lines, stroke(ink, 1), label, attrs...)
	}
}
