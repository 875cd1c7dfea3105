package canvas

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
)

// Pen is the part of a vg.Canvas that a Painter uses.
type Pen interface {
	SetColor(color.Color)
	SetLineWidth(vg.Length)
	SetLineDash(pattern []vg.Length, offset vg.Length)
	Fill(vg.Path)
	Stroke(vg.Path)
}

// A typesetter is a Pen that keeps text as text.
type typesetter interface {
	write(pieces []piece, style TextStyle, angle float64)
}

// A piece is a stretch of text in one of a face's fonts, and where it starts.
type piece struct {
	text       string
	font       int
	at         vg.Point
	size, lean vg.Length
}

// lastWritable is the last character that a typesetter takes.
const lastWritable = 0xfffd

// Painter is a Surface on any Pen. It drops attributes, and draws text as outlines except in a PDF.
type Painter struct {
	Canvas Pen
	// Undrawn is told of each text that is left out, because no font has it or it runs from right to left.
	Undrawn func(text string)
}

// Group implements Surface.
func (Painter) Group(draw func(), _ ...string) { draw() }

// Shape implements Surface.
func (p Painter) Shape(path vg.Path, style Style, _ ...string) {
	if len(path) == 0 {
		return
	}
	if _, isPDF := p.Canvas.(typesetter); !isPDF {
		path = rightToLeft(path)
	}
	if style.Fill != nil {
		p.Canvas.SetColor(translucent(style.Fill, style.Opacity))
		p.Canvas.Fill(path)
	}
	if style.Stroke != nil {
		p.Canvas.SetColor(translucent(style.Stroke, style.Opacity))
		p.Canvas.SetLineWidth(style.Width)
		p.Canvas.SetLineDash(style.Dashes, 0)
		p.Canvas.Stroke(path)
	}
}

// rightToLeft sorts the parts of a long path, which leaves its picture as it is. The rasterizer searches each row of
// dots from the left for every edge, so in any other order thousands of residuals take quadratic time.
func rightToLeft(path vg.Path) vg.Path {
	const short = 100
	if len(path) < short || path[0].Type != vg.MoveComp {
		return path
	}
	var parts []vg.Path
	for start, i := 0, 1; i <= len(path); i++ {
		if i == len(path) || path[i].Type == vg.MoveComp {
			parts, start = append(parts, path[start:i]), i
		}
	}
	slices.SortFunc(parts, func(a, b vg.Path) int { return cmp.Compare(b[0].Pos.X, a[0].Pos.X) })
	return slices.Concat(parts...)
}

// Polylines implements Surface.
func (p Painter) Polylines(lines [][]vg.Point, style Style, _ ...string) {
	p.Shape(Join(nil, lines...), style)
}

// Join appends lines to a path.
func Join(path vg.Path, lines ...[]vg.Point) vg.Path {
	for _, line := range lines {
		path.Move(line[0])
		for _, p := range line[1:] {
			path.Line(p)
		}
	}
	return path
}

// Dot implements Surface.
func (p Painter) Dot(centre vg.Point, radius vg.Length, style Style, _ ...string) {
	p.Shape(Circle(nil, centre, radius), style)
}

// Circle appends a circle of four cubic curves to a path.
func Circle(path vg.Path, centre vg.Point, radius vg.Length) vg.Path {
	const reach = 0.5523 // 4(√2 − 1)/3
	from := vg.Point{X: radius}
	path.Move(centre.Add(from))
	for range 4 {
		to := vg.Point{X: -from.Y, Y: from.X}
		path.CubeTo(centre.Add(from).Add(to.Scale(reach)), centre.Add(to).Add(from.Scale(reach)), centre.Add(to))
		from = to
	}
	path.Close()
	return path
}

// italicLean slants upright letters by 12°, as the font's own italic does.
const italicLean = 0.21

// Text implements Surface.
func (p Painter) Text(text string, at vg.Point, style TextStyle) {
	face, text := typeface(style.Bold), norm.NFC.String(text)
	advance := -vg.Length(style.Anchor) * Width(text, style)
	sin, cos := math.Sincos(style.Slant)
	if style.Upright {
		sin, cos = 1, 0
	}
	var path vg.Path
	var pieces []piece
	var buffer sfnt.Buffer
	for _, run := range notation.Runs(text) {
		size, rise, lean := style.sizeAt(run.Level), style.Size*scriptRise[run.Level], vg.Length(0)
		if run.Italic || style.Italic {
			lean = italicLean
		}
		place := func(q fixed.Point26_6) vg.Point {
			y := -vg.Length(q.Y) * size / unitsPerEm
			x := advance + vg.Length(q.X)*size/unitsPerEm + lean*y
			y += rise
			return at.Add(vg.Point{X: x*vg.Length(cos) - y*vg.Length(sin), Y: x*vg.Length(sin) + y*vg.Length(cos)})
		}
		var last *sfnt.Font
		for _, r := range norm.NFC.String(run.Text) {
			if isInvisible(r) {
				continue
			}
			source, index := face.glyph(&buffer, r)
			if source == nil || runsRightToLeft(r) {
				p.Undrawn(text)
				return
			}
			segments, _ := source.LoadGlyph(&buffer, index, fixed.Int26_6(unitsPerEm), nil)
			path = appendGlyph(path, segments, place)
			if source != last {
				last = source
				pieces = append(pieces, piece{"", slices.Index(face[:], source), place(fixed.Point26_6{}), size, lean})
			}
			pieces[len(pieces)-1].text += string(printed(r))
			advance += textWidths().advance(r, style.Bold) * size
		}
	}
	if style.Halo {
		p.Shape(path, Style{Stroke: Paper, Width: 3, Opacity: 0.8})
	}
	if pdf, is := p.Canvas.(typesetter); is && !strings.ContainsFunc(text, func(r rune) bool { return r > lastWritable }) {
		pdf.write(pieces, style, math.Atan2(sin, cos))
		return
	}
	p.Shape(path, Style{Fill: style.Ink})
}

func appendGlyph(path vg.Path, segments sfnt.Segments, place func(fixed.Point26_6) vg.Point) vg.Path {
	for _, segment := range segments {
		switch args := segment.Args; segment.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(place(args[0]))
		case sfnt.SegmentOpLineTo:
			path.Line(place(args[0]))
		case sfnt.SegmentOpQuadTo:
			// PDF has no quadratic curve, so raise the degree.
			from, control, to := path[len(path)-1].Pos, place(args[0]), place(args[1])
			path.CubeTo(from.Add(control.Scale(2)).Scale(1.0/3), to.Add(control.Scale(2)).Scale(1.0/3), to)
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(place(args[0]), place(args[1]), place(args[2]))
		}
	}
	return path
}

func translucent(ink *Ink, opacity float64) color.Color {
	if opacity == 0 {
		return ink
	}
	return color.NRGBA{R: ink.R, G: ink.G, B: ink.B, A: uint8(255 * opacity)}
}
