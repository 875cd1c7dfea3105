package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// Free draws a mark and its labels in an area that has no axes, for a figure that does its own mapping.
func Free(s canvas.Surface, area vg.Rectangle, mark Mark) {
	f := &Frame{Surface: s, Rectangle: area}
	mark(f)
	f.placeLabels()
}

// TicksAlong returns the ticks that suit an axis of a given length, whatever its slant.
func (a Axis) TicksAlong(length vg.Length) []plot.Tick { return a.ticks(length, false) }
