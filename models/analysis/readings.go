package analysis

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strings"

	"marginalia/models/budget"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Reading is a measure's value, as a text shows it.
type Reading struct {
	Text string `json:"text"`
	TeX  string `json:"tex"`
	// Dial is nil unless the measure is a setting, which the reader can change in the text.
	Dial *Dial `json:"dial,omitempty"`
}

// Dial says how a setting is dragged or stepped.
type Dial struct {
	Label string  `json:"label"`
	Path  string  `json:"path"`
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Log   bool    `json:"log"`
	Whole bool    `json:"whole"`
}

// NoReading stands where a measure has no value.
var NoReading = Reading{Text: notation.Missing, TeX: `\text{--}`}

// Read adds to Readings those mentions that name a measure. It uses the fits that the evaluation has.
func (e *Evaluation) Read(ctx context.Context, mentions []notebook.Mention) error {
	if len(mentions) == 0 || !e.Cell.HasFigure() {
		return nil
	}
	ctx, cancel := budget.WithTimeout(ctx, TimeBudget)
	defer cancel()
	if e.Readings == nil {
		e.Readings = map[notebook.Mention]Reading{}
	}
	for _, mention := range mentions {
		if IsMeasure(mention.Measure()) {
			e.Readings[mention] = e.read(ctx, mention)
		}
	}
	_, err := asProblem(ctx.Err())
	return err
}

func (e *Evaluation) readOwnWords(ctx context.Context) error {
	return e.Read(ctx, notebook.Mentions(e.Cell))
}

// ReadPastSteps fills Past. The words of earlier steps stay in sight, and their numbers are those of the figure as
// each step saved it. A step whose points are not among the saved ones has no values.
func (e *Evaluation) ReadPastSteps(ctx context.Context, saved notebook.Sets) error {
	within, cancel := budget.WithTimeout(ctx, TimeBudget)
	defer cancel()
	e.Past = map[int]*Evaluation{}
	for _, number := range e.Cell.PastNumberedSteps() {
		then, sets, err := e.Written().AtStep(number, saved)
		if err != nil {
			continue
		}
		then = then.WithoutSteps()
		then.Text, then.Tasks, then.Notes, then.Show = e.Cell.Steps[number-1].Text, nil, nil, nil
		// A step that cannot be fitted must not keep the present one from being shown.
		if past, err := Evaluate(within, then, sets); err == nil {
			e.Past[number-1] = past
		}
	}
	_, err := asProblem(ctx.Err())
	return err
}

// Reading returns what has been read for a mention, and whether that names a measure at all.
// Without an evaluation, no measure has a value.
func (e *Evaluation) Reading(mention notebook.Mention) (Reading, bool) {
	if e != nil {
		if reading, read := e.Readings[mention]; read {
			return reading, true
		}
	}
	return NoReading, IsMeasure(mention.Measure())
}

// WithReadings writes the live numbers of a plain text.
func (e *Evaluation) WithReadings(text string) string {
	fill := func(text string, pattern *regexp.Regexp, format string) string {
		return pattern.ReplaceAllStringFunc(text, func(typed string) string {
			if reading, known := e.Reading(notebook.MentionOf(pattern.FindStringSubmatch(typed)[1])); known {
				return fmt.Sprintf(format, reading.Text)
			}
			return typed
		})
	}
	return fill(fill(text, notebook.InProse, "%s"), notebook.InMaths, `\text{%s}`)
}

func (e *Evaluation) read(ctx context.Context, mention notebook.Mention) Reading {
	measure, exists := MeasureNamed(e.Cell, mention.Measure())
	fit := e.numbered(mention.Fit())
	if !exists || fit == nil && mention.Fit() != 0 {
		return NoReading
	}
	if measure.unit == setting {
		return e.readSetting(fit, measure.Name)
	}
	value := OrNaN(e.measured(ctx, measure, fit))
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return NoReading
	case measure.unit == typed:
		return readingOf(notation.Number(value, 4))
	case measure.unit == count:
		return readingOf(notation.Thousands(int(value)))
	case measure.unit == percentage:
		return readingOf(notation.Percent(value))
	case measure.unit == excess:
		return readingOf(notation.Percent(math.Round(value*1e3) / 1e5))
	case measure.unit == inY:
		value = e.Tidy(value)
	}
	return readingOf(notation.Steady(value, 3))
}

// numbered returns one of the cell's fits, counted from 1, or for 0 the one in focus. A hidden one is nil.
func (e *Evaluation) numbered(number int) *Fit {
	if number == 0 {
		return e.Focus
	}
	fit, _ := lists.Find(e.Fits, func(f *Fit) bool { return e.Cell.Position(f.Index) == number-1 })
	return fit
}

// readSetting also reads a fit that has failed, so that a drag can come back from the value that broke it.
func (e *Evaluation) readSetting(fit *Fit, name string) Reading {
	for _, c := range e.Controls(fit) {
		value, isNumber := c.Value.(float64)
		if c.Name != name || !isNumber || c.Void {
			continue
		}
		reading := readingOf(notation.Number(value, 4))
		reading.Dial = &Dial{
			Label: c.Label, Path: c.Path, Value: value, Low: c.SliderMin, High: c.SliderMax,
			Log: c.Log, Whole: c.Kind == "integer",
		}
		return reading
	}
	return NoReading
}

var forTeX = strings.NewReplacer("−", "-", "%", `\%`, ",", "{,}")

func readingOf(text string) Reading {
	tex := forTeX.Replace(text)
	if mantissa, exponent, found := strings.Cut(tex, "e"); found {
		tex = mantissa + `{\cdot}10^{` + exponent + `}`
	}
	return Reading{Text: text, TeX: tex}
}
