package notation

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"marginalia/models"
	"marginalia/models/lists"
)

// Columns names what a fit was made from.
type Columns struct {
	X, Y           string
	XScale, YScale Scale
	Inputs         []string
}

// Summary writes a fit as plain text, for a terminal. Its numbers are ASCII, to be pasted into a program.
func Summary(w io.Writer, request models.Request, r *models.Result, names Columns) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name, format string, args ...any) {
		value := fmt.Sprintf(format, args...)
		fmt.Fprintf(table, "%s\t%s\n", strings.Map(blankControl, name), strings.Map(blankControl, value))
	}
	measure := func(name string, value *float64) {
		if value != nil {
			row(name, "%.6g", *value)
		}
	}
	row("model", "%s", r.Model+summarySettings(r))
	axes := []string{"x", "y"}
	if r.Classes != nil {
		axes = []string{"x1", "x2"}
	}
	if r.Classes != nil && names.Inputs != nil {
		// Among inputs that go by their own names, x1 and x2 could be taken for two of those.
		axes = []string{names.X, names.Y}
		first := []string{names.X + scaleNotes[names.XScale], names.Y + scaleNotes[names.YScale]}
		row("inputs", "%s", strings.Join(append(first, names.Inputs...), ", "))
	} else {
		row(axes[0], "%s", names.X+scaleNotes[names.XScale])
		row(axes[1], "%s", names.Y+scaleNotes[names.YScale])
	}
	if len(r.Classes) == 2 {
		row("classes", "%s (-1), %s (+1)", r.Classes[0], r.Classes[1])
	} else if r.Classes != nil {
		row("classes", "%s", strings.Join(r.Classes, ", "))
	}
	row("points", "%s", summaryCounts(request))
	weights := r.Weights
	equation, explicit := r.Equation()
	if explicit && (weights == nil || weightsCancel(r, request.Points)) {
		row("equation", "%s", inASCII(Equation(equation)))
		weights = nil
	} else if weights != nil {
		row("intercept", "%.10g", r.Intercept)
	}
	powers := len(weights) - len(names.Inputs)
	for j, weight := range weights {
		switch {
		case r.Classes != nil && j < len(axes):
			row("weight of "+axes[j], "%.10g", weight)
		case j >= powers:
			row("weight of "+names.Inputs[j-powers], "%.10g", weight)
		case j == 0:
			row("weight of x", "%.10g", weight)
		default:
			row(fmt.Sprintf("weight of x^%d", j+1), "%.10g", weight)
		}
	}
	if r.Weights == nil && !explicit && len(r.Classes) <= 2 {
		row("intercept", "%.10g (--json gives each point's alpha)", r.Intercept)
	}
	m := r.Metrics
	measure("R2", m.R2)
	measure("RMSE", m.RMSE)
	measure("test RMSE", m.TestRMSE)
	measure("accuracy", m.Accuracy)
	measure("test accuracy", m.TestAccuracy)
	for _, class := range r.Recall {
		row("recall of "+class.Class, "%.6g (%s)", class.Recall, Plural(class.Points, "point"))
	}
	for _, machine := range r.Machines {
		row("machine", "%s", summaryMachine(machine))
	}
	if m.SupportVectors != nil {
		row("support vectors", "%d", *m.SupportVectors)
	}
	if r.Trimmed != nil {
		kept := lists.Drop(r.Trimmed, func(trimmed bool) bool { return trimmed })
		row("trimmed", "%s (--json says which)", Plural(len(r.Trimmed)-len(kept), "point"))
	}
	measure("margin width", m.MarginWidth)
	if r.Converged {
		row("objective", "%.6g", r.Objective)
	} else {
		row("objective", "%.6g (not proven to be the optimum)", r.Objective)
	}
	return table.Flush()
}

// summaryMachine gives one machine's sides, its objective and its certificate.
func summaryMachine(m *models.Result) string {
	text := fmt.Sprintf("%s (-1), %s (+1): objective %.6g", m.Classes[0], m.Classes[1], m.Objective)
	if m.DualityGap != nil {
		text += fmt.Sprintf(", duality gap %.2g", *m.DualityGap)
	}
	return text
}

// weightsCancel reports whether ten digits of each weight would not give the curve back, as with powers of years.
func weightsCancel(r *models.Result, points []models.Point) bool {
	var reach, largestTerm float64
	for _, p := range points {
		reach = max(reach, math.Abs(p.X))
	}
	for j, weight := range r.Weights {
		largestTerm = max(largestTerm, math.Abs(weight)*math.Pow(reach, float64(j+1)))
	}
	const mostCancelling = 1e6
	return largestTerm > mostCancelling*(slices.Max(r.Fitted)-slices.Min(r.Fitted))
}

var (
	exponents = regexp.MustCompile(`[⁰¹²³⁴-⁹]+`)
	toASCII   = strings.NewReplacer("\u00a0", " ", "−", "-",
		"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

func inASCII(equation string) string {
	return toASCII.Replace(exponents.ReplaceAllString(equation, "^$0"))
}

// blankControl keeps a file's names from breaking the table or commanding the terminal.
func blankControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// summarySettings leaves out the minor choices that are at their defaults.
func summarySettings(r *models.Result) string {
	var text strings.Builder
	for _, p := range models.Parameters(r.Model, r.Params.Text("kernel")) {
		value := r.Params[p.Name]
		switch {
		case p.Kind != "number" && p.Minor && value == p.Default, r.Params.Bool(p.Unless):
		case p.Kind == "number":
			fmt.Fprintf(&text, ", %s = %.6g", p.Name, r.Params.Number(p.Name))
		default:
			fmt.Fprintf(&text, ", %s = %v", p.Name, value)
		}
	}
	return text.String()
}

var scaleNotes = map[Scale]string{Dates: " (in years)", Hours: " (in hours)", Log: " (its base-10 logarithm)"}

func summaryCounts(request models.Request) string {
	var fitted, outliers, held int
	for _, p := range request.Points {
		switch {
		case p.Test:
			held++
		case p.Outlier && request.ExcludeOutliers:
			outliers++
		default:
			fitted++
		}
	}
	text := fmt.Sprint(fitted)
	if outliers > 0 {
		text += fmt.Sprintf(", and %d left out as outliers", outliers)
	}
	if held > 0 {
		text += fmt.Sprintf(", and %d held out for testing", held)
	}
	return text
}
