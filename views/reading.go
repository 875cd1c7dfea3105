package views

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/notebook"
)

// fitRow is one fit in the table beside a regression.
type fitRow struct {
	*notebook.Fit
	slope, intercept string
	// equation is set where the slope and intercept do not say it all.
	equation string
}

func fitRows(fits []*notebook.Fit) (rows []fitRow, allStraight bool) {
	allStraight = !slices.ContainsFunc(fits, func(fit *notebook.Fit) bool { _, straight := fit.Slope(); return !straight })
	digits := 3
	for _, fit := range fits {
		row := fitRow{Fit: fit}
		switch equation, explicit := fit.Equation(); {
		case allStraight && equation.Centre == 0 && equation.Scale == 1 && mostDigits(equation) <= columnDigits:
			// The columns then carry the equation, so they need its digits.
			digits = max(digits, mostDigits(equation))
		case explicit:
			row.equation = equationText(equation)
		default:
			row.equation = fmt.Sprintf("y = Σ αᵢ k(xᵢ, x) %s, with ‖w‖ = %s", signed(fit.Intercept, 3), number(math.Sqrt(fit.NormSquared)))
		}
		rows = append(rows, row)
	}
	for i, row := range rows {
		slope, _ := row.Slope()
		rows[i].slope, rows[i].intercept = steady(slope, digits), steady(row.Intercept, digits)
	}
	return rows, allStraight
}

// columnDigits is what the table has room for.
const columnDigits = 5

func mostDigits(equation models.Equation) (digits int) {
	for _, c := range equation.Coefficients {
		digits = max(digits, digitsOf(c))
	}
	return digits
}

// steady keeps trailing zeros, so that a column holds still during a drag.
func steady(v float64, digits int) string {
	text := notebook.Number(v, digits)
	if v == 0 || strings.Contains(text, "e") {
		return text
	}
	missing := digits - len(strings.TrimLeft(strings.Replace(text, ".", "", 1), "−0"))
	if missing > 0 && !strings.Contains(text, ".") {
		text += "."
	}
	return text + strings.Repeat("0", max(missing, 0))
}

func digitsOf(v float64) int {
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'e', -1, 64), "e")
	return len(strings.Replace(mantissa, ".", "", 1))
}

// inFull writes a number that is already rounded as it should be shown.
func inFull(v float64) string { return notebook.Number(v, digitsOf(v)) }

func signOf(v float64) string {
	if v < 0 {
		return "−\u00a0"
	}
	return "+\u00a0"
}

func signed(v float64, digits int) string { return signOf(v) + notebook.Number(math.Abs(v), digits) }

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// equationText writes a polynomial so that typing it into a calculator reproduces the curve.
func equationText(q models.Equation) string {
	variable, where := "x", ""
	if q.Centre != 0 || q.Scale != 1 {
		variable, where = "u", "x"
		if q.Centre != 0 {
			where = "x\u00a0" + signOf(-q.Centre) + inFull(math.Abs(q.Centre))
		}
		if q.Centre != 0 && q.Scale != 1 {
			where = "(" + where + ")"
		}
		if q.Scale != 1 {
			where += "/" + inFull(q.Scale)
		}
		where = ", where\u00a0u\u00a0=\u00a0" + where
	}
	var terms []string
	for power, c := range q.Coefficients {
		term := signOf(c) + inFull(math.Abs(c))
		if len(terms) == 0 {
			term = inFull(c)
		}
		if power > 0 {
			term += "\u00a0" + variable
		}
		if power > 1 {
			term += superscripts.Replace(strconv.Itoa(power))
		}
		if c != 0 {
			terms = append(terms, term)
		}
	}
	if terms == nil {
		return "y = 0"
	}
	return "y = " + strings.Join(terms, " ") + where
}

func objectiveTex(fit *notebook.Fit) string {
	b := " + b"
	if !fit.Params.Bool("intercept") {
		b = ""
	}
	switch {
	case fit.Model == models.SVM && fit.Params.Bool("hard_margin"):
		return `\min \tfrac12\|w\|^2`
	case fit.Model == models.SVM:
		return `\min \tfrac12\|w\|^2 + C\sum\xi_i`
	case fit.Model == models.KernelRidge:
		return `\min \|K\alpha` + b + ` - y\|^2 + \lambda\alpha^\top\! K\alpha`
	case fit.Model == models.Ridge:
		return `\min \|Xw` + b + ` - y\|^2 + \lambda\|w\|^2`
	case fit.Model == models.Huber:
		return `\min \sum h_\delta(e_i)`
	}
	return `\min \|Xw` + b + ` - y\|^2`
}

// warnings gathers the fits' warnings, each once.
func warnings(fits ...*notebook.Fit) (messages []string) {
	for _, fit := range fits {
		for _, warning := range fit.Warnings {
			if !slices.Contains(messages, warning.Message) {
				messages = append(messages, warning.Message)
			}
		}
	}
	return messages
}

// stuck reports whether a fit ran out of time or digits, which standardizing or a lower C can mend.
func stuck(e *notebook.Evaluation) bool {
	return slices.ContainsFunc(e.Fits, (*notebook.Fit).Provisional) || e.Problem != nil && e.Problem.Code == models.CodeOutOfReach
}

// settingsText stands in for the controls on paper.
func settingsText(e *notebook.Evaluation) string {
	parts := []string{notebook.Setting("kernel", e.Cell.Params) + " kernel"}
	for _, name := range []string{"degree", "gamma", "coef0", "lambda", "c", "hard_margin", "powers"} {
		switch parameter, applies := e.Cell.Parameter(name); {
		case applies && parameter.Kind != "bool":
			parts = append(parts, notebook.Setting(name, e.Cell.Params))
		case applies && e.Cell.Params.Bool(name):
			parts = append(parts, strings.ToLower(parameter.Label))
		}
	}
	if e.Cell.Type == notebook.Regression && !e.Cell.Params.Bool("intercept") {
		parts = append(parts, "no intercept")
	}
	return strings.TrimSpace(strings.Join(parts, ", ") + ". " + e.Data.Credit)
}

func conditionText(cell notebook.Cell, c notebook.Condition, now *float64) string {
	text := cell.Measure(c.Measure).Title + " " + strings.Replace(c.Is, "_", " ", 1) + " " + inFull(c.Value)
	if now == nil {
		return text + " (no value yet)"
	}
	// Show enough digits that a near miss does not read as a hit.
	digits := 3
	for digits < 8 && *now != c.Value && notebook.Number(*now, digits) == inFull(c.Value) {
		digits++
	}
	return text + " (now " + notebook.Number(*now, digits) + ")"
}

var roleRows = []option{
	{models.RoleMargin, "on the margin, ξ = 0"},
	{models.RoleInside, "inside it, 0 < ξ ≤ 1"},
	{models.RoleMisclassified, "misclassified, ξ > 1"},
}

// score writes R², to a fixed number of places so that the column holds still.
func score(r2 *float64) string {
	if r2 == nil || *r2 < -10 {
		return optional(r2)
	}
	return strings.Replace(strconv.FormatFloat(float64(int(math.Round(*r2*1000)))/1000, 'f', 3, 64), "-", "−", 1)
}

// widthLabel warns that with a curved boundary, 2/‖w‖ is no distance on the figure.
func widthLabel(fit *notebook.Fit) string {
	if fit.Params.Text("kernel") == "linear" {
		return "margin width"
	}
	return "margin width, in features"
}

// badlyScaled reports whether the inputs are fitted so far from unit scale that a lower C would not help.
func badlyScaled(e *notebook.Evaluation) bool {
	return !e.Cell.Params.Bool("standardize") && max(-e.View.X[0], e.View.X[1], -e.View.Y[0], e.View.Y[1]) > 100
}
