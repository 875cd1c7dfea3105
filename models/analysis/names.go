package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Names say what tells a fit from the others in its cell.
type Names struct {
	// Title is the model's, and Detail the settings that differ. Either alone may be ambiguous.
	Title, Detail string
	// Label is unique in the cell: "Ridge, λ = 60", or "C = 3" among fits of one model.
	Label string
	// Short is the least that is unique, for sentences: the Title, or else the Label.
	Short string

	// differences is the part of Detail in which it differs from the cell's other fits.
	differences string
}

// A trait is one thing that may tell fits apart.
type trait struct {
	key, text string
	// always marks a fit's strength, which is worth saying even where nothing differs.
	always bool
}

const (
	formTrait = "form"
	// Values that agree to fewDigits are written to manyDigits.
	fewDigits, manyDigits = 3, 8
)

// traits lists a fit's form, settings and points.
func (f *Fit) traits(digits int) []trait {
	form := f.Form
	traits := []trait{{key: formTrait, text: formText(form, f.Sample.InputNames()[:f.Sample.Inputs()])}}
	for _, p := range form.Spec.ParametersWith(form.Kernel.Name) {
		if p.Name == "kernel" || p.Name == "degree" {
			continue
		}
		t := trait{key: p.Name, always: p.Name == form.Spec.Strength}
		value := form.Params[p.Name]
		switch {
		case form.Params.Bool(p.Unless):
			overruling, _ := form.Parameter(p.Unless)
			t.text = notation.Setting(overruling, true)
		case value == nil || p.Minor && value == p.Default && p.Kind != "number" || overrules(form, p):
		default:
			t.text = notation.SettingTo(p, value, digits)
		}
		traits = append(traits, t)
	}
	return append(traits, trait{key: "data " + f.Sample.Key, text: cmp.Or(f.Data.Name, "other points")})
}

func overrules(form notebook.Form, p models.Parameter) bool {
	return slices.ContainsFunc(form.Spec.Parameters, func(other models.Parameter) bool { return other.Unless == p.Name })
}

func formText(form notebook.Form, inputs []string) string {
	degree, hasDegree := form.Params["degree"].(float64)
	switch {
	case form.Spec.Task == models.Classification && form.Kernel.Straight:
		return "linear"
	case form.Spec.Kernels() != nil && !form.Kernel.Straight && !form.Kernel.Powers:
		return form.Kernel.Title
	case len(inputs) > 1 && degree > 1 && form.Spec.Kernels() != nil:
		return fmt.Sprintf("degree %.0f in all inputs", degree)
	case len(inputs) > 1 && degree > 1:
		return fmt.Sprintf("degree %.0f in %s only", degree, inputs[0])
	case form.Plain && degree > 1:
		return fmt.Sprintf("powers to %.0f", degree)
	case hasDegree && (degree != 1 || form.Spec.Kernels() != nil):
		return fmt.Sprintf("degree %.0f", degree)
	case hasDegree || form.Spec.Kernels() != nil || form.Spec.Name == models.TheilSen:
		return flatShape(len(inputs))
	}
	return ""
}

func flatShape(inputs int) string {
	switch {
	case inputs > 2:
		return "linear"
	case inputs == 2:
		return "plane"
	}
	return "line"
}

func nameFits(fits []*Fit) {
	for _, fit := range fits {
		spec, _ := models.Lookup(fit.Stored.Model)
		fit.Title = spec.Title
	}
	if describeFits(fits, fewDigits); hasTwins(fits) {
		describeFits(fits, manyDigits)
	}
	seen := map[string]int{}
	for _, fit := range fits {
		kin, key := len(kinOf(fits, fit)), fit.Title+fit.Detail
		titled := kin == 1 || kin < len(fits) || fit.Detail == ""
		if seen[key]++; seen[key] > 1 {
			fit.Detail = strings.TrimPrefix(fmt.Sprintf("%s, no. %d", fit.Detail, seen[key]), ", ")
			fit.differences = fit.Detail
		}
		if fit.Label = fit.Detail; titled {
			fit.Label = strings.TrimSuffix(fit.Title+", "+fit.Detail, ", ")
		}
		if fit.Short = fit.Title; kin > 1 {
			fit.Short = fit.Label
		}
	}
}

func kinOf(fits []*Fit, fit *Fit) []*Fit {
	return lists.Drop(fits, func(other *Fit) bool { return other.Title != fit.Title })
}

func hasTwins(fits []*Fit) bool {
	names := lists.Map(fits, func(f *Fit) [2]string { return [2]string{f.Title, f.Detail} })
	return len(lists.Distinct(names)) < len(names)
}

func describeFits(fits []*Fit, digits int) {
	traits := lists.Map(fits, func(fit *Fit) []trait { return fit.traits(digits) })
	for i, fit := range fits {
		kin := kinOf(fits, fit)
		var details, differences []string
		for _, t := range traits[i] {
			// A form or a set of points is compared with every fit's, and a setting only with fits that have it too.
			shared := t.key == formTrait || strings.HasPrefix(t.key, "data ")
			differs := slices.ContainsFunc(fits, func(other *Fit) bool {
				at := slices.IndexFunc(traits[other.Index], func(u trait) bool { return u.key == t.key })
				if at < 0 {
					return shared
				}
				return traits[other.Index][at].text != t.text && (shared || !t.always || other.Title == fit.Title)
			})
			differs = differs && (shared || len(kin) > 1 || !isOwn(fit, t))
			if t.text != "" && differs {
				differences = append(differences, t.text)
			}
			if t.text != "" && (differs || t.always && len(kin) == 1) {
				details = append(details, t.text)
			}
		}
		fit.Detail, fit.differences = strings.Join(details, ", "), strings.Join(differences, ", ")
	}
}

// isOwn reports whether a trait is a parameter that each fit has for itself, and so says nothing across models.
func isOwn(fit *Fit, t trait) bool {
	p, _ := fit.Form.Parameter(t.key)
	return p.Own
}

// Describe names a fit by all its settings, for a printed page, which has no controls.
func (f *Fit) Describe() string {
	texts := lists.Map(f.traits(fewDigits), func(t trait) string { return t.text })
	settings := lists.Drop(texts[:len(texts)-1], func(text string) bool { return text == "" })
	return strings.Join(append([]string{f.Title}, settings...), ", ")
}

// Noun names a fit uniquely within a sentence or a table: "Ridge", or among several ridges "Ridge (λ = 3)".
func (f *Fit) Noun() string {
	if f.Short == f.Title || f.Detail == "" {
		return f.Title
	}
	return f.Title + " (" + f.Detail + ")"
}

// Subject names a fit where a sentence needs a noun. It adds the settings that differ from the other fits',
// since those may explain a result more than the model does.
func (f *Fit) Subject() string {
	if f.differences == "" {
		return f.Title
	}
	return f.Title + " (" + f.differences + ")"
}
