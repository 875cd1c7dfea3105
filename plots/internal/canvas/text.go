package canvas

import (
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Width measures a line of text.
func Width(line string, style TextStyle) (width vg.Length) {
	f := typeface(style.Bold)
	for _, r := range line {
		width += f.advance(r)
	}
	return width * style.Size
}

// Fit shortens a line of text to a width.
func Fit(line string, style TextStyle, width vg.Length) string {
	if Width(line, style) <= width {
		return line
	}
	f, used := typeface(style.Bold), Width("…", style)
	for at, r := range line {
		if used += f.advance(r) * style.Size; used > width {
			return line[:at] + "…"
		}
	}
	return line
}

// box returns the room that a line of text takes, unless it slants.
func (style TextStyle) box(line string, at vg.Point) vg.Rectangle {
	width := Width(line, style)
	low := vg.Point{X: -vg.Length(style.Anchor) * width, Y: -descent * style.Size}
	high := low.Add(vg.Point{X: width, Y: style.Size})
	if style.Upright {
		low, high = vg.Point{X: -high.Y, Y: low.X}, vg.Point{X: -low.Y, Y: high.X}
	}
	return vg.Rectangle{Min: at.Add(low), Max: at.Add(high)}
}

// TextHandler lets gonum/plot measure and set its text on a Surface.
type TextHandler struct{ Surface Surface }

const ascent, descent = 0.9, 0.2

// Cache implements text.Handler.
func (TextHandler) Cache() *font.Cache { return font.DefaultCache }

// Lines implements text.Handler. A label is always one line.
func (TextHandler) Lines(line string) []string { return []string{line} }

// Extents implements text.Handler.
func (TextHandler) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: ascent * f.Size, Descent: descent * f.Size, Height: (ascent + descent) * f.Size}
}

// Box implements text.Handler.
func (TextHandler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	return Width(line, TextStyle{Size: f.Size}), ascent * f.Size, descent * f.Size
}

// Draw implements text.Handler. The only rotation is the quarter turn of a y axis's label.
func (h TextHandler) Draw(_ vg.Canvas, line string, style text.Style, at vg.Point) {
	ink, _ := style.Color.(*Ink)
	set := TextStyle{Ink: ink, Size: style.Font.Size, Anchor: -float64(style.XAlign), Upright: style.Rotation != 0}
	if !set.Upright {
		at.Y += vg.Length(style.YAlign) * (ascent + descent) * set.Size
	}
	h.Surface.Text(line, at, set)
}
