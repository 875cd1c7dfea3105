package overlays

import (
	"fmt"
	"slices"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

var groupFits = &Work[[]analysis.GroupFit]{"groups’ fits", (*analysis.Evaluation).GroupFits}

var groups = &Overlay{
	Name: notebook.GroupFits, Title: "A fit for each group", Help: "The same model, on each group’s points alone.",
	In: notebook.Regression, Computes: groupFits,
	Needs: []Need{{Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool {
		return fit != nil && len(fit.Data.Groups) > 0
	}}},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		for _, fit := range fitsOfGroups(p.Lead) {
			if fit.OK() && fit.Span[0] < fit.Span[1] {
				p.Lines, p.OwnSlack = append(p.Lines, groupCurve(fit)), true
			}
		}
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		fits := fitsOfGroups(e.Focus)
		for _, fit := range fits {
			if fit.Problem != nil {
				w.addNotice(fit.Label + ": " + fit.Problem.Message)
			}
		}
		if text := slopesText(e, fits); text != "" {
			w.Scores = append(w.Scores, Score{Text: []string{fits[0].Pooled.Short + " by group: ", text}})
		}
	},
}

func fitsOfGroups(pooled *analysis.Fit) []analysis.GroupFit {
	if fits := groupFits.Of(pooled); fits != nil {
		return *fits
	}
	return nil
}

// groupCurve runs only as far as the group's points do.
func groupCurve(fit analysis.GroupFit) chart.Mark {
	return func(f *chart.Frame) {
		xs := slices.DeleteFunc(f.XAxis.Samples(f.Size().X, 1), func(x float64) bool {
			return x <= fit.Span[0] || x >= fit.Span[1]
		})
		xs = slices.Concat(fit.Span[:1], xs, fit.Span[1:])
		style := canvas.Stroke(mark.GroupGlyph(fit.Group-1).Ink, 2.6)
		f.Lines(f.Trace(xs, chart.Each(xs, fit.Curve())), style, fit.Label, "data-group", fit.Label)
	}
}

// slopesText compares the groups' lines with the pooled one. It is empty unless all are straight lines.
func slopesText(e *analysis.Evaluation, fits []analysis.GroupFit) string {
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
