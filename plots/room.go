package plots

import (
	"cmp"
	"encoding/json"
	"math"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/chart"
)

// Room is the space that a tab has for its figures.
type Room struct {
	// Width is that of the whole panel, or 0 for the usual one.
	Width float64
	// Static leaves out whatever only serves to be clicked.
	Static bool
}

const (
	// panelGap matches the gap between figures in the page's style sheet.
	panelGap = 24
	// twoAbreast is the least width at which two figures stand side by side.
	twoAbreast = 700
	// panelHeight leaves room on a laptop for the cell's own figure above.
	panelHeight = 270
)

// whole is the size of a figure across the panel.
func (r Room) whole() Size { return Size{Width: cmp.Or(r.Width, 1100), Height: panelHeight}.bounded() }

// half is the size of a figure that shares its row, where two fit.
func (r Room) half() Size {
	size := r.whole()
	if size.Width >= twoAbreast {
		size.Width = math.Floor((size.Width - panelGap) / 2)
	}
	return size
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // numbers and names
	return string(text)
}

// sets returns the attributes with which a click sets values at paths of the cell.
func sets(changes map[string]any) []string {
	return []string{"data-set", asJSON(changes), "pointer-events", "all"}
}

// A dial is an axis across one of the parameters of the fit in focus.
type dial struct {
	models.Parameter
	e *analysis.Evaluation
}

// at returns where a value stands along the axis.
func (d dial) at(value float64) float64 {
	if d.Log {
		return math.Log10(value)
	}
	return value
}

func (d dial) axis(low, high float64) chart.Axis {
	axis := chart.Axis{Range: [2]float64{d.at(low), d.at(high)}, Label: d.Label, Whole: d.Kind == "integer"}
	if d.Log {
		axis.Scale = notation.Log
	}
	if low == high {
		axis.Range = chart.Around(d.at(low))
	}
	return axis
}

// picks lets a click on the chart adopt the value under it, along "x" or "y".
func (d dial) picks(along string) []string {
	attrs := []string{"data-pick-" + along, d.e.PathOf(d.e.Focus, d.Name)}
	if d.Kind == "integer" {
		attrs = append(attrs, "data-whole", "")
	}
	if !d.Log {
		attrs = append(attrs, "data-linear", "")
	}
	return attrs
}

// value is that of the fit in focus.
func (d dial) value() float64 {
	value, _ := d.e.Control(d.e.Focus, d.Parameter).Value.(float64)
	return value
}

// post marks the fit's own value.
func (d dial) post() chart.Mark {
	return chart.Post(d.at(d.value()), nowStyle, notation.Setting(d.Parameter, d.value()))
}

func each[T any](items []T, value func(T) float64) []float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

func xOf(p notebook.Point) float64 { return p.X }
