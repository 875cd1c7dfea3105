package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/notation"
)

// mostTerms is how many weights an equation spells out.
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
			weight := strings.ReplaceAll(notation.Signed(w, digits), " ", "\u00a0")
			terms = append(terms, weight+"\u00a0"+bracketed(names[j], looserThanProduct))
		}
	}
	return strings.Join(append([]string{"y = " + notation.Number(f.Intercept, digits)}, terms...), " ")
}

// The signs that make a name, such as a+b or species = Gentoo, need brackets after a weight or under a power.
const (
	looserThanProduct = "+-−="
	looserThanPower   = looserThanProduct + "*/^"
)

// bracketed puts a name in brackets if it has one of the signs outside any.
func bracketed(name, signs string) string {
	depth := 0
	for _, r := range name {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0 && strings.ContainsRune(signs, r):
			return "(" + name + ")"
		}
	}
	return name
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

// Formula writes a regression's curve, or is empty where it has no short form.
func (f *Fit) Formula() string { return f.OnScales(f.plainFormula()) }

// ShortFormula is Formula, but only names a polynomial of many terms. For a straight classifier it gives w and b.
func (f *Fit) ShortFormula() string {
	if !f.OK() {
		return ""
	}
	if line, straight := f.shortLine(); straight {
		return "f = " + notation.InFull(line.Weights[0]) + "\u00a0x₁ " + signedInFull(line.Weights[1]) + "\u00a0x₂ " +
			signedInFull(line.Intercept)
	}
	if equation, explicit := f.Equation(); explicit && f.Sample.Inputs() == 1 {
		if terms := slices.DeleteFunc(slices.Clone(equation.Coefficients), isZero); len(terms) > mostTerms {
			return fmt.Sprintf("a polynomial of degree %d", len(equation.Coefficients)-1)
		}
		return f.OnScales(notation.Equation(equation))
	}
	return f.Formula()
}

func isZero(v float64) bool { return v == 0 }

// shortLine returns a classifier's line, if it is in two inputs and about the origin.
func (f *Fit) shortLine() (models.Line, bool) {
	line, straight := f.ShortLine()
	return line, straight && f.Sample.Classified && len(line.Weights) == 2 && slices.Equal(line.Centre, []float64{0, 0})
}

func signedInFull(v float64) string {
	if v < 0 {
		return "−\u00a0" + notation.InFull(-v)
	}
	return "+\u00a0" + notation.InFull(v)
}

// OnScales rewrites a formula so that it holds for what the axes show: dates, or a log scale.
func (f *Fit) OnScales(formula string) string {
	x := f.Sample.Data.XScale()
	if x == notation.Log && f.Sample.Inputs() > 1 { // the weights' names say so already
		x = notation.Plain
	}
	return notation.OnScales(formula, x, f.Sample.Data.YScale())
}

func (f *Fit) plainFormula() string {
	if !f.OK() || f.Sample.Classified {
		return ""
	}
	if f.Sample.Inputs() > 1 && f.Weights != nil {
		return f.inputsFormula()
	}
	if equation, explicit := f.Equation(); explicit {
		return notation.Equation(equation)
	}
	if f.Has(models.OffersDual) && f.Weights == nil {
		return "y = Σ αᵢ k(xᵢ, x) " + notation.Signed(f.Intercept, 3) +
			", with ‖w‖ = " + notation.Brief(math.Sqrt(f.NormSquared))
	}
	return ""
}
