package overlays

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// GroupFit is a fit repeated on one group's points. It may have failed.
type GroupFit struct {
	*analysis.Fit
	Pooled *analysis.Fit
	// Group counts from 0, and Span is how far its fitted points reach across.
	Group int
	Span  [2]float64
}

// GroupFits repeats a regression, with the same settings, on each group that has points to fit.
var GroupFits = &Work[[]GroupFit]{"groups’ fits", fitGroups}

var groups = &Overlay{
	Name: notebook.GroupFits, Title: "A fit for each group", Help: "The same model, on each group’s points alone.",
	In: notebook.Regression, Computes: GroupFits,
	Needs: []Need{{Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool {
		return fit != nil && len(fit.Data.Groups) > 0
	}}},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		for _, fit := range GroupFits.Of(p.Lead) {
			if fit.OK() && fit.Span[0] < fit.Span[1] {
				p.Lines, p.OtherLines = append(p.Lines, groupCurve(fit)), true
			}
		}
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		fits := GroupFits.Of(e.Focus)
		for _, fit := range fits {
			if fit.Problem != nil {
				w.addNotice(fit.Label + ": " + fit.Problem.Message)
			}
		}
		if text := slopesText(e, fits); text != "" {
			w.Verdicts = append(w.Verdicts, analysis.Verdict{Text: []string{fits[0].Pooled.Short + " by group: ", text}})
		}
	},
}

func fitGroups(ctx context.Context, e *analysis.Evaluation, pooled *analysis.Fit) (fits []GroupFit, _ error) {
	if pooled == e.Focus {
		pooled = e.Baseline() // a penalty that suits all the points would flatten a few
	}
	for i, name := range pooled.Data.Groups {
		fit := pooled.Only(func(p notebook.Point) bool { return p.Group == i+1 })
		span := [2]float64{math.Inf(1), math.Inf(-1)}
		for _, k := range fit.Sample.Used() {
			span = [2]float64{min(span[0], fit.Sample.Across(k)), max(span[1], fit.Sample.Across(k))}
		}
		if span[0] > span[1] {
			continue
		}
		if err := fit.Run(ctx); err != nil {
			return nil, err
		}
		fit.Label = name
		fits = append(fits, GroupFit{fit, pooled, i, span})
	}
	return fits, nil
}

// groupCurve runs only as far as the group's points do.
func groupCurve(fit GroupFit) chart.Mark {
	return func(f *chart.Frame) {
		xs := slices.DeleteFunc(f.XAxis.Samples(f.Size().X, 1), func(x float64) bool {
			return x <= fit.Span[0] || x >= fit.Span[1]
		})
		xs = slices.Concat(fit.Span[:1], xs, fit.Span[1:])
		style := canvas.Stroke(mark.GroupGlyph(fit.Group).Ink, 2.6)
		f.Lines(f.Trace(xs, lists.Map(xs, fit.Curve())), style, fit.Label, "data-group", fit.Label)
	}
}

// slopesText compares the groups' lines with the pooled one. It is empty unless all are straight lines.
func slopesText(e *analysis.Evaluation, fits []GroupFit) string {
	if len(fits) == 0 || !fits[0].Pooled.IsLine() {
		return ""
	}
	pooled, _ := fits[0].Pooled.LineSlope()
	pooled = e.Tidy(pooled)
	var parts []string
	reversed := len(fits) > 1
	for _, fit := range fits {
		slope, _ := fit.LineSlope()
		if reversed = reversed && fit.IsLine() && e.Tidy(slope)*pooled < 0; fit.IsLine() {
			parts = append(parts, notation.Number(e.Tidy(slope), 2)+" for "+fit.Label)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	text := fmt.Sprintf("the slope is %s; pooled, it is %s.", strings.Join(parts, ", "), notation.Number(pooled, 2))
	if reversed {
		text += " Pooling reverses the trend that every group has."
	}
	return text
}
