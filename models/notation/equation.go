package notation

import (
	"math"
	"strings"

	"marginalia/models"
)

// Equation writes a polynomial so that typing it into a calculator reproduces the curve.
func Equation(q models.Equation) string {
	variable, where := "x", ""
	if q.Centre != 0 || q.Scale != 1 {
		variable, where = "u", ", where\u00a0u\u00a0=\u00a0"+substitution(q)
	}
	var terms []string
	for power, c := range q.Coefficients {
		term := signOf(c) + InFull(math.Abs(c))
		if len(terms) == 0 {
			term = InFull(c)
		}
		if power > 0 {
			term += "\u00a0" + variable
		}
		if power > 1 {
			term += Superscript(power)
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

func substitution(q models.Equation) string {
	text := "x"
	if q.Centre != 0 {
		text = "x\u00a0" + signOf(-q.Centre) + InFull(math.Abs(q.Centre))
	}
	if q.Centre != 0 && q.Scale != 1 {
		text = "(" + text + ")"
	}
	if q.Scale != 1 {
		text += "/" + InFull(q.Scale)
	}
	return text
}

// Setting writes a parameter's value as it appears in a label: "λ = 60", "degree 3", "RBF".
func Setting(p models.Parameter, value any) string { return SettingTo(p, value, 3) }

// SettingTo is Setting to so many digits.
func SettingTo(p models.Parameter, value any, digits int) string {
	label := strings.ToLower(p.Label)
	switch v := value.(type) {
	case bool:
		if v {
			return label
		}
		return "no " + label
	case string:
		if kernel := models.LookupKernel(v); p.Name == "kernel" {
			return kernel.Title
		}
		if v == models.Balanced || Choice(v) != v {
			return Choice(v)
		}
		return label + " " + v
	case float64:
		if p.Symbol == "" {
			return label + " " + Number(v, digits)
		}
		return p.Symbol + " = " + Number(v, digits)
	}
	return "automatic " + Symbol(p)
}

// Symbol is a parameter's shortest name in a sentence.
func Symbol(p models.Parameter) string {
	if p.Symbol == "" {
		return strings.ToLower(p.Label)
	}
	return p.Symbol
}
