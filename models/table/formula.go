package table

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"marginalia/models/internal/spelling"
)

// maxFormulaLength also bounds a formula's cost on a row, since it has no loops.
const maxFormulaLength = 200

// FormulaError is a mistake in a column's formula, at the characters From up to To, counted from 0.
type FormulaError struct {
	Column, Message string
	From, To        int
}

func (e *FormulaError) Error() string {
	return fmt.Sprintf("In the formula of %.40q, at character %d: %s", e.Column, e.From+1, e.Message)
}

// Unwrap makes it a *models.Error too.
func (e *FormulaError) Unwrap() error { return invalid("%s", e.Error()) }

// Compute returns a new column that a formula makes of the table's, and the names of those that it reads. A row is
// missing where the result, or a step on the way to it, is undefined or infinite. Its error is a *FormulaError.
func (t *Table) Compute(name, text string) (c Column, reads []string, err error) {
	f := formula{table: t}
	at, mistake := f.compile(text)
	if mistake != nil {
		mistake.Column, mistake.To = name, min(max(mistake.To, mistake.From+1), utf8.RuneCountInString(text))
		mistake.From = max(0, min(mistake.From, mistake.To-1))
		return c, nil, mistake
	}
	c = Column{Name: name, Kind: Number, Numbers: make([]float64, t.Len())}
	for row := range c.Numbers {
		c.Numbers[row] = at(row)
	}
	return c, f.used, nil
}

// Term compiles a formula, which then reads the table's numbers as they are at each call.
func (t *Table) Term(text string) (func(row int) float64, bool) {
	f := formula{table: t}
	at, mistake := f.compile(text)
	return at, mistake == nil
}

// What a formula can use. Each means what it does in NumPy.
var (
	constants = map[string]float64{"pi": math.Pi, "π": math.Pi, "e": math.E}

	functionsOfOne = map[string]func(float64) float64{
		"abs": math.Abs, "sqrt": math.Sqrt, "exp": math.Exp,
		"log": math.Log, "ln": math.Log, "log2": math.Log2, "log10": spelling.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"floor": math.Floor, "ceil": math.Ceil, "round": math.RoundToEven, "sign": sign,
	}

	functionsOfTwo = map[string]func(a, b float64) float64{
		"min": math.Min, "max": math.Max, "atan2": math.Atan2, "hypot": math.Hypot,
	}

	operators = map[string]func(a, b float64) float64{
		"+": func(a, b float64) float64 { return a + b },
		"-": func(a, b float64) float64 { return a - b },
		"*": func(a, b float64) float64 { return a * b },
		"/": func(a, b float64) float64 { return a / b },
		"^": math.Pow, "**": math.Pow, "%": remainder,
	}
)

// Functions lists the functions that a formula can call.
func Functions() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(functionsOfOne)), maps.Keys(functionsOfTwo))
	slices.Sort(names)
	return names
}

func sign(v float64) float64 {
	if v == 0 {
		return 0
	}
	return math.Copysign(1, v)
}

// remainder has the sign of b. math.Mod takes a step for each bit of the quotient, so a huge one is undefined here.
func remainder(a, b float64) float64 {
	if math.Abs(a/b) > 1<<53 {
		return math.NaN()
	}
	r := math.Mod(a, b)
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	return r
}
