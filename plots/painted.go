//go:build !light

package plots

import (
	"bytes"
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"

	"marginalia/models"
	"marginalia/plots/internal/canvas"
)

// painted returns the figure as a PNG or a PDF.
func (f Figure) painted(format string) ([]byte, error) {
	size := f.area().Max
	var file interface {
		vg.Canvas
		io.WriterTo
	}
	switch format {
	case "png":
		file = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(size.X, size.Y), vgimg.UseDPI(144))}
	default:
		file = pdfCanvas{vgpdf.New(size.X, size.Y)}
	}
	var undrawn string
	f.paint(canvas.Painter{Canvas: file, Undrawn: func(text string) { undrawn = text }}, true)
	if undrawn != "" {
		return nil, models.Errorf(CodeNeedsSVG,
			"A %s cannot show the letters of %.60q. Save the figure as SVG, which can.",
			strings.ToUpper(format), undrawn)
	}
	var out bytes.Buffer
	_, err := file.WriteTo(&out)
	return out.Bytes(), err
}

// pdfCanvas undoes premultiplication: vgpdf takes a colour's channels as they are, and applies its alpha again.
type pdfCanvas struct{ *vgpdf.Canvas }

func (p pdfCanvas) SetColor(c color.Color) {
	p.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(c).(color.NRGBA)))
}
