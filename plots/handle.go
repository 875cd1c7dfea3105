package plots

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// A handle is a knob that the browser drags, to set values at paths of the cell.
type handle struct {
	x, y float64
	// axis is "x", "y" or "xy". With both, path takes x and pathY takes y.
	axis, path, pathY string
	says              string
}

// mark draws nothing in a file, where there is nothing to drag.
func (h handle) mark(alone bool) chart.Mark {
	return func(f *chart.Frame) {
		at := f.At(h.x, h.y)
		at.Y = min(max(at.Y, f.Min.Y), f.Max.Y)
		if alone || !f.Holds(at) {
			return
		}
		attrs := []string{"data-handle", h.path, "data-axis", h.axis, "data-at", fmt.Sprint(h.x, h.y), "data-says", h.says}
		if h.pathY != "" {
			attrs = append(attrs, "data-handle-y", h.pathY)
		}
		f.Group(func() {
			f.Dot(at, 10, canvas.Style{Fill: canvas.Paper, Stroke: canvas.Purple, Width: 2})
			var arrows vg.Path
			for _, axis := range h.axis {
				for _, way := range []vg.Length{-1, 1} {
					along, across := vg.Point{X: way}, vg.Point{Y: 3 / vg.Length(len(h.axis))}
					if axis == 'y' {
						along, across = vg.Point{Y: way}, vg.Point{X: across.Y}
					}
					base := at.Add(along.Scale(5.5 - across.X - across.Y))
					arrows = canvas.Join(arrows, []vg.Point{base.Add(across), at.Add(along.Scale(5.5)), base.Sub(across)})
				}
			}
			f.Shape(arrows, stroke(canvas.Purple, 1.6))
		}, attrs...)
		f.Avoid(at)
	}
}
