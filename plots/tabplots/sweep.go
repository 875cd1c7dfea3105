package tabplots

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// series is one labelled line of a path.
type series struct {
	label string
	style canvas.Style
	value func(tabs.PathStep) float64
}

// Sweep returns the tiles, and what the fit offers along the whole range of the parameter.
func Sweep(e *analysis.Evaluation, s *tabs.Sweep, within plots.TabSpace) []plots.Figure {
	figures, steps := []plots.Figure{tiles(e, s, within)}, s.Path
	if len(steps) < 2 {
		return figures
	}
	fit, across := e.Focus, dial{s.Across.Parameter, e}
	symbol := notation.Symbol(across.Parameter)
	xs := lists.Map(steps, func(s tabs.PathStep) float64 { return across.at(s.Value) })
	path := func(name, title, caption string, y chart.Axis, lines ...series) {
		c := chart.Chart{X: across.axis(steps[0].Value, steps[len(steps)-1].Value), Y: y, Attrs: across.picks("x")}
		all := []float64{0}
		for _, line := range lines {
			ys := lists.Map(steps, line.value)
			all, c.Marks = append(all, ys...), append(c.Marks, chart.Line(xs, ys, line.style, line.label))
		}
		c.Y.Range, c.Marks = chart.Around(all...), append(c.Marks, across.post(), partialIf(s.Partial))
		figures = append(figures, single("sweep/"+name, title, caption, within.Half(), c))
	}
	one := func(value func(tabs.PathStep) float64) series { return series{"", mark.LineStyles[0], value} }
	const adopt = " Click to adopt a value."
	weighted := func(s tabs.PathStep) bool { return len(s.Weights) > 0 }
	if fit.Has(models.OffersWeights) && slices.ContainsFunc(steps, weighted) {
		figures = append(figures, sweptWeights(across, steps, within.Half()))
	}
	if fit.Has(models.OffersSmoother) {
		path("freedom", "Effective degrees of freedom",
			"Roughly how many numbers the fit is free to choose at each "+symbol+".",
			chart.Axis{Label: "tr H"}, one(func(s tabs.PathStep) float64 { return s.Freedom }))
	}
	if fit.Has(models.OffersMargins) {
		path("margin", "Margin width", "How wide the margin is, for each "+symbol+"."+adopt,
			chart.Axis{Label: "2 / ‖w‖", Scale: notation.Log},
			one(func(s tabs.PathStep) float64 { return math.Log10(s.MarginWidth) }))
	}
	if fit.Has(models.OffersSupportVectors) {
		path("support", "Support vectors", "The count of ringed points, for each "+symbol+".",
			chart.Axis{Label: "support vectors", Whole: true},
			one(func(s tabs.PathStep) float64 { return s.SupportVectors }))
		path("terms", "The objective’s two terms", "The higher line is what the solver is mostly paying for.",
			chart.Axis{Label: "value", Scale: notation.Log},
			series{"½‖w‖²", mark.LineStyles[0], func(s tabs.PathStep) float64 { return visibleLog(s.Penalty, s.Loss) }},
			series{"C Σξ", mark.LineStyles[1], func(s tabs.PathStep) float64 { return visibleLog(s.Loss, s.Penalty) }})
	}
	if len(figures)%2 == 0 || len(figures) == 1 {
		path("error", "Error on the fitted points", "How closely the fit follows the points that it has seen."+adopt,
			chart.Axis{Label: errorName(e, "RMSE")}, one(func(s tabs.PathStep) float64 { return s.Error }))
	}
	return figures
}

// visibleLog is log₁₀ of a term, or NaN where it is only rounding beside the other.
func visibleLog(term, other float64) float64 {
	const rounding = 1e-7
	if term <= rounding*other {
		return math.NaN()
	}
	return math.Log10(term)
}

// sweptWeights names the weights of every step, some of which a low degree lacks.
func sweptWeights(across dial, steps []tabs.PathStep, size plots.Size) plots.Figure {
	names := slices.MaxFunc(steps, func(a, b tabs.PathStep) int { return len(a.Names) - len(b.Names) }).Names
	steps = slices.Clone(steps)
	for i, step := range steps {
		if len(step.Names) == len(names) {
			continue
		}
		steps[i].Weights = lists.Map(names, func(name string) float64 {
			if at := slices.Index(step.Names, name); at >= 0 {
				return step.Weights[at]
			}
			return math.NaN()
		})
	}
	figure := pathsFigure(across, names, steps, nil)
	figure.Name, figure.Title, figure.Size = "sweep/weights", "Weights", tallFor(size, len(names))
	figure.Caption = "The weights as they are fitted, for each " + notation.Symbol(across.Parameter) +
		". Click to adopt a value."
	return figure
}
