package ui

import (
	"cmp"
	"maps"
	"math"
	"unicode/utf8"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// Option is one choice of a segmented control or a list.
type Option = struct {
	Value any
	Label string
}

// Numbered offers some labels, with their places from 0 as their values.
func Numbered(labels []string) []Option {
	return lists.Make(len(labels), func(i int) Option { return Option{i, labels[i]} })
}

// Slider describes a range with a box for an exact value.
type Slider struct {
	models.Parameter
	ID    string
	Value float64
	// Digits shortens a computed value; by default the box shows six.
	Digits int
	// Effect holds the attributes that say what moving it does.
	Effect templ.Attributes
	// Automatic marks a value that was chosen from the data; emptying the box restores that.
	Automatic, Optional bool
	// FromZero makes the low end of a logarithmic slider stand for 0.
	FromZero bool
	// Tag qualifies the label.
	Tag string
	// Note is a number that follows from the value, and NoteHelp says what it is.
	Note, NoteHelp string
	// End, if not nil, lies beyond the highest value.
	End *SliderEnd
}

// SliderEnd is a switch that stands for an infinite value, as the hard margin does for C.
type SliderEnd struct {
	models.Parameter
	Path string
	// Offered lets the reader switch it.
	On, Offered bool
}

// endRoom is the share of a logarithmic slider's length that is added for its end.
const endRoom = 0.04

func (s Slider) atEnd() bool { return s.End != nil && s.End.On }

func (s Slider) reachesEnd() bool { return s.End != nil && s.End.Offered }

// lastStop is the slider's highest position.
func (s Slider) lastStop() string {
	if !s.reachesEnd() {
		return s.position(s.SliderMax)
	}
	const leastRoom = 0.1 // two steps, so that one stop is left for the highest value
	return Exact(math.Log10(s.SliderMax) + max(leastRoom, endRoom*math.Log10(s.SliderMax/s.SliderMin)))
}

// Bind makes a control set the value at a path.
func Bind(path string) templ.Attributes { return templ.Attributes{"data-bind": path} }

// Look is Bind for what changes only the view of a cell, and so is no step of undo.
func Look(path string) templ.Attributes {
	return templ.Attributes{"data-bind": path, "data-quiet": true}
}

// Edit makes a control ask the server for an edit.
func Edit(action string) templ.Attributes { return templ.Attributes{"data-edit": action} }

// EditOf is Edit about something with a name.
func EditOf(action, name string) templ.Attributes {
	return templ.Attributes{"data-edit": action, "data-name": name}
}

// Applies is a button's Effect: it gives the fit in focus these settings.
func Applies(settings models.Params) templ.Attributes {
	return templ.Attributes{"data-edit": "set", "data-settings": AsJSON(settings)}
}

func (s Slider) position(value float64) string {
	value = min(max(value, s.SliderMin), s.SliderMax)
	if s.Log {
		value = math.Log10(value)
	}
	return Exact(value)
}

func (s Slider) low() string {
	if s.FromZero {
		return "0"
	}
	return Exact(s.SliderMin)
}

func (s Slider) step() string {
	switch {
	case s.Log && s.Kind == "integer":
		return "0.01"
	case s.Log:
		return "0.05"
	case s.Kind == "integer":
		return "1"
	}
	return Exact(math.Pow10(int(math.Round(math.Log10(s.SliderMax-s.SliderMin))) - 2))
}

func (s Slider) text() string {
	if s.Automatic || s.atEnd() {
		return ""
	}
	return notation.Number(s.Value, cmp.Or(s.Digits, 6))
}

func (s Slider) boxEffect() templ.Attributes {
	effect := templ.Attributes{"size": s.letters(), "data-optional": s.Optional}
	maps.Copy(effect, s.Effect)
	if s.reachesEnd() {
		effect["data-end"] = s.End.Path
	}
	if s.atEnd() {
		effect["placeholder"], effect["disabled"] = "∞", !s.End.Offered
	} else if s.Optional {
		effect["placeholder"] = s.placeholder()
	}
	return effect
}

func (s Slider) placeholder() string { return "auto " + notation.Number(s.Value, 2) }

// letters is how many the box must hold: a number that is cut off reads as another.
func (s Slider) letters() int {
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

// LooksInto makes a button choose one machine of a fit, or with nil the whole fit.
func LooksInto(choice []int) templ.Attributes {
	return templ.Attributes{"data-set": Change("cell.machine", choice), "data-quiet": true}
}

// ControlSlider returns the slider for one of a fit's settings.
func ControlSlider(e *analysis.Evaluation, id string, c analysis.Control) Slider {
	value, _ := c.Value.(float64)
	s := Slider{Parameter: c.Parameter, ID: id, Value: value, Effect: Bind(c.Path)}
	s.Automatic, s.Optional, s.FromZero = c.Chosen, c.Default == nil && c.Own, c.Default == 0.0
	if len(e.Fits) > 1 && !e.SideBySide() {
		if s.Tag = "shared"; c.Alone {
			s.Tag = e.Focus.Title
		}
	}
	return s
}

var scaleNames = map[notation.Scale]string{notation.Dates: "date", notation.Hours: "time", notation.Log: "log"}

// ScaleBox edits a value on an axis as what it stands for.
func ScaleBox(label string, value float64, scale notation.Scale, effect templ.Attributes) templ.Component {
	text, most := Exact(value), float64(models.MaxCoordinate)
	if scale == notation.Log {
		most = math.MaxFloat64
	}
	if scale != notation.Plain {
		effect = maps.Clone(effect)
		text, effect["data-scale"] = scale.Typed(value), scaleNames[scale]
	}
	return numberBox(label, text, -most, most, false, effect)
}
