package overlays

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

var differ = &Overlay{
	Name: "differ", Title: "Where two fits differ", Help: "Shades where the fit in focus and another disagree.",
	Needs: []Need{{Met: func(e *analysis.Evaluation, fit *analysis.Fit) bool {
		rival := rivalOf(e, fit)
		return rival != nil && !fit.IsMachine() && !rival.IsMachine()
	}}},
	Draws: func(e *analysis.Evaluation, p *Pane) {
		// Side by side, the two panes show the same difference.
		one, other := e.Lead(), rivalOf(e, e.Lead())
		if other == nil || p.Lead != one && p.Lead != other {
			return
		}
		if !e.Classified {
			p.addBeneath("differ", gap(one, other))
			return
		}
		if !p.Sample.SeenAlong() {
			p.Under = append(p.Under, mark.Layer("differ", func(f *chart.Frame) {
				f.Polylines(disagreement(one, other).Sample(f).Beyond(1, 0).Rings, differTint, "data-differ", "")
			}))
		}
		p.Top = append(p.Top, framed(p, onlyRight(one, other), one, 0), framed(p, onlyRight(other, one), other, math.Pi/4))
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if e.Lead() == nil {
			return
		}
		one, other := e.Focus, rivalOf(e, e.Focus)
		title := one.Noun() + " against " + other.Noun()
		verdict := analysis.Verdict{Text: []string{title, ". " + differenceNote(e, one, other)}}
		if rivals := rivalsOf(e, one); len(rivals) > 1 {
			next := rivals[(slices.Index(rivals, other)+1)%len(rivals)]
			verdict.Button, verdict.Sets = "Against "+next.Noun(), map[string]any{"cell.study.rival": next.Stored.Style}
		}
		w.Verdicts = append(w.Verdicts, verdict)
	},
}

// rivalsOf lists the fits with a result that can be set against a fit, point by point.
func rivalsOf(e *analysis.Evaluation, fit *analysis.Fit) []*analysis.Fit {
	return slices.DeleteFunc(e.Succeeded(), func(other *analysis.Fit) bool {
		return fit == nil || other.Index == fit.Index || !analysis.SameRows(fit, other)
	})
}

// rivalOf returns the rival that the cell has chosen, or else the first, or nil.
func rivalOf(e *analysis.Evaluation, fit *analysis.Fit) *analysis.Fit {
	rivals := rivalsOf(e, fit)
	if len(rivals) == 0 {
		return nil
	}
	at := slices.IndexFunc(rivals, func(f *analysis.Fit) bool { return f.Stored.Style == e.Cell.Study.Rival })
	return rivals[max(0, at)]
}

var differTint = canvas.Tint(canvas.Amber, 0.35)

func gap(one, other *analysis.Fit) chart.Mark {
	return func(f *chart.Frame) {
		xs := f.XAxis.Samples(f.Size().X, 1.5)
		low, high := lists.Map(xs, one.Curve()), lists.Map(xs, other.Curve())
		for i := range xs {
			low[i], high[i] = min(low[i], high[i]), max(low[i], high[i])
		}
		chart.Band(xs, low, high, differTint)(f)
	}
}

// disagreement is positive where two classifiers predict different classes.
func disagreement(one, other *analysis.Fit) mark.Field {
	// The finest grid serves, since the region has sharp corners where the boundaries cross.
	field := mark.Field{Reach: [2]float64{math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat64}}
	field.On = func(xs, ys []float64) []float64 {
		if !one.Several() && !one.Boundless() && !other.Boundless() {
			values := one.Sample.OnGrid(one.Result)(xs, ys)
			floats.Mul(values, other.Sample.OnGrid(other.Result)(xs, ys))
			floats.Scale(-1, values)
			return values
		}
		ours, theirs := classesOn(one, xs, ys), classesOn(other, xs, ys)
		values := make([]float64, len(ours))
		for i := range values {
			if values[i] = 1; ours[i] == theirs[i] {
				values[i] = -1
			}
		}
		return values
	}
	return field
}

func classesOn(fit *analysis.Fit, xs, ys []float64) []int {
	fields := lists.Map(fit.Parts(), func(part *models.Result) []float64 { return fit.Sample.OnGrid(part)(xs, ys) })
	classes, values := make([]int, len(xs)*len(ys)), make([]float64, len(fields))
	for i := range classes {
		for k, field := range fields {
			values[k] = field[i]
		}
		classes[i], _ = fit.Decide(values)
	}
	return classes
}

// onlyRight lists the fitted and test points that one classifier gets right and the other wrong.
func onlyRight(right, wrong *analysis.Fit) (points []int) {
	for i, p := range right.Sample.Points {
		if (!p.Outlier || !right.Sample.Excluding) && right.Right(i) && !wrong.Right(i) {
			points = append(points, i)
		}
	}
	return points
}

// framed outlines points in the colour of the fit that gets them right: with a diamond, or turned by 45° with a square.
func framed(p *Pane, points []int, right *analysis.Fit, turn float64) chart.Mark {
	return func(f *chart.Frame) {
		reach := 2*mark.Radius(f, len(p.Dots)) + 5
		var frames [][]vg.Point
		for _, i := range points {
			if at := f.At(p.Dots[i].X, p.Dots[i].Y); f.Holds(at) {
				corners := make([]vg.Point, 5)
				for k := range corners {
					sin, cos := math.Sincos(turn + float64(k)*math.Pi/2)
					corners[k] = at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(reach))
				}
				frames = append(frames, corners)
			}
		}
		f.Polylines(frames, canvas.Stroke(fitted.Style(right).Stroke, 2),
			"data-only-right", strconv.Itoa(right.Stored.Style), "pointer-events", "none")
	}
}

func differenceNote(e *analysis.Evaluation, one, other *analysis.Fit) string {
	if e.Classified {
		return fmt.Sprintf("Points that only one of them gets right: %d for the first (◇), and %d for the second (□).",
			len(onlyRight(one, other)), len(onlyRight(other, one)))
	}
	widest := 0.0
	for _, i := range one.Sample.Used() {
		widest = max(widest, math.Abs(one.Fitted[i]-other.Fitted[i]))
	}
	return "At the fitted points their predictions differ by up to " + notation.Brief(e.Tidy(widest)) + "."
}
