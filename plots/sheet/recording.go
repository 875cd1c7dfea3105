//go:build !light

package sheet

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// A recording is a Pen that keeps what it is told, to tell another.
type recording []func(canvas.Pen)

func (r *recording) add(stroke func(canvas.Pen)) { *r = append(*r, stroke) }

func (r *recording) SetColor(c color.Color) { r.add(func(p canvas.Pen) { p.SetColor(c) }) }

func (r *recording) SetLineWidth(width vg.Length) {
	r.add(func(p canvas.Pen) { p.SetLineWidth(width) })
}

func (r *recording) SetLineDash(dashes []vg.Length, offset vg.Length) {
	r.add(func(p canvas.Pen) { p.SetLineDash(dashes, offset) })
}

// Fill and Stroke copy the path, since a mark may use its memory again.
func (r *recording) Fill(path vg.Path) {
	path = slices.Clone(path)
	r.add(func(p canvas.Pen) { p.Fill(path) })
}

func (r *recording) Stroke(path vg.Path) {
	path = slices.Clone(path)
	r.add(func(p canvas.Pen) { p.Stroke(path) })
}
