package notation

import (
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
		term := SignedInFull(c)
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
		text = "x\u00a0" + SignedInFull(-q.Centre)
	}
	if q.Centre != 0 && q.Scale != 1 {
		text = "(" + text + ")"
	}
	if q.Scale != 1 {
		text += "/" + InFull(q.Scale)
	}
	return text
}
