// Package dataset makes sets of points, from seeded generators and a few real data sets, and writes them as CSV.
// It is not offered to other programs.
package dataset

import (
	"fmt"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// Set is a list of points and what a figure needs to label them.
type Set struct {
	Points []models.Point `json:"points"`
	XLabel string         `json:"x_label,omitempty"`
	YLabel string         `json:"y_label,omitempty"`
	// XDate and YDate say that a coordinate is a date, as a decimal year.
	XDate bool `json:"x_date,omitempty"`
	YDate bool `json:"y_date,omitempty"`
	// XTime and YTime say that a coordinate is a time of day or a duration, in hours.
	XTime bool `json:"x_time,omitempty"`
	YTime bool `json:"y_time,omitempty"`
	// XLog and YLog say that a coordinate is the base-10 logarithm of the value that it stands for.
	XLog bool `json:"x_log,omitempty"`
	YLog bool `json:"y_log,omitempty"`
	// InputLabels names the points' further inputs.
	InputLabels []string `json:"input_labels,omitempty"`
	Credit      string   `json:"credit,omitempty"`
	// Frame is a generator's view as x0, x1, y0, y1, the same for every seed.
	Frame []float64 `json:"frame,omitempty"`
	// Table and Choice are what the points come from. A generated set has none.
	Table  *table.Table `json:"-"`
	Choice table.Choice `json:"-"`
}

// SetOf returns the set that a choice has given.
func SetOf(t *table.Table, c table.Choice, s *table.Selection) Set {
	return Set{
		Points: s.Points, XLabel: s.XLabel, YLabel: s.YLabel, InputLabels: s.InputLabels, Table: t, Choice: c,
		XDate: s.XScale == notation.Dates, XTime: s.XScale == notation.Hours, XLog: s.XScale == notation.Log,
		YDate: s.YScale == notation.Dates, YTime: s.YScale == notation.Hours, YLog: s.YScale == notation.Log,
	}
}

// Source describes a set that Load can return.
type Source struct {
	Name, Title string
	Classes     bool // the points have classes, for a classifier
	Seeded      bool // size, noise and seed apply
	// Size and Noise are the defaults of a seeded source.
	Size            int
	Noise, MaxNoise float64
	// Truth is the curve of a generated regression, and else nil. Each y but an outlier's is Truth at the
	// point's inputs plus normal noise, whose σ is the noise that was asked for.
	Truth func(models.Point) float64
	// Knob declares a generator's own setting, if it has one; see [LoadWithKnob].
	Knob *models.Parameter
	// Parts names the sources that make up this one, each for a fit of its own. Load returns the first.
	Parts []string

	// knobTitle is a format for the knob's value, where turning it could make Title untrue.
	knobTitle string
	load      func(size int, noise float64, seed uint64, knob *float64) (Set, error)
}

// TitleAt returns the title with the Knob turned to a value; nil means its default.
func (s Source) TitleAt(knob *float64) string {
	if knob == nil || s.knobTitle == "" {
		return s.Title
	}
	return fmt.Sprintf(s.knobTitle, *knob)
}

// Sources lists the generators, then the real data sets.
func Sources() []Source { return slices.Clone(sources) }

var sources = func() (all []Source) {
	for _, g := range generators {
		g.load = g.generate
		all = append(all, g.Source)
	}
	for _, r := range realSets {
		r.load = r.read
		all = append(all, r.Source)
	}
	return all
}()

// Load returns the named set. A size of 0 means the default. The real data sets
// ignore size, noise and seed.
func Load(name string, size int, noise float64, seed uint64) (Set, error) {
	return LoadWithKnob(name, size, noise, seed, nil)
}

// LoadWithKnob is Load with the source's Knob turned to a value; nil means its default. A source
// without one ignores it.
func LoadWithKnob(name string, size int, noise float64, seed uint64, knob *float64) (Set, error) {
	if source, found := Find(name); found {
		return source.load(size, noise, seed, knob)
	}
	names := lists.Map(sources, func(s Source) string { return s.Name })
	return Set{}, invalid("There is no data set named %.40q. Choose one of %s.", name, strings.Join(names, ", "))
}

// Find returns the named source, and whether there is one.
func Find(name string) (Source, bool) {
	for i := range sources {
		if sources[i].Name == name {
			return sources[i], true
		}
	}
	return Source{}, false
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
