package sentence

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/words"
	"marginalia/models/notation"
)

func lineSentence(e *analysis.Evaluation, lead *analysis.Fit) string {
	base := e.Baseline()
	slope, _ := base.LineSlope()
	unit := slopeUnit(e.Data.XScale(), e.Data.YScale())
	text := fmt.Sprintf("%s finds a slope of %s%s.", base.Subject(), notation.Brief(slope), unit)
	it := "it"
	if other, ok := e.Ghost.LineSlope(); ok && !e.Ghost.Unsettled() {
		text = pullSentence(e, base, slope, other)
		// The pull ends on the slope with the outliers, which is not the one fitted when they are left out.
		if e.Excluding {
			it = "the " + notation.Brief(slope)
		}
	}
	rival := lead
	if lead == base && len(e.Fits) == 2 && !e.SideBySide() {
		rival = e.Fits[1-base.Index]
	}
	if rival == base || !rival.IsLine() || rival.Sample != base.Sample {
		return text
	}
	other, _ := rival.LineSlope()
	shrinks := rival.Has(models.OffersBudget) && base.Penalty == 0 && base.Has(models.OffersNormalEquation)
	switch {
	case notation.Brief(other) == notation.Brief(slope):
		return text + fmt.Sprintf(" %s all but agrees.", rival.Subject())
	case shrinks && math.Abs(other) < math.Abs(slope):
		return text + fmt.Sprintf(" %s shrinks %s to %s.", rival.Subject(), it, notation.Brief(other))
	}
	return text + fmt.Sprintf(" %s gives %s.", rival.Subject(), notation.Brief(other))
}

func pullSentence(e *analysis.Evaluation, fit *analysis.Fit, slope, other float64) string {
	with, without, verb := slope, other, "pull"
	count := e.Data.Outliers()
	switch {
	case e.Excluding:
		with, without, verb = other, slope, "would pull"
	case count == 1:
		verb = "pulls"
	}
	if notation.Brief(with) == notation.Brief(without) {
		return fmt.Sprintf("With or without what is marked, the %s slope is %s.", fit.Subject(), notation.Brief(with))
	}
	direction := "up"
	if with < without {
		direction = "down"
	}
	return fmt.Sprintf("%s %s the %s slope from %s %s to %s.",
		notation.Spelled(count, "outlier"), verb, fit.Subject(), notation.Brief(without), direction, notation.Brief(with))
}

func curveSentence(e *analysis.Evaluation, lead *analysis.Fit) string {
	if len(e.Used()) < 2 {
		return ""
	}
	miss := func(rmse *float64) string { return notation.Brief(e.Tidy(*rmse)) }
	text := fmt.Sprintf("%s misses the fitted points by %s (RMSE)", lead.Subject(), miss(lead.Metrics.RMSE))
	if test := lead.Metrics.TestRMSE; test != nil {
		return text + fmt.Sprintf(", and the test points by %s.", miss(test))
	}
	if first := e.Fits[0]; first != lead && first.OK() && first.Sample == lead.Sample {
		return text + fmt.Sprintf(", and %s by %s.", first.Subject(), miss(first.Metrics.RMSE)) +
			featuresSentence(lead, first)
	}
	return text + "."
}

// featuresSentence tells of two polynomials in several inputs that do not weigh the same features.
func featuresSentence(a, b *analysis.Fit) string {
	first, second := featureCount(a), featureCount(b)
	if a.Sample.Inputs() == 1 || first == second || first == 0 || second == 0 {
		return ""
	}
	return fmt.Sprintf(" The first has %s features, and the second %s.", notation.Brief(first), notation.Brief(second))
}

// featureCount counts a regression's features besides the constant. It is 0 where they have no end.
func featureCount(f *analysis.Fit) float64 {
	if !f.Kernel().Powers {
		return float64(len(f.Penalised()))
	}
	inputs, degree := float64(f.Sample.Inputs()), f.Params.Number("degree")
	if f.Params.Number("coef0") == 0 { // only the products of the highest degree are left
		return math.Round(combin.GeneralizedBinomial(inputs+degree-1, degree))
	}
	return math.Round(combin.GeneralizedBinomial(inputs+degree, degree)) - 1
}

// slopeUnit ends "a slope of 2" where the axes are not plain.
func slopeUnit(x, y notation.Scale) string {
	if x == notation.Log && y == notation.Log {
		return " on log–log axes"
	}
	rise := map[notation.Scale]string{notation.Dates: " years", notation.Hours: " hours", notation.Log: " in log₁₀ y"}
	run := map[notation.Scale]string{
		notation.Dates: " a year", notation.Hours: " an hour", notation.Log: " for each tenfold x",
	}
	return rise[y] + run[x]
}

// inputsSentence tells of a flat fit of several inputs: what a lasso keeps, or else the weights that are on show.
func inputsSentence(e *analysis.Evaluation, lead *analysis.Fit) string {
	const mostNamed = 4
	names := lead.WeightNames()
	if lead.Has(models.OffersDiamond) {
		var kept []string
		for j, w := range lead.Weights {
			if w != 0 {
				kept = append(kept, names[j])
			}
		}
		switch text := fmt.Sprintf("%s keeps %d of the %d inputs", lead.Subject(), len(kept), len(names)); {
		case len(kept) == len(names):
		case len(kept) == 0 || len(kept) > mostNamed:
			return text + "."
		default:
			return text + ": " + words.List(kept) + "."
		}
	}
	slopes := func(f *analysis.Fit) string { return notation.Brief(f.Weights[e.Input]) }
	pattern := "With the other inputs held still, %s finds a slope of %s for " +
		strings.ReplaceAll(names[e.Input], "%", "%%") + "."
	if e.Inputs() == 2 {
		slopes = func(f *analysis.Fit) string {
			return notation.Brief(f.Weights[0]) + " and " + notation.Brief(f.Weights[1])
		}
		pattern = "%s gives " + strings.ReplaceAll(words.List(names), "%", "%%") + " the slopes %s."
	}
	at := slices.IndexFunc(e.Fits, func(f *analysis.Fit) bool {
		return f != lead && f.IsLinear() && f.Sample == lead.Sample && !f.Unsettled()
	})
	if at < 0 {
		return fmt.Sprintf(pattern, lead.Subject(), slopes(lead))
	}
	first, second := lead, e.Fits[at]
	if at < lead.Index {
		first, second = second, first
	}
	return fmt.Sprintf(pattern, first.Subject(), slopes(first)) +
		fmt.Sprintf(" %s gives %s.", second.Subject(), slopes(second))
}
