// Package canvas holds what figures are drawn on: an SVG that carries attributes, and a painter for PNG and PDF.
package canvas

import (
	"image/color"

	"gonum.org/v1/plot/vg"
)

// Surface takes whole shapes with attributes, given as name, value pairs.
// As everywhere in vg, y runs upward.
type Surface interface {
	// Shape draws a path of lines and curves. It takes no arcs.
	Shape(path vg.Path, style Style, attrs ...string)
	// Polylines is Shape for straight pieces alone, and spares the making of a path.
	Polylines(lines [][]vg.Point, style Style, attrs ...string)
	Dot(centre vg.Point, radius vg.Length, style Style, attrs ...string)
	// Text sets one line with its baseline at the given point.
	Text(text string, at vg.Point, style TextStyle)
	// Group draws a layer.
	Group(draw func(), attrs ...string)
}

// Ink is a colour of the palette. In a page it is written as the CSS variable of its name, and so follows the theme.
type Ink struct {
	Name string
	color.NRGBA
}

func ink(name string, rgb uint32) *Ink {
	return &Ink{name, color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}}
}

// The palette: Okabe and Ito's colours, with darker shades where text needs the contrast.
var (
	Paper      = ink("paper", 0xffffff)
	Black      = ink("ink", 0x1f2430)
	Muted      = ink("muted", 0x5d6575)
	Grid       = ink("grid", 0xe8eaee)
	Blue       = ink("blue", 0x0072b2)
	Sky        = ink("sky", 0x56b4e9)
	Orange     = ink("orange", 0xd55e00)
	OrangeText = ink("orange-text", 0xb34e00)
	Green      = ink("green", 0x009e73)
	GreenText  = ink("green-text", 0x007a59)
	Amber      = ink("amber", 0xe69f00)
	AmberText  = ink("amber-text", 0x8f6200)
	Purple     = ink("purple", 0xa23b85)
	Red        = ink("red", 0xc8102e)

	// The classes use those up, and purple is the reader's own, so boundaries have further inks.
	Olive  = ink("olive", 0x5c7d00)
	Indigo = ink("indigo", 0x3d2fd6)
	Teal   = ink("teal", 0x007c85)
	Brown  = ink("brown", 0x7a4a21)
	Pink   = ink("pink", 0xe6007e)
)

// ForText returns the shade of an ink in which small text can be read.
func (i *Ink) ForText() *Ink {
	switch i {
	case Orange:
		return OrangeText
	case Green:
		return GreenText
	case Amber:
		return AmberText
	case Sky:
		return Blue
	}
	return i
}

// Style says how a shape is filled and stroked. A nil ink is not drawn, and an Opacity of 0 means opaque.
type Style struct {
	Fill, Stroke *Ink
	Width        vg.Length
	Dashes       []vg.Length
	Opacity      float64
}

// Where a line of text stands relative to its point, as a share of its width.
const (
	Start  = 0
	Middle = 0.5
	End    = 1
)

// TextStyle says how a line of text is set.
type TextStyle struct {
	Ink    *Ink
	Size   vg.Length
	Anchor float64
	// Slant turns the text about its point, in radians and against the clock.
	Slant float64
	// Upright text reads from bottom to top. A Halo keeps text legible over lines.
	Bold, Italic, Upright, Halo bool
}

// Stroke is the style of a line.
func Stroke(ink *Ink, width vg.Length, dashes ...vg.Length) Style {
	return Style{Stroke: ink, Width: width, Dashes: dashes}
}

// Tint is the style of a translucent area.
func Tint(ink *Ink, opacity float64) Style {
	return Style{Fill: ink, Opacity: opacity}
}

// Solid is the style of a mark with a rim of paper.
func Solid(ink *Ink) Style {
	return Style{Fill: ink, Stroke: Paper, Width: 1}
}

// Filled is the style of a mark without such a rim.
func Filled(ink *Ink) Style { return Style{Fill: ink, Stroke: ink, Width: 1} }

// Faded returns a style at another opacity.
func Faded(style Style, opacity float64) Style {
	style.Opacity = opacity
	return style
}
