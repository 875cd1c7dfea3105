//go:build !light

package sheet

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/film"
)

// painted returns the pages as a PNG, a PDF or a GIF.
func (d *Document) painted(ctx context.Context, format string, painted func()) ([]byte, error) {
	w := writer{Document: d, ctx: ctx, format: format, painted: painted}
	return map[string]func() ([]byte, error){"png": w.png, "pdf": w.pdf, "gif": w.gif}[format]()
}

type writer struct {
	*Document
	ctx     context.Context
	format  string
	painted func()
}

func (w *writer) paint(draw func(canvas.Surface), pen canvas.Pen) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	var undrawn string
	draw(canvas.Painter{Canvas: pen, Undrawn: func(text string) { undrawn = text }})
	if undrawn != "" {
		return models.Errorf(CodeNeedsSVG, "A %s cannot show the letters of %.60q. %s", strings.ToUpper(w.format), undrawn,
			cmp.Or(w.remedy, "Save the figure as SVG, which can."))
	}
	w.painted()
	return nil
}

func (w *writer) pdf() ([]byte, error) {
	file := canvas.NewPDF(w.size(), w.sheet.scale())
	for _, page := range w.pages {
		file.AddPage()
		if err := w.paint(page.Paint, file); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err := file.Write(&out)
	return out.Bytes(), err
}

// frame draws a page now, since pages may share a fit that works things out as it is drawn. Making the dots is left for
// later, with so many to a unit. A raster starts white, so the paper is not painted.
func (w *writer) frame(page int, dots float64) (film.Frame, error) {
	var strokes recording
	err := w.paint(func(s canvas.Surface) { w.pages[page].Draw(s, vg.Rectangle{Max: w.size()}, true) }, &strokes)
	return func() *image.RGBA {
		raster := canvas.NewRaster(w.size(), dots)
		for _, stroke := range strokes {
			stroke(raster)
		}
		return raster.Dots()
	}, err
}

// A resolution says how fine an image is: for a figure as on the page, for a size on paper, and at most.
type resolution struct{ perPixel, perInch, mostDots float64 }

var (
	ofPNG = resolution{perPixel: 2, perInch: 300, mostDots: 4800 * 3400}
	ofGIF = resolution{perPixel: 1, perInch: 144, mostDots: 1920 * 1200}
)

// dots returns how many dots a unit takes. A size in px is exact, and any other gives way to the limit.
func (w *writer) dots(r resolution) (float64, error) {
	size := w.size()
	most := math.Sqrt(r.mostDots / float64(size.X*size.Y))
	switch exact := w.sheet.scale() / pointsIn[pixels]; {
	case w.sheet.AsOnPage():
		return min(r.perPixel, most), nil
	case w.sheet.unit() != pixels:
		return min(r.perInch*w.sheet.scale()/pointsIn["in"], most), nil
	case exact <= most*(1+1e-9):
		return exact, nil
	}
	return 0, models.Errorf(models.CodeTooLarge, "A %s has at most %.1f million pixels. Make it smaller.",
		strings.ToUpper(w.format), r.mostDots/1e6)
}

func (w *writer) png() ([]byte, error) {
	dots, err := w.dots(ofPNG)
	if err != nil {
		return nil, err
	}
	frame, err := w.frame(0, dots)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := png.Encode(&out, frame()); err != nil || w.sheet.AsOnPage() {
		return out.Bytes(), err
	}
	return withDensity(out.Bytes(), 1000*pointsIn["mm"]*dots/w.sheet.scale()), nil
}

// withDensity adds a pHYs chunk after a PNG's header, so that a document takes the image in at its true size.
func withDensity(file []byte, perMetre float64) []byte {
	const headerEnd, length, metres = 33, 9, 1
	density := binary.BigEndian.AppendUint32(nil, uint32(math.Round(perMetre)))
	body := slices.Concat([]byte("pHYs"), density, density, []byte{metres})
	chunk := binary.BigEndian.AppendUint32(append([]byte{0, 0, 0, length}, body...), crc32.ChecksumIEEE(body))
	return slices.Insert(file, headerEnd, chunk...)
}

func (w *writer) gif() ([]byte, error) {
	dots, err := w.dots(ofGIF)
	if err != nil {
		return nil, err
	}
	return film.Encode(w.holds, w.Returns, func(page int) (film.Frame, error) { return w.frame(page, dots) })
}
