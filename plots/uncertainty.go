package plots

import (
	"strconv"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

var truthStyle = stroke(canvas.Black, 2.2, 0.5, 5)

// uncertainty draws what lies around the leading fit, under the lines and the points.
func (s scene) uncertainty() chart.Mark {
	var marks []chart.Mark
	if s.lead != nil && s.lead.Uncertainty != nil {
		u, ink := s.lead.Uncertainty, styleOf(s.lead).Stroke
		level := notation.Percent(analysis.BandLevel)
		if u.Bands != nil && s.Cell.Draws(analysis.ShowPrediction) {
			low, high := bandEnds(u.Bands, func(i models.Interval) [2]float64 { return i.Prediction })
			marks = append(marks, layer(analysis.ShowPrediction,
				band(u.X, low, high, tint(ink, 0.08), stroke(ink, 1.2, 5, 4), level+" prediction")))
		}
		if u.Bands != nil && s.Cell.Draws(analysis.ShowConfidence) {
			low, high := bandEnds(u.Bands, func(i models.Interval) [2]float64 { return i.Confidence })
			marks = append(marks, layer(analysis.ShowConfidence,
				band(u.X, low, high, tint(ink, 0.2), faded(stroke(ink, 1), 0.6), level+" confidence")))
		}
		if u.Samples != nil {
			marks = append(marks, layer(analysis.ShowSamples, otherSamples(u.X, u.Samples, u.Mean, ink)))
		}
	}
	if s.Cell.Draws(analysis.ShowTruth) {
		if truth := s.sample.Truth(); truth != nil {
			place := s.sample.Slice()
			height := func(x float64) float64 { return truth.Curve(place(x)) }
			marks = append(marks, layer(analysis.ShowTruth, chart.Curve(height, truthStyle, "truth")))
		}
	}
	return together(marks...)
}

func bandEnds(intervals []models.Interval, of func(models.Interval) [2]float64) (low, high []float64) {
	return each(intervals, func(i models.Interval) float64 { return of(i)[0] }),
		each(intervals, func(i models.Interval) float64 { return of(i)[1] })
}

// band shades between two edges, and is labelled along one of them.
func band(xs, low, high []float64, fill, edge canvas.Style, label string) chart.Mark {
	return func(f *chart.Frame) {
		chart.Band(xs, low, high, fill)(f)
		f.Contour(append(f.Trace(xs, low), f.Trace(xs, high)...), edge, label)
	}
}

// otherSamples draws faint lines, which labels need not avoid, and their mean.
func otherSamples(xs []float64, curves [][]float64, mean []float64, ink *canvas.Ink) chart.Mark {
	return func(f *chart.Frame) {
		for k, ys := range curves {
			f.Polylines(f.Trace(xs, ys), faded(stroke(ink, 1), 0.3), "data-sample", strconv.Itoa(k+1))
		}
		label := "mean of " + notation.Plural(len(curves), "sample")
		f.Lines(f.Trace(xs, mean), faded(stroke(canvas.Muted, 3), 0.7), label, "data-mean", "")
	}
}
