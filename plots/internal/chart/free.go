package chart

import (
	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/contour"
)

// Free draws a mark and its labels in an area that has no axes, for a figure that does its own mapping.
func Free(s canvas.Surface, area vg.Rectangle, mark Mark) {
	f := &Frame{Surface: s, Rectangle: area}
	mark(f)
	f.placeLabels()
}

// TicksAlong returns the ticks that suit an axis of a given length, whatever its slant.
func (a Axis) TicksAlong(length vg.Length) []Tick { return a.ticks(length, false) }

// Crop returns the part of a convex polygon that is in the frame (Sutherland and Hodgman).
func (f *Frame) Crop(polygon []vg.Point) []vg.Point {
	for _, room := range []func(vg.Point) vg.Length{
		func(p vg.Point) vg.Length { return p.X - f.Min.X }, func(p vg.Point) vg.Length { return f.Max.X - p.X },
		func(p vg.Point) vg.Length { return p.Y - f.Min.Y }, func(p vg.Point) vg.Length { return f.Max.Y - p.Y },
	} {
		var kept []vg.Point
		for i, p := range polygon {
			next := polygon[(i+1)%len(polygon)]
			if room(p) >= 0 {
				kept = append(kept, p)
			}
			if room(p)*room(next) < 0 {
				kept = append(kept, p.Add(next.Sub(p).Scale(room(p)/(room(p)-room(next)))))
			}
		}
		polygon = kept
	}
	if len(polygon) < 3 {
		return nil
	}
	return contour.Simplify(polygon)
}
