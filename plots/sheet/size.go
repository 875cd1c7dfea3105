// Package sheet sets figures and words on pages of a given size, and writes those as SVG, PNG, PDF or GIF.
package sheet

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/plots"
	"marginalia/plots/internal/chart"
)

// pointsIn has the units of a Length. A pixel is that of CSS.
var pointsIn = map[string]float64{"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1, pixels: 0.75}

const pixels = "px"

// Length is a number with a unit, such as 84mm. Without a unit it counts the pixels of a figure on the page.
type Length struct {
	Value float64
	Unit  string
}

// UnmarshalText reads a length that has a unit. An empty text is no length.
func (l *Length) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	if *l = (Length{}); typed == "" {
		return nil
	}
	number := strings.TrimRight(typed, "abcdefghijklmnopqrstuvwxyz")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if *l = (Length{value, typed[len(number):]}); err != nil || pointsIn[l.Unit] == 0 || !(value > 0 && value < 1e6) {
		return invalid("A size is a positive number with mm, in or px, such as 84mm, and not %.20q.", text)
	}
	return nil
}

// UnmarshalJSON also takes a plain number.
func (l *Length) UnmarshalJSON(text []byte) error {
	if value, err := strconv.ParseFloat(string(text), 64); err == nil || string(text) == "null" {
		*l = Length{Value: value}
		return nil
	}
	return l.UnmarshalText([]byte(strings.Trim(string(text), `"`)))
}

func (l Length) String() string {
	if l.Value == 0 {
		return ""
	}
	return strconv.FormatFloat(l.Value, 'g', 6, 64) + l.Unit
}

func (l Length) points() float64 { return max(l.Value, 0) * pointsIn[cmp.Or(l.Unit, pixels)] }

// FontSize is in points.
type FontSize float64

const leastFont, largestFont = 4, 96

// UnmarshalText reads 9 or 9pt. An empty text is no size.
func (f *FontSize) UnmarshalText(text []byte) error {
	typed := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(string(text)), "pt"))
	value, err := strconv.ParseFloat(cmp.Or(typed, "0"), 64)
	if *f = FontSize(value); err != nil || typed != "" && !(value >= leastFont && value <= largestFont) {
		return invalid("A font size is from %d to %d points, and not %.20q.", leastFont, largestFont, text)
	}
	return nil
}

// UnmarshalJSON takes a number or a text.
func (f *FontSize) UnmarshalJSON(text []byte) error {
	return f.UnmarshalText([]byte(strings.Trim(strings.TrimPrefix(string(text), "null"), `"`)))
}

// Sheet is the size of a file's pages and of their text. What is left out suits the rest.
type Sheet struct {
	Width    Length   `json:"width"`
	Height   Length   `json:"height"`
	FontSize FontSize `json:"font_size"`
}

// Preset is a sheet for a usual purpose.
type Preset struct {
	Name, Title string
	Sheet
}

// Presets lists them. A column of a paper is as high as its figure needs.
var Presets = []Preset{
	{"slide", "Slide", Sheet{Length{280, "mm"}, Length{155, "mm"}, 18}},
	{"paper", "Paper column", Sheet{Length{84, "mm"}, Length{}, 9}},
	{"screen", "Screen", Sheet{Length{1280, pixels}, Length{800, pixels}, 16}},
}

// Or fills in what the sheet leaves out from the preset of a name, if that is not empty.
func (s Sheet) Or(preset string) (Sheet, error) {
	for _, p := range Presets {
		if p.Name == preset {
			return Sheet{cmp.Or(s.Width, p.Width), cmp.Or(s.Height, p.Height), cmp.Or(s.FontSize, p.FontSize)}, nil
		}
	}
	if preset != "" {
		return s, invalid("A preset is slide, paper or screen, not %.20q.", preset)
	}
	return s, nil
}

// AsOnPage reports whether nothing is measured in a unit, so that a figure keeps the size that the page would give it.
func (s Sheet) AsOnPage() bool { return s.Width.Unit == "" && s.Height.Unit == "" && s.FontSize == 0 }

func (s Sheet) unit() string { return cmp.Or(s.Width.Unit, s.Height.Unit, pixels) }

// scale is how many points one unit of a figure takes. Figures are drawn in units in which text has its usual size,
// so their lines and marks keep in step with it.
func (s Sheet) scale() float64 {
	if s.AsOnPage() {
		return 1
	}
	return cmp.Or(float64(s.FontSize)/chart.TextSize, pointsIn[pixels])
}

// Limits on a figure's sides, in its units.
const (
	leastWidth, leastHeight = 150, 110
	longestSide             = 4000
)

// FigureSize returns the size for which to lay a figure out.
func (s Sheet) FigureSize() plots.Size {
	if s.AsOnPage() {
		return plots.Size{Width: s.Width.Value, Height: s.Height.Value}
	}
	const usualWidth, shape, lowest = 760, 0.62, 240
	width, height := s.Width.points()/s.scale(), s.Height.points()/s.scale()
	width = cmp.Or(width, height/shape, usualWidth)
	return plots.Size{Width: width, Height: cmp.Or(height, max(shape*width, lowest))}
}

// checkSide says in the sheet's own unit what is wrong with a side, which is in a figure's units.
func (s Sheet) checkSide(side, least float64, adjective string) error {
	unit, per := s.unit(), s.scale()/pointsIn[s.unit()]
	start := fmt.Sprintf("With text of %.3g pt, this figure", s.scale()*chart.TextSize)
	switch {
	case s.AsOnPage(): // the figure has bounded its own size
	case side < least:
		return invalid("%s must be at least %g%s %s. Make it larger, or its text smaller.",
			start, math.Ceil(10*least*per)/10, unit, adjective)
	case side > longestSide:
		return invalid("%s can be at most %g%s %s. Make it smaller, or its text larger.",
			start, math.Floor(longestSide*per), unit, adjective)
	}
	return nil
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
