// Package dataset makes sets of points, from seeded generators and a few real data sets, and writes them as CSV.
// It is not offered to other programs.
package dataset

import (
	"strings"

	"marginalia/models"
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
}

// Source describes a set that Load can return.
type Source struct {
	Name, Title string
	Classes     bool // the points have two classes, for an SVM
	Seeded      bool // size, noise and seed apply
	// Size and Noise are the defaults of a seeded source.
	Size            int
	Noise, MaxNoise float64
}

// Sources lists the generators, then the real data sets.
func Sources() []Source {
	var sources []Source
	for _, g := range generators {
		sources = append(sources, g.Source)
	}
	for _, r := range realSets {
		sources = append(sources, r.Source)
	}
	return sources
}

// Load returns the named set. A size of 0 means the default. The real data sets
// ignore size, noise and seed.
func Load(name string, size int, noise float64, seed uint64) (Set, error) {
	for _, g := range generators {
		if g.Name == name {
			return g.generate(size, noise, seed)
		}
	}
	for _, r := range realSets {
		if r.Name == name {
			return r.load()
		}
	}
	var names []string
	for _, s := range Sources() {
		names = append(names, s.Name)
	}
	return Set{}, invalid("There is no data set named %q. Choose one of %s.", name, strings.Join(names, ", "))
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
