package sheet

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"gonum.org/v1/plot/vg"

	"marginalia/plots"
)

var mediaTypes = map[string]string{
	"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf", "gif": "image/gif",
}

// Formats lists the formats of a figure's file.
func Formats() []string { return slices.Sorted(maps.Keys(mediaTypes)) }

// MediaType returns the media type of a format.
func MediaType(format string) (string, error) {
	if media, ok := mediaTypes[format]; ok {
		return media, nil
	}
	return "", invalid("A figure's format is svg, png, pdf or gif, not %.20q.", format)
}

// CodeNeedsSVG refuses a file whose text is in a script that only SVG can show.
const CodeNeedsSVG = "needs_svg"

// Encode returns one figure as a file, at the size that it has on the page.
func Encode(figure plots.Figure, format string) ([]byte, error) {
	d := Document{pages: []plots.Figure{figure}, holds: []time.Duration{time.Second}}
	return d.Encode(context.Background(), format, func() {})
}

// Encode returns a file that is complete in itself, and calls painted after each page. Only PDF and GIF have more
// than the first.
func (d *Document) Encode(ctx context.Context, format string, painted func()) ([]byte, error) {
	if _, err := MediaType(format); err != nil {
		return nil, err
	}
	if format == "svg" {
		return d.svg(), nil
	}
	return d.painted(ctx, format, painted)
}

func (d *Document) size() vg.Point {
	return vg.Point{X: vg.Length(d.pages[0].Size.Width), Y: vg.Length(d.pages[0].Size.Height)}
}

// svg gives the image its size in the sheet's unit. Its viewBox stays in the figure's.
func (d *Document) svg() []byte {
	file, size := d.pages[0].SVG(), d.size()
	if d.sheet.AsOnPage() {
		return file
	}
	per := vg.Length(d.sheet.scale() / pointsIn[d.sheet.unit()])
	return bytes.Replace(file, fmt.Appendf(nil, `width="%g" height="%g"`, size.X, size.Y),
		fmt.Appendf(nil, `width="%.6g%s" height="%.6g%[2]s"`, per*size.X, d.sheet.unit(), per*size.Y), 1)
}
