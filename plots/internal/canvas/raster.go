//go:build !light

package canvas

import (
	"image"
	"math"

	"marginalia/models/lists"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// Raster is a Pen on an image.
type Raster struct {
	*vgimg.Canvas
	scale vg.Length
}

// NewRaster makes an image for a size in units, with so many dots to each.
func NewRaster(size vg.Point, scale float64) Raster {
	r := Raster{scale: vg.Length(scale)}
	whole := func(side vg.Length) vg.Length { return vg.Length(math.Round(float64(side * r.scale))) }
	r.Canvas = vgimg.NewWith(vgimg.UseWH(whole(size.X), whole(size.Y)), vgimg.UseDPI(int(vg.Inch)))
	r.Scale(scale, scale)
	return r
}

// Dots returns what has been drawn.
func (r Raster) Dots() *image.RGBA { return r.Image().(*image.RGBA) }

// SetLineWidth implements Pen. vgimg scales paths, but neither widths nor dashes.
func (r Raster) SetLineWidth(width vg.Length) { r.Canvas.SetLineWidth(r.scale * width) }

// SetLineDash implements Pen.
func (r Raster) SetLineDash(dashes []vg.Length, offset vg.Length) {
	pattern := lists.Map(dashes, func(dash vg.Length) vg.Length { return r.scale * dash })
	r.Canvas.SetLineDash(pattern, r.scale*offset)
}
