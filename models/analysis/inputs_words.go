package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/notation"
)

// mostTerms is how many weights an equation or a sentence spells out.
const mostTerms = 4

// inputsFormula is FormulaInFull if that is short.
func (f *Fit) inputsFormula() string {
	if count := nonZeroWeights(f); count != nil && *count > mostTerms {
		return fmt.Sprintf("y = Σ wⱼ xⱼ %s, with %.0f weights", notation.Signed(f.Intercept, 3), *count)
	}
	return f.FormulaInFull()
}

// FormulaInFull writes a fit of several inputs in the data's units. It is empty for any other.
func (f *Fit) FormulaInFull() string {
	names := f.WeightNames()
	if f.Sample.Inputs() == 1 || len(names) == 0 || len(f.Weights) != len(names) {
		return ""
	}
	var terms []string
	digits := f.digitsForFormula()
	for j, w := range f.Weights {
		if w != 0 {
			terms = append(terms, strings.ReplaceAll(notation.Signed(w, digits), " ", "\u00a0")+"\u00a0"+names[j])
		}
	}
	return strings.Join(append([]string{"y = " + notation.Number(f.Intercept, digits)}, terms...), " ")
}

// digitsForFormula is at least 3, and more where terms cancel, so that rounding moves f by little of y's spread.
func (f *Fit) digitsForFormula() int {
	const least, most, tolerance = 3, 15, 0.01
	used, powers := f.Sample.Used(), len(f.Weights)-f.Sample.Inputs()+1
	size, low, high := 0.0, math.Inf(1), math.Inf(-1)
	for _, i := range used {
		p, sum := f.Sample.Points[i], math.Abs(f.Intercept)
		for j, w := range f.Weights {
			if j < powers {
				sum += math.Abs(w * math.Pow(p.X, float64(j+1)))
			} else {
				sum += math.Abs(w * p.Input(j-powers+1))
			}
		}
		size, low, high = max(size, sum), min(low, p.Y), max(high, p.Y)
	}
	if size == 0 || low == high {
		return least
	}
	return int(min(max(math.Ceil(math.Log10(5*size/(tolerance*(high-low)))), least), most))
}

// inputsSentence tells of a flat fit of several inputs: what a lasso keeps, or else the weights that are on show.
func (e *Evaluation) inputsSentence(lead *Fit) string {
	names := lead.WeightNames()
	if lead.Has(models.OffersDiamond) {
		var kept []string
		for j, w := range lead.Weights {
			if w != 0 {
				kept = append(kept, names[j])
			}
		}
		switch text := fmt.Sprintf("%s keeps %d of the %d inputs", lead.subject(), len(kept), len(names)); {
		case len(kept) == len(names):
		case len(kept) == 0 || len(kept) > mostTerms:
			return text + "."
		default:
			return text + ": " + joined(kept) + "."
		}
	}
	slopes := func(f *Fit) string { return notation.Brief(f.Weights[e.Input]) }
	pattern := "With the other inputs held still, %s finds a slope of %s for " + strings.ReplaceAll(names[e.Input], "%", "%%") + "."
	if e.Inputs() == 2 {
		slopes = func(f *Fit) string { return notation.Brief(f.Weights[0]) + " and " + notation.Brief(f.Weights[1]) }
		pattern = "%s gives " + strings.ReplaceAll(joined(names), "%", "%%") + " the slopes %s."
	}
	at := slices.IndexFunc(e.Fits, func(f *Fit) bool { return f != lead && f.Flat() && f.Sample == lead.Sample && !f.Unsettled() })
	if at < 0 {
		return fmt.Sprintf(pattern, lead.subject(), slopes(lead))
	}
	first, second := lead, e.Fits[at]
	if at < lead.Index {
		first, second = second, first
	}
	return fmt.Sprintf(pattern, first.subject(), slopes(first)) + fmt.Sprintf(" %s gives %s.", second.subject(), slopes(second))
}
