package views

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/notation"
)

// option is one choice of a segmented control or a list.
type option struct {
	value any
	label string
}

// slider describes a range with a box for an exact value.
type slider struct {
	models.Parameter
	id    string
	value float64
	// digits shortens a computed value; by default the box shows six.
	digits int
	// effect holds the attributes that say what moving it does.
	effect templ.Attributes
	// automatic marks a value that was chosen from the data; emptying the box restores that.
	automatic, optional bool
	// fromZero makes the low end of a logarithmic slider stand for 0.
	fromZero bool
	// tag qualifies the label.
	tag string
}

func bind(path string) templ.Attributes { return templ.Attributes{"data-bind": path} }

// look is bind for what changes only the view of a cell, and so is no step of undo.
func look(path string) templ.Attributes {
	return templ.Attributes{"data-bind": path, "data-quiet": true}
}

func edit(action string) templ.Attributes { return templ.Attributes{"data-edit": action} }

func editOf(action, name string) templ.Attributes {
	return templ.Attributes{"data-edit": action, "data-name": name}
}

// applies is a button's effect: it gives the fit in focus these settings.
func applies(settings models.Params) templ.Attributes {
	return templ.Attributes{"data-edit": "set", "data-settings": asJSON(settings)}
}

func (s slider) position(value float64) string {
	value = min(max(value, s.SliderMin), s.SliderMax)
	if s.Log {
		value = math.Log10(value)
	}
	return exact(value)
}

func (s slider) low() string {
	if s.fromZero {
		return "0"
	}
	return exact(s.SliderMin)
}

func (s slider) step() string {
	switch {
	case s.Log && s.Kind == "integer":
		return "0.01"
	case s.Log:
		return "0.05"
	case s.Kind == "integer":
		return "1"
	}
	return exact(math.Pow10(int(math.Round(math.Log10(s.SliderMax-s.SliderMin))) - 2))
}

func (s slider) text() string {
	if s.automatic {
		return ""
	}
	return notation.Number(s.value, cmp.Or(s.digits, 6))
}

func (s slider) placeholder() string { return "auto " + notation.Number(s.value, 2) }

// letters is how many the box must hold: a number that is cut off reads as another.
func (s slider) letters() int {
	const ofASliderStep = 7 // as in 1000000, so that a drag never resizes the box
	return max(ofASliderStep, utf8.RuneCountInString(cmp.Or(s.text(), s.placeholder())))
}

// keypad is the keyboard that a phone offers. The decimal one has no minus and no e.
func keypad(whole bool, least float64) string {
	if whole && least >= 0 {
		return "numeric"
	}
	return "text"
}
