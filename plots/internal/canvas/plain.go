package canvas

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// This file makes SVG a whole vg.Canvas, so that any of gonum/plot's own plotters can draw on it.

// state is what Push keeps.
type state struct {
	pen Style
	// groups counts the transforms that are open.
	groups int
}

// SetColor implements vg.Canvas.
func (s *SVG) SetColor(c color.Color) {
	ink, named := c.(*Ink)
	if s.pen.Opacity = 0; !named && c != nil {
		ink = &Ink{NRGBA: color.NRGBAModel.Convert(c).(color.NRGBA)}
		s.pen.Opacity = math.Mod(float64(max(ink.A, 1))/math.MaxUint8, 1)
	}
	s.pen.Stroke = ink
}

// SetLineWidth implements vg.Canvas.
func (s *SVG) SetLineWidth(width vg.Length) { s.pen.Width = width }

// SetLineDash implements vg.Canvas.
func (s *SVG) SetLineDash(dashes []vg.Length, _ vg.Length) { s.pen.Dashes = dashes }

// Stroke implements vg.Canvas.
func (s *SVG) Stroke(path vg.Path) {
	if s.pen.Width > 0 {
		s.Shape(path, s.pen)
	}
}

// Fill implements vg.Canvas.
func (s *SVG) Fill(path vg.Path) { s.Shape(path, Style{Fill: s.pen.Stroke, Opacity: s.pen.Opacity}) }

// FillString implements vg.Canvas.
func (s *SVG) FillString(face font.Face, at vg.Point, text string) {
	s.Text(text, at, TextStyle{Ink: s.pen.Stroke, Size: face.Font.Size})
}

// DrawImage implements vg.Canvas.
func (s *SVG) DrawImage(box vg.Rectangle, picture image.Image) {
	fmt.Fprintf(s.out, `<image x="%g" y="%g" width="%g" height="%g" preserveAspectRatio="none" href="data:image/png;base64,`,
		box.Min.X, s.height-box.Max.Y, box.Size().X, box.Size().Y)
	encoder := base64.NewEncoder(base64.StdEncoding, s.out)
	_ = png.Encode(encoder, picture) // an empty picture draws nothing
	_ = encoder.Close()
	s.out.WriteString(`"/>`)
}

// Translate implements vg.Canvas.
func (s *SVG) Translate(by vg.Point) { s.transform("translate(%g %g)", by.X, -by.Y) }

// Rotate implements vg.Canvas. Its origin is the lower left corner.
func (s *SVG) Rotate(radians float64) { s.transform("rotate(%g 0 %g)", -radians*180/math.Pi, s.height) }

// Scale implements vg.Canvas.
func (s *SVG) Scale(x, y float64) {
	s.transform("matrix(%g 0 0 %g 0 %g)", x, y, float64(s.height)*(1-y))
}

func (s *SVG) transform(format string, args ...any) {
	fmt.Fprintf(s.out, `<g transform="`+format+`">`, args...)
	s.groups++
}

// Push implements vg.Canvas.
func (s *SVG) Push() { s.saved = append(s.saved, s.state) }

// Pop implements vg.Canvas.
func (s *SVG) Pop() {
	last := s.saved[len(s.saved)-1]
	s.closeGroups(last.groups)
	s.state, s.saved = last, s.saved[:len(s.saved)-1]
}

func (s *SVG) closeGroups(left int) {
	for ; s.groups > left; s.groups-- {
		s.out.WriteString("</g>")
	}
}

// arc goes on from where a path stands, in steps of at most a few degrees.
func (s *SVG) arc(part vg.PathComp) {
	const steps = 48
	for i := range steps + 1 {
		sin, cos := math.Sincos(part.Start + part.Angle*float64(i)/steps)
		s.point('L', part.Pos.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(part.Radius)))
	}
}
