package notation

import (
	"cmp"
	"strings"

	"marginalia/models"
)

var choiceWords = map[string]string{
	models.OneAgainstOne:  "one against one",
	models.OneAgainstRest: "one against the rest",
}

// Choice puts a value of a parameter that is a choice in plain words.
func Choice(value string) string { return cmp.Or(choiceWords[value], value) }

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
func Symbol(p models.Parameter) string { return cmp.Or(p.Symbol, strings.ToLower(p.Label)) }
