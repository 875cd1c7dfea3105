package plots

import (
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

const classOpacity, tieOpacity = 0.14, 0.3

// A ballot holds, for each pair of a fit's classes, a field that is positive where the second is preferred.
type ballot struct {
	fit   *analysis.Fit
	pairs [][2]int
	cuts  []contour.Field
}

func ballotOf(fit *analysis.Fit, f *chart.Frame) ballot {
	b, of := ballot{fit: fit}, fieldOf(fit)
	var fields []contour.Field
	for _, machine := range fit.Machines {
		of.on = machine.Field
		fields = append(fields, of.sample(f))
	}
	if fit.Votes() {
		b.cuts = fields
		return b
	}
	for second, cut := range fields {
		for first := range second {
			cut.Values = floats.SubTo(make([]float64, len(cut.Values)), fields[second].Values, fields[first].Values)
			b.pairs, b.cuts = append(b.pairs, [2]int{first, second}), append(b.cuts, cut)
		}
	}
	return b
}

// divide shares the frame out by what the fit decides in each piece of it.
func (b ballot) divide(owner func(class int, tied bool) int) contour.Partition {
	values := make([]float64, len(b.fit.Machines))
	return contour.Divide(b.cuts, func(signs contour.Signs) int {
		// These stand in for the machines' values: with the same signs, or against the rest in the same order.
		clear(values)
		for k := range b.cuts {
			if preferred := signs >> k & 1; b.pairs == nil {
				values[k] = float64(preferred)
			} else {
				values[b.pairs[k][preferred]]++
			}
		}
		return owner(b.fit.Decide(values))
	})
}

func (b ballot) classes() contour.Partition {
	return b.divide(func(class int, _ bool) int { return class })
}

// territories is decision for a fit of several machines. With ties, it marks where the votes are level.
func territories(fit *analysis.Fit, style canvas.Style, label string, ties bool) (regions, line chart.Mark) {
	var parts contour.Partition
	regions = func(f *chart.Frame) {
		b := ballotOf(fit, f)
		parts = b.classes()
		for class := range fit.Classes {
			index := fit.ClassIndex(class)
			f.Polylines(parts.Rings[class], tint(classInks[index], classOpacity), "data-region", strconv.Itoa(index))
		}
		if ties && fit.Votes() {
			markTies(f, b)
		}
	}
	return regions, func(f *chart.Frame) {
		f.Lines(parts.Borders, style, label, fitAttrs(fit)...)
		if len(parts.Rings) == 1 {
			for class := range parts.Rings {
				f.Badge("No boundary in view: all is "+fit.Classes[class], "data-no-boundary", "")
			}
		}
	}
}

func markTies(f *chart.Frame, b ballot) {
	const clearWin, tie = 0, 1
	parts := b.divide(func(_ int, tied bool) int {
		if tied {
			return tie
		}
		return clearWin
	})
	if parts.Rings[tie] == nil {
		f.Badge("No votes tie in view", "data-no-ties", "")
		return
	}
	f.Polylines(parts.Rings[tie], tint(canvas.Black, tieOpacity), "data-ties", "")
	f.Lines(parts.Borders, stroke(canvas.Black, 1.2, 2, 3), "votes tie")
}

// borders draws the lines between the classes that a fit predicts.
func borders(fit *analysis.Fit, style canvas.Style, label string, attrs ...string) chart.Mark {
	return func(f *chart.Frame) { f.Lines(borderLines(fit, f), style, label, attrs...) }
}

func borderLines(fit *analysis.Fit, f *chart.Frame) [][]vg.Point {
	switch {
	case fit.Several():
		return ballotOf(fit, f).classes().Borders
	case fit.Boundless():
		return nil
	}
	return fieldOf(fit).sample(f).Beyond(1, 0).Lines
}
