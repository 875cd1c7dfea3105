//go:build !light

package canvas

import (
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"

	"marginalia/models/lists"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
)

// PDF is a Pen whose text stays text, which can be searched and has a size in points.
// gonum/plot's own PDF garbles characters such as λ and é.
type PDF struct {
	file *fpdf.Fpdf
	// scale is in points to a unit, and height in points.
	scale, height float64
	embedded      map[string]bool
}

// NewPDF starts a file whose pages have a size in units, with so many points to each.
func NewPDF(size vg.Point, scale float64) *PDF {
	page := fpdf.SizeType{Wd: scale * float64(size.X), Ht: scale * float64(size.Y)}
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: page})
	file.SetCreator("Marginalia", false)
	file.SetLineJoinStyle("round")
	return &PDF{file: file, scale: scale, height: page.Ht, embedded: map[string]bool{}}
}

// AddPage must come before anything is drawn.
func (p *PDF) AddPage() { p.file.AddPage() }

// Write ends the file.
func (p *PDF) Write(w io.Writer) error { return p.file.Output(w) }

// SetColor implements Pen.
func (p *PDF) SetColor(ink color.Color) {
	c := color.NRGBAModel.Convert(ink).(color.NRGBA)
	p.file.SetFillColor(int(c.R), int(c.G), int(c.B))
	p.file.SetDrawColor(int(c.R), int(c.G), int(c.B))
	p.file.SetTextColor(int(c.R), int(c.G), int(c.B))
	p.file.SetAlpha(float64(c.A)/math.MaxUint8, "Normal")
}

// SetLineWidth implements Pen.
func (p *PDF) SetLineWidth(width vg.Length) { p.file.SetLineWidth(p.scale * float64(width)) }

// SetLineDash implements Pen.
func (p *PDF) SetLineDash(dashes []vg.Length, offset vg.Length) {
	pattern := lists.Map(dashes, func(dash vg.Length) float64 { return p.scale * float64(dash) })
	p.file.SetDashPattern(pattern, p.scale*float64(offset))
}

// Fill implements Pen.
func (p *PDF) Fill(path vg.Path) { p.trace(path, "F") }

// Stroke implements Pen.
func (p *PDF) Stroke(path vg.Path) { p.trace(path, "D") }

func (p *PDF) place(at vg.Point) (x, y float64) {
	return p.scale * float64(at.X), p.height - p.scale*float64(at.Y)
}

func (p *PDF) trace(path vg.Path, paint string) {
	for _, part := range path {
		switch x, y := p.place(part.Pos); part.Type {
		case vg.MoveComp:
			p.file.MoveTo(x, y)
		case vg.LineComp:
			p.file.LineTo(x, y)
		case vg.CurveComp:
			x1, y1 := p.place(part.Control[0])
			x2, y2 := p.place(part.Control[len(part.Control)-1])
			p.file.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			p.file.ClosePath()
		}
	}
	p.file.DrawPath(paint)
}

func (p *PDF) write(pieces []piece, style TextStyle, angle float64) {
	p.SetColor(style.Ink)
	for _, r := range pieces {
		name := "sans" + strconv.Itoa(r.font)
		if style.Bold {
			name += "bold"
		}
		if !p.embedded[name] {
			// It is a copy, because fpdf writes into a font as it takes the glyphs out.
			p.file.AddUTF8FontFromBytes(name, "", slices.Clone(fontFiles(style.Bold)[r.font]))
			p.embedded[name] = true
		}
		p.file.SetFont(name, "", p.scale*float64(r.size))
		x, y := p.place(r.at)
		p.file.TransformBegin()
		p.file.TransformRotate(angle*180/math.Pi, x, y)
		p.file.TransformSkewX(math.Atan(float64(r.lean))*180/math.Pi, x, y)
		p.file.Text(x, y, r.text)
		p.file.TransformEnd()
	}
}
