package canvas

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
)

// SVG is a Surface that writes presentation attributes only, which a strict Content-Security-Policy allows.
type SVG struct {
	out    *bytes.Buffer
	height vg.Length
	themed bool
	// pieceStart is where in out the last piece began.
	pieceStart int
}

// PieceMark parts the markup of a page into pieces, which an answer leaves out if the page holds them.
const PieceMark = "<!--piece-->"

// shortestPiece makes a piece worth its checksum.
const shortestPiece = 300

// NewSVG starts an image in out; Close ends it. A themed image takes its colours from the page.
func NewSVG(out *bytes.Buffer, width, height vg.Length, themed bool, attrs ...string) *SVG {
	s := &SVG{out: out, height: height, themed: themed, pieceStart: out.Len()}
	w, h := strconv.FormatFloat(float64(width), 'g', -1, 64), strconv.FormatFloat(float64(height), 'g', -1, 64)
	out.WriteString(`<svg xmlns="http://www.w3.org/2000/svg"`)
	s.attributes([]string{"width", w, "height", h, "viewBox", "0 0 " + w + " " + h})
	out.WriteString(` font-family="'Liberation Sans',Arial,Helvetica,sans-serif" fill="none" stroke-linejoin="bevel"`)
	s.attributes(attrs)
	out.WriteByte('>')
	return s
}

// Close ends the image.
func (s *SVG) Close() { s.out.WriteString("</svg>") }

// Icon returns a small ornament for a page.
func Icon(width, height vg.Length, draw func(Surface)) []byte {
	out := bytes.NewBuffer(make([]byte, 0, 400))
	s := NewSVG(out, width, height, true, "aria-hidden", "true")
	draw(s)
	s.Close()
	return out.Bytes()
}

// Batch returns the attributes of a small group that the page replaces whole, and only if it has changed.
func Batch(id string) []string { return []string{batchAttribute, "", "id", id} }

const batchAttribute = "data-batch"

// Group implements Surface. In a page a group begins a piece, and a batch is a piece of its own.
func (s *SVG) Group(draw func(), attrs ...string) {
	if len(attrs) > 0 && attrs[0] == batchAttribute {
		s.endPiece(1)
		defer s.endPiece(1)
	} else {
		s.endPiece(shortestPiece)
	}
	s.out.WriteString("<g")
	s.attributes(attrs)
	s.out.WriteByte('>')
	draw()
	s.out.WriteString("</g>")
}

func (s *SVG) endPiece(shortest int) {
	if s.themed && s.out.Len()-s.pieceStart >= shortest {
		s.out.WriteString(PieceMark)
		s.pieceStart = s.out.Len()
	}
}

// Shape implements Surface.
func (s *SVG) Shape(path vg.Path, style Style, attrs ...string) {
	if len(path) == 0 && len(attrs) == 0 {
		return
	}
	s.out.WriteString(`<path d="`)
	for i, part := range path {
		switch part.Type {
		case vg.MoveComp:
			s.point('M', part.Pos)
		case vg.LineComp:
			s.point('L', part.Pos)
		case vg.CurveComp:
			// As steps from the last point, all circles of one size read the same, and gzip makes little of them.
			from := path[i-1].Pos
			s.step('c', part.Control[0].Sub(from))
			s.step(' ', part.Control[1].Sub(from))
			s.step(' ', part.Pos.Sub(from))
		case vg.CloseComp:
			s.out.WriteByte('Z')
		}
	}
	s.out.WriteByte('"')
	s.finish(style, attrs)
}

// Polylines implements Surface.
func (s *SVG) Polylines(lines [][]vg.Point, style Style, attrs ...string) {
	if len(lines) == 0 && len(attrs) == 0 {
		return
	}
	s.out.WriteString(`<path d="`)
	for _, line := range lines {
		s.point('M', line[0])
		for _, p := range line[1:] {
			s.point('L', p)
		}
	}
	s.out.WriteByte('"')
	s.finish(style, attrs)
}

// Dot implements Surface.
func (s *SVG) Dot(centre vg.Point, radius vg.Length, style Style, attrs ...string) {
	s.out.WriteString("<circle")
	s.length("cx", centre.X)
	s.length("cy", s.height-centre.Y)
	s.length("r", radius)
	s.finish(style, attrs)
}

// Text implements Surface.
func (s *SVG) Text(text string, at vg.Point, style TextStyle) {
	if style.Halo && !s.themed {
		// Programs that do not know paint-order would paint a halo over its letters, so a file has a patch of paper.
		if style.Slant == 0 {
			s.Shape(style.box(text, at).Path(), Style{Fill: Paper, Opacity: 0.6})
		}
		style.Halo = false
	}
	s.out.WriteString("<text")
	x, y := at.X, s.height-at.Y
	if style.Upright {
		x, y = -y, x
		s.out.WriteString(` transform="rotate(-90)"`)
	} else if style.Slant != 0 {
		fmt.Fprintf(s.out, ` transform="rotate(%.1f %.2f %.2f)"`, -style.Slant*180/math.Pi, x, y)
	}
	s.length("x", x)
	s.length("y", y)
	s.length("font-size", style.Size)
	s.paint("fill", style.Ink)
	switch style.Anchor {
	case Middle:
		s.out.WriteString(` text-anchor="middle"`)
	case End:
		s.out.WriteString(` text-anchor="end"`)
	}
	if style.Italic {
		s.out.WriteString(` font-style="italic"`)
	}
	if style.Bold {
		s.out.WriteString(` font-weight="bold"`)
	}
	if style.Halo {
		s.paint("stroke", Paper)
		s.out.WriteString(` stroke-width="3" stroke-opacity="0.8" paint-order="stroke"`)
	}
	s.out.WriteByte('>')
	if notation.HasMaths(text) {
		s.runs(notation.Runs(text), style)
	} else {
		s.escape(text)
	}
	s.out.WriteString("</text>")
}

// runs moves the baseline with dy, since not every program knows baseline-shift.
func (s *SVG) runs(runs []notation.Run, style TextStyle) {
	level := 0
	for _, run := range runs {
		s.out.WriteString("<tspan")
		if run.Level != level {
			s.length("dy", style.Size*(scriptRise[level]-scriptRise[run.Level]))
		}
		if level = run.Level; level != 0 {
			s.length("font-size", style.sizeAt(level))
		}
		if run.Italic {
			s.out.WriteString(` font-style="italic"`)
		}
		s.out.WriteByte('>')
		s.escape(norm.NFC.String(run.Text))
		s.out.WriteString("</tspan>")
	}
}

func (s *SVG) finish(style Style, attrs []string) {
	s.paint("fill", style.Fill)
	s.paint("stroke", style.Stroke)
	if style.Stroke != nil && style.Width != 1 {
		s.length("stroke-width", style.Width)
	}
	if len(style.Dashes) > 0 {
		s.out.WriteString(` stroke-dasharray="`)
		for i, dash := range style.Dashes {
			if i > 0 {
				s.out.WriteByte(' ')
			}
			s.number(dash)
		}
		s.out.WriteByte('"')
		// Round ends are slow to paint, so only dots get them.
		if slices.Min(style.Dashes) <= 1 {
			s.out.WriteString(` stroke-linecap="round"`)
		}
	}
	// Unlike opacity, these two need no layer of their own in the browser.
	if style.Opacity > 0 && style.Fill != nil {
		s.length("fill-opacity", vg.Length(style.Opacity))
	}
	if style.Opacity > 0 && style.Stroke != nil {
		s.length("stroke-opacity", vg.Length(style.Opacity))
	}
	s.attributes(attrs)
	s.out.WriteString("/>")
}

func (s *SVG) name(name string) {
	s.out.Write(append(append(append(s.out.AvailableBuffer(), ' '), name...), '=', '"'))
}

func (s *SVG) paint(name string, ink *Ink) {
	if ink == nil {
		return
	}
	s.name(name)
	if s.themed {
		s.out.WriteString("var(--")
		s.out.WriteString(ink.Name)
		s.out.WriteString(`)"`)
		return
	}
	const hex = "0123456789abcdef"
	s.out.Write([]byte{'#', hex[ink.R>>4], hex[ink.R&15], hex[ink.G>>4], hex[ink.G&15], hex[ink.B>>4], hex[ink.B&15],
		'"'})
}

func (s *SVG) attributes(attrs []string) {
	for i := 0; i < len(attrs); i += 2 {
		s.name(attrs[i])
		s.escape(attrs[i+1])
		s.out.WriteByte('"')
	}
}

// escape also replaces control characters and bad UTF-8, which XML cannot hold.
func (s *SVG) escape(text string) {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '&' || c == '\'' || c == '<' || c == '>' {
			_ = xml.EscapeText(s.out, []byte(text)) // a Buffer never fails
			return
		}
	}
	s.out.WriteString(text)
}

func (s *SVG) length(name string, value vg.Length) {
	s.name(name)
	s.number(value)
	s.out.WriteByte('"')
}

func (s *SVG) point(command byte, p vg.Point) { s.step(command, vg.Point{X: p.X, Y: p.Y - s.height}) }

func (s *SVG) step(command byte, by vg.Point) {
	text := appendPixels(append(s.out.AvailableBuffer(), command), by.X)
	s.out.Write(appendPixels(append(text, ' '), -by.Y))
}

func (s *SVG) number(value vg.Length) { s.out.Write(appendPixels(s.out.AvailableBuffer(), value)) }

// appendPixels writes hundredths of a pixel, several times faster than formatting a float.
func appendPixels(text []byte, value vg.Length) []byte {
	hundredths := uint64(math.Abs(float64(value))*100 + 0.5)
	if value < 0 && hundredths > 0 {
		text = append(text, '-')
	}
	whole, rest := hundredths/100, byte(hundredths%100)
	if whole >= 100 && whole < 1000 {
		text = append(text, '0'+byte(whole/100), '0'+byte(whole/10%10), '0'+byte(whole%10))
	} else {
		text = strconv.AppendUint(text, whole, 10)
	}
	text = append(text, '.', '0'+rest/10, '0'+rest%10)
	return text[:len(text)-int(needless[rest])]
}

// needless counts the bytes to cut from the end of ".00" to ".99". A table spares a branch that cannot be foreseen.
var needless = [100]byte{0: 3, 10: 1, 20: 1, 30: 1, 40: 1, 50: 1, 60: 1, 70: 1, 80: 1, 90: 1}
