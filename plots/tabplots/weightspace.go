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
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// WeightSpace returns the squared error against the weights with each budget, and what else the fit has to show.
func WeightSpace(e *analysis.Evaluation, s *tabs.WeightSpace, within plots.TabSpace) []plots.Figure {
	draws := []func(*analysis.Evaluation, *tabs.WeightSpace, plots.Size) plots.Figure{ellipses}
	if len(s.Free) == 1 {
		draws[0] = parabola
	}
	if s.Lines != nil {
		draws = append(draws, linePlane)
	}
	if s.Allowance != nil && !s.Diamond && e.Cell.Offers("dual") {
		draws = append(draws, ridgeDual)
	}
	// Two figures share the first row. The second is that of lines if my line is placed, and otherwise the dual.
	if len(draws) == 3 && e.Cell.MyLine == nil {
		draws[1], draws[2] = draws[2], draws[1]
	}
	var figures []plots.Figure
	for _, draw := range draws {
		size := within.Half()
		if len(draws) == 1 {
			size = within.Whole()
		}
		size.Height += 30
		figure := draw(e, s, size)
		figure.Wide = len(draws) == 1
		figures = append(figures, figure)
	}
	return figures
}

func weightLabel(s *tabs.WeightSpace, j int) string {
	return "weight of " + s.Names[j] + ", as fitted"
}

// allowances lists the budgets to draw, that of the fit in focus last.
func allowances(s *tabs.WeightSpace) []*tabs.Allowance {
	if s.Allowance == nil {
		return s.Others
	}
	return append(slices.Clone(s.Others), s.Allowance)
}

// reachOf returns how far a budget lets one weight go.
func reachOf(a *tabs.Allowance) float64 {
	if a.Diamond {
		return a.Budget
	}
	return math.Sqrt(a.Budget)
}

// freeInk is that of the cell's own OLS, if it has one.
func freeInk(e *analysis.Evaluation) *canvas.Ink {
	for _, fit := range e.Succeeded() {
		if fit.Has(models.OffersNormalEquation) && !fit.HasBudget() {
			return fitted.Style(fit).Stroke
		}
	}
	return canvas.Black
}

func parabola(e *analysis.Evaluation, s *tabs.WeightSpace, size plots.Size) plots.Figure {
	free, ink := s.Free[0], freeInk(e)
	errorAt := func(w float64) float64 { return s.Least + s.Curvature[0][0]*(w-free)*(w-free) }
	xs, caption := []float64{-1.1 * free, 1.9 * free}, "OLS takes the weight at the bottom of the parabola."
	marks := []chart.Mark{chart.Curve(errorAt, canvas.Stroke(ink, 2.5), ""),
		chart.Spot(free, s.Least, canvas.Solid(ink), "OLS")}
	if s.Allowance != nil {
		edge, ink, label := reachOf(s.Allowance), fitted.Style(s.Fit).Stroke, "w² = t"
		if s.Diamond {
			label = "|w| = t"
		}
		xs, caption = append(xs, -edge, edge),
			s.Fit.Title+" takes the lowest point of the parabola that the shaded budget allows."
		marks = slices.Insert(marks, 0, stripe(-edge, edge, canvas.Tint(ink, 0.12)),
			chart.Post(-edge, canvas.Stroke(ink, 1.5), label), chart.Post(edge, canvas.Stroke(ink, 1.5), ""))
	}
	for _, a := range allowances(s) {
		marks = append(marks, chart.Spot(a.Weights[0], a.Error, canvas.Solid(fitted.Style(a.Fit).Stroke), a.Fit.Short))
	}
	return single("weights/space", "Squared error against the weight", unspent(s, caption), size, chart.Chart{
		X:     over(weightLabel(s, 0), xs...),
		Y:     over("squared error ‖e‖²", s.Least, errorAt(-0.6*free)),
		Marks: marks,
	})
}

// From this correlation on, the ellipses are a valley. Its floor is where the error is within valleyDepth of the least.
const alike, valleyDepth = 0.9, 0.1

func ellipses(e *analysis.Evaluation, s *tabs.WeightSpace, size plots.Size) plots.Figure {
	// The largest budget that binds passes through OLS. With that in view, the axes hold still as λ moves.
	reach, ink := math.Hypot(s.Free[0], s.Free[1]), freeInk(e)
	if slices.ContainsFunc(allowances(s), func(a *tabs.Allowance) bool { return a.Diamond }) {
		reach = math.Abs(s.Free[0]) + math.Abs(s.Free[1])
	}
	axis := func(j int) chart.Axis { return over(weightLabel(s, j), -reach, reach, 1.3*s.Free[j]) }
	faint := canvas.Faded(canvas.Stroke(canvas.Muted, 1), 0.6)
	c := chart.Chart{X: axis(0), Y: axis(1), Equal: true}
	c.Marks = []chart.Mark{chart.Level(0, faint, ""), chart.Post(0, faint, "")}
	a := s.Curvature
	atZero := a[0][0]*s.Free[0]*s.Free[0] + 2*a[0][1]*s.Free[0]*s.Free[1] + a[1][1]*s.Free[1]*s.Free[1]
	for _, share := range []float64{0.2, 0.45, 0.7, 1, 1.4, 1.9} {
		c.Marks = append(c.Marks,
			mark.Region(errorContour(s, share*share*atZero), canvas.Faded(canvas.Stroke(ink, 1), 0.35), 0, ""))
	}
	caption := "Each ellipse joins weights of equal squared error."
	if r := s.Correlation(); math.Abs(r) >= alike {
		caption = "The two features move together, so the error has a long valley: " +
			"all along its shaded floor it is within " +
			notation.Percent(valleyDepth) + " of the least."
		c.Marks = append(c.Marks,
			mark.Region(errorContour(s, valleyDepth*s.Least), canvas.Faded(canvas.Stroke(ink, 1), 0.5), 0.25, ""))
	}
	var spots []chart.Mark
	for _, a := range allowances(s) {
		style := fitted.Style(a.Fit)
		c.Marks = append(c.Marks, budget(a, a == s.Allowance))
		spots = append(spots, chart.Spot(a.Weights[0], a.Weights[1], canvas.Solid(style.Stroke), a.Fit.Short))
	}
	if s.Allowance != nil {
		column := func(j int) []float64 { return lists.Map(s.Path, func(w []float64) float64 { return w[j] }) }
		c.Marks = append(c.Marks,
			mark.Region(errorContour(s, s.Error-s.Least), canvas.Stroke(ink, 2), 0,
				"‖e‖² = "+notation.Number(s.Error, 3)),
			chart.Line(column(0), column(1), canvas.Stroke(canvas.Black, 2, 1, 5), ""))
		caption += " " + touching(s.Allowance)
	}
	c.Marks = append(append(c.Marks, chart.Spot(s.Free[0], s.Free[1], canvas.Solid(ink), "OLS")), spots...)
	return single("weights/space", "Weight space", unspent(s, caption), size, c)
}

func touching(a *tabs.Allowance) string {
	where := "the budget’s disc"
	switch {
	case a.Diamond && (a.Weights[0] == 0) != (a.Weights[1] == 0):
		where = "the budget’s diamond: at a corner, so one weight is exactly 0"
	case a.Diamond:
		where = "the budget’s diamond"
	}
	return a.Fit.Title + " is where the smallest ellipse touches " + where + ". The dots are its path as λ grows."
}

// unspent replaces a caption that speaks of a budget that binds.
func unspent(s *tabs.WeightSpace, caption string) string {
	if s.Allowance != nil && s.Unspent {
		return "The budget is larger than OLS needs, so some of it stays unspent and λ = 0."
	}
	return caption
}

const turnSteps = 1440

// errorContour is the ellipse on which the squared error exceeds its least value by excess.
func errorContour(s *tabs.WeightSpace, excess float64) mark.Loop {
	// With Curvature = RᵀR, the ellipse is Free + √excess · R⁻¹(cos, sin).
	a, radius := s.Curvature, math.Sqrt(max(excess, 0))
	r11 := math.Sqrt(a[0][0])
	r12 := a[0][1] / r11
	r22 := math.Sqrt(max(a[1][1]-r12*r12, 1e-16*a[1][1]))
	return mark.Around(turnSteps, func(cos, sin float64) (x, y float64) {
		second := radius * sin / r22
		return s.Free[0] + (radius*cos-r12*second)/r11, s.Free[1] + second
	})
}

func budget(a *tabs.Allowance, inFocus bool) chart.Mark {
	style, reach, steps, label := fitted.Style(a.Fit), reachOf(a), 180, a.Norm()+" ≤ t"
	if a.Diamond {
		steps = 4
	}
	if style.Width = 2; !inFocus {
		style.Width, label = 1.4, ""
	} else {
		style.Dashes = nil
	}
	rim := mark.Around(steps, func(cos, sin float64) (x, y float64) { return reach * cos, reach * sin })
	return mark.Layer("budget", mark.Region(rim, style, 0.1, label))
}
