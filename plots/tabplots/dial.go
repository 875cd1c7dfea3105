package tabplots

import (
	"math"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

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
	return chart.Post(d.at(d.value()), mark.NowStyle, notation.Setting(d.Parameter, d.value()))
}
