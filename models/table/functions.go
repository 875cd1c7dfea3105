package table

import (
	"maps"
	"math"
	"slices"

	"marginalia/models/internal/spelling"
)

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
