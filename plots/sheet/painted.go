//go:build !light

package sheet

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"math"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/film"
)

// painted returns the pages as a PNG, a PDF or a GIF.
func (d *Document) painted(ctx context.Context, format string, painted func()) ([]byte, error) {
	w := writer{Document: d, ctx: ctx, format: format, painted: painted}
	write := map[string]func() error{"png": w.png, "pdf": w.pdf, "gif": w.gif}[format]
	if err := write(); err != nil {
		return nil, err
	}
	return w.out.Bytes(), nil
}

type writer struct {
	*Document
	ctx     context.Context
	format  string
	painted func()
	out     bytes.Buffer
}

func (w *writer) paint(page plots.Figure, pen canvas.Pen) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	var undrawn string
	page.Paint(canvas.Painter{Canvas: pen, Undrawn: func(text string) { undrawn = text }})
	if undrawn != "" {
		return models.Errorf(CodeNeedsSVG, "A %s cannot show the letters of %.60q. %s", strings.ToUpper(w.format), undrawn,
			cmp.Or(w.remedy, "Save the figure as SVG, which can."))
	}
	w.painted()
	return nil
}

func (w *writer) pdf() error {
	file := canvas.NewPDF(w.size(), w.sheet.scale())
	for _, page := range w.pages {
		file.AddPage()
		if err := w.paint(page, file); err != nil {
			return err
		}
	}
	return file.Write(&w.out)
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
	case w.unit() != pixels:
		return min(r.perInch*w.sheet.scale()/pointsIn["in"], most), nil
	case exact <= most*(1+1e-9):
		return exact, nil
	}
	return 0, models.Errorf(models.CodeTooLarge, "A %s has at most %.1f million pixels. Make it smaller.",
		strings.ToUpper(w.format), r.mostDots/1e6)
}

func (w *writer) png() error {
	dots, err := w.dots(ofPNG)
	if err != nil {
		return err
	}
	raster := canvas.NewRaster(w.size(), dots)
	if err := w.paint(w.pages[0], raster); err != nil {
		return err
	}
	if err := png.Encode(&w.out, raster.Dots()); err != nil || w.sheet.AsOnPage() {
		return err
	}
	w.out = *bytes.NewBuffer(withDensity(w.out.Bytes(), 1000*pointsIn["mm"]*dots/w.sheet.scale()))
	return nil
}

// withDensity adds a pHYs chunk after a PNG's header, so that a document takes the image in at its true size.
func withDensity(file []byte, perMetre float64) []byte {
	const headerEnd, length, metres = 33, 9, 1
	density := binary.BigEndian.AppendUint32(nil, uint32(math.Round(perMetre)))
	body := slices.Concat([]byte("pHYs"), density, density, []byte{metres})
	chunk := binary.BigEndian.AppendUint32(append([]byte{0, 0, 0, length}, body...), crc32.ChecksumIEEE(body))
	return slices.Insert(file, headerEnd, chunk...)
}

func (w *writer) gif() error {
	dots, err := w.dots(ofGIF)
	if err != nil {
		return err
	}
	reel := film.Film{Returns: w.Returns}
	for i, page := range w.pages {
		raster := canvas.NewRaster(w.size(), dots)
		if err := w.paint(page, raster); err != nil {
			return err
		}
		reel.Add(raster.Dots(), w.holds[i])
	}
	return reel.Write(&w.out)
}
