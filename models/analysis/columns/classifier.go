package columns

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
)

// classColumns returns what any classifier says about its points.
func classColumns(f *analysis.Fit, detail bool) (columns []Column) {
	if f.Several() {
		return machineColumns(f, detail)
	}
	if detail {
		columns = append(columns, numberColumn(f, "decision", "f", true, func(i int) float64 { return f.Fitted[i] }))
	}
	columns = append(columns, numberColumn(f, "margin", "y·f", true, func(i int) float64 {
		if f.Sign(i) == 0 {
			return math.NaN()
		}
		return f.Sign(i) * f.Fitted[i]
	}))
	if f.Has(models.OffersProbabilities) {
		chance := func(i int) float64 { return models.Probability(f.Fitted[i]) }
		columns = append(columns, numberColumn(f, "probability", "P("+f.Classes[1]+")", true, chance))
	}
	return columns
}

// machineColumns gives each point's predicted class, and what each machine says of it.
func machineColumns(f *analysis.Fit, detail bool) []Column {
	columns := []Column{textColumn(f, "predicted", "Predicted", f.PredictedClass)}
	if slices.Contains(f.Tied, true) {
		tied := map[bool]string{true: "yes"}
		columns = append(columns, textColumn(f, "tied", "Tied", func(i int) string { return tied[f.Tied[i]] }))
	}
	for _, m := range f.AllMachines() {
		name, title, value := "decision", "f, "+m.Title(), func(i int) float64 { return m.Fitted[i] }
		chances := f.Form.Spec.Has(models.OffersProbabilities)
		if chances {
			name, title = "probability", "P("+m.Classes[1]+" against "+m.Classes[0]+")"
			value = func(i int) float64 { return models.Probability(m.Fitted[i]) }
			if !f.Votes() {
				title = "P(" + m.Title() + ")"
			}
		}
		if detail || chances && !f.Votes() {
			columns = append(columns, numberColumn(f, name+" ("+m.Title()+")", title, true, value))
		}
	}
	return columns
}
