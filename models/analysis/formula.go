package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/notation"
)

// mostTerms is how many weights an equation spells out.
const mostTerms = 4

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

// Formulas writes a regression's curve if that can be done in a line, and again for little room, where a polynomial of
// many terms is only named. A straight classifier has the second alone.
func (f *Fit) Formulas() (full, short string) {
	if !f.OK() {
		return "", ""
	} else if f.Sample.Classified {
		return "", f.lineFormula()
	}
	switch equation, explicit := f.Equation(); {
	case f.Sample.Inputs() > 1 && f.Weights != nil:
		if count := countNonZero(f.Penalised()); count > mostTerms {
			full = fmt.Sprintf("y = Σ wⱼ xⱼ %s, with %d weights", notation.Signed(f.Intercept, 3), count)
		} else {
			full = f.FormulaInFull()
		}
	case explicit:
		if full = notation.Equation(equation); countNonZero(equation.Coefficients) > mostTerms {
			short = fmt.Sprintf("a polynomial of degree %d", len(equation.Coefficients)-1)
		}
	case f.Has(models.OffersDual) && f.Weights == nil:
		full = "y = Σ αᵢ k(xᵢ, x) " + notation.Signed(f.Intercept, 3) +
			", with ‖w‖ = " + notation.Brief(math.Sqrt(f.NormSquared))
	}
	full = f.OnScales(full)
	return full, cmp.Or(short, full)
}

func countNonZero(values []float64) int {
	return floats.Count(func(v float64) bool { return v != 0 }, values)
}

// lineFormula gives a classifier's w and b, if its line is in two inputs and about the origin.
func (f *Fit) lineFormula() string {
	line, straight := f.ShortLine()
	if !straight || !slices.Equal(line.Centre, []float64{0, 0}) {
		return ""
	}
	return "f = " + notation.InFull(line.Weights[0]) + "\u00a0x₁ " + notation.SignedInFull(line.Weights[1]) + "\u00a0x₂ " +
		notation.SignedInFull(line.Intercept)
}

// OnScales rewrites a formula so that it holds for what the axes show: dates, or a log scale.
func (f *Fit) OnScales(formula string) string {
	x := f.Sample.Data.XScale()
	if x == notation.Log && f.Sample.Inputs() > 1 { // the weights' names say so already
		x = notation.Plain
	}
	return notation.OnScales(formula, x, f.Sample.Data.YScale())
}
