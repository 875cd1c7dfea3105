package mark

import (
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

// Class is one of those that a Decision tells apart. Index is its place among the data's classes.
type Class struct {
	Name  string
	Index int
	Ink   *canvas.Ink
}

// A Decision is how a classifier divides the plane. It keeps what it has sampled, for the frame that it was last in.
type Decision struct {
	Classes []Class
	// Machines holds each machine's f. Two classes have one, which is positive for the second. Where f is
	// Constant there is none.
	Machines []Field
	Constant float64
	// Decide picks a class from the values of several machines, which Vote or else compete by size.
	Decide func(values []float64) (class int, tied bool)
	Vote   bool
	// Threshold is the f at which two classes part.
	Threshold              float64
	Margins, Probabilities bool
	// Chance, if not empty, starts the labels of the probabilities.
	Chance string

	frame   *chart.Frame
	samples []contour.Field
	// edge runs between the classes, and sole names the class that fills a frame without one.
	edge [][]vg.Point
	sole string
}

// Sampled returns each machine's f across a frame.
func (d *Decision) Sampled(f *chart.Frame) []contour.Field {
	if d.frame != f {
		d.frame, d.samples = f, lists.Map(d.Machines, func(machine Field) contour.Field { return machine.Sample(f) })
	}
	return d.samples
}

// Inks returns the colours of two classes.
func (d *Decision) Inks() [2]*canvas.Ink { return [2]*canvas.Ink{d.Classes[0].Ink, d.Classes[1].Ink} }

func (d *Decision) sideOf(value float64) Class {
	if value > d.Threshold {
		return d.Classes[1]
	}
	return d.Classes[0]
}

// Regions shades each class's part of the frame, with any margins or probabilities.
func (d *Decision) Regions(f *chart.Frame) {
	const classOpacity = 0.14
	switch sampled := d.Sampled(f); len(sampled) {
	case 0:
		if d.Constant != 0 {
			f.Shape(f.Path(), canvas.Tint(d.sideOf(d.Constant).Ink, regionOpacity))
		}
	case 1:
		d.edge = Sides(f, sampled[0], d.Threshold, d.Inks(), d.Margins && d.Threshold == 0)
		if d.sole = d.sideOf(sampled[0].Values[0]).Name; d.Threshold != 0 {
			f.Among(sampled[0].Beyond(1, 0).Lines, GhostStyle, "f = 0")
		} else if d.Probabilities {
			probabilities(f, sampled[0], d.Inks(), d.Chance)
		}
	default:
		parts := d.Divide(f, winner)
		for i, class := range d.Classes {
			f.Polylines(parts.Rings[i], canvas.Tint(class.Ink, classOpacity), "data-region", strconv.Itoa(class.Index))
			if d.edge = parts.Borders; parts.Rings[i] != nil {
				d.sole = class.Name
			}
		}
	}
}

// Boundary draws the edge of the Regions, which must be drawn first.
func (d *Decision) Boundary(style canvas.Style, label string, attrs ...string) chart.Mark {
	return func(f *chart.Frame) {
		switch {
		case len(d.Machines) == 0:
			return
		case d.Threshold != 0:
			f.Among(d.edge, style, "f = "+notation.Brief(d.Threshold), attrs...)
		case d.Chance != "" && label == "":
			f.Contour(d.edge, style, d.Chance, "0.5", attrs...)
		case d.Chance != "":
			f.Among(d.edge, style, label, attrs...)
		default:
			f.Lines(d.edge, style, label, attrs...)
		}
		if len(d.edge) == 0 {
			f.Badge("No boundary in view: all is "+d.sole, "data-no-boundary", "")
		}
	}
}

// Borders returns the lines between the classes, for a classifier whose regions are not drawn.
func (d *Decision) Borders(f *chart.Frame) [][]vg.Point {
	switch len(d.Machines) {
	case 0:
		return nil
	case 1:
		return d.Sampled(f)[0].Beyond(1, 0).Lines
	}
	return d.Divide(f, winner).Borders
}

func winner(class int, _ bool) int { return class }

// Divide shares the frame out by what several machines decide in each piece of it.
func (d *Decision) Divide(f *chart.Frame, owner func(class int, tied bool) int) contour.Partition {
	// Each cut is positive where the second of a pair of classes is preferred.
	fields := d.Sampled(f)
	cuts, pairs := fields, [][2]int(nil)
	if !d.Vote {
		cuts = nil
		for second, cut := range fields {
			for first := range second {
				cut.Values = floats.SubTo(make([]float64, len(cut.Values)), fields[second].Values, fields[first].Values)
				pairs, cuts = append(pairs, [2]int{first, second}), append(cuts, cut)
			}
		}
	}
	values := make([]float64, len(fields))
	return contour.Divide(cuts, func(signs contour.Signs) int {
		// These stand in for the machines' values: they have the same signs, or without a vote the same order.
		clear(values)
		for k := range cuts {
			if preferred := signs >> k & 1; d.Vote {
				values[k] = float64(preferred)
			} else {
				values[pairs[k][preferred]]++
			}
		}
		return owner(d.Decide(values))
	})
}
