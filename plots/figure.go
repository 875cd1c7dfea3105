// Package plots draws a notebook's numbers as figures. It never fits anything,
// and is not offered to other programs.
package plots

import (
	"bytes"
	"cmp"
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// Size is a figure's size in CSS pixels. A zero side takes the default, 760 × 470.
type Size struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (s Size) bounded() Size {
	return Size{Width: cmp.Or(s.Width, 760), Height: cmp.Or(s.Height, 470)}.atLeast(Size{Width: 240, Height: 180})
}

func (s Size) atLeast(least Size) Size {
	const widest, tallest = 2400, 1600
	return Size{
		Width:  math.Round(min(max(s.Width, least.Width), widest)),
		Height: math.Round(min(max(s.Height, least.Height), tallest)),
	}
}

// Figure is a drawing that is ready to be written in any format.
type Figure struct {
	// Name is "main", or a tab and the figure within it, such as "kernel/gram".
	Name  string
	Title string
	// Caption says how to read the figure.
	Caption string
	Size    Size
	// Wide takes a whole row of its panel, and Interactive holds buttons.
	Wide, Interactive bool
	// Folded shows only its title, until the reader asks for it.
	Folded bool

	// LeastWidth and LeastHeight, if set, are what its columns and rows need.
	LeastWidth, LeastHeight float64
	// Draw is told whether the figure is for a file, which has no page to explain it.
	Draw func(s canvas.Surface, area vg.Rectangle, forFile bool)
}

func (f Figure) area() vg.Rectangle {
	return vg.Rectangle{Max: vg.Point{X: vg.Length(f.Size.Width), Y: vg.Length(f.Size.Height)}}
}

// PieceMark stands between the pieces of a figure in a page.
const PieceMark = canvas.PieceMark

// Inline returns the figure as an SVG element for a page, which supplies its colours.
func (f Figure) Inline() []byte { return f.svg(new(bytes.Buffer), false) }

// AppendInline is Inline in a buffer that can be used again.
func (f Figure) AppendInline(out *bytes.Buffer) []byte { return f.svg(out, false) }

func (f Figure) svg(out *bytes.Buffer, forFile bool) []byte {
	size := f.area().Max
	role := "img"
	if f.Interactive {
		role = "group"
	}
	svg := canvas.NewSVG(out, size.X, size.Y, !forFile,
		"data-figure", f.Name, "role", role, "aria-label", f.Title+". "+f.Caption)
	f.paint(svg, forFile)
	svg.Close()
	return out.Bytes()
}

func (f Figure) paint(s canvas.Surface, forFile bool) {
	if forFile {
		s.Shape(f.area().Path(), canvas.Style{Fill: canvas.Paper})
	}
	f.Draw(s, f.area(), forFile)
}

// SVG returns the figure as a file that is complete in itself.
func (f Figure) SVG() []byte { return f.svg(bytes.NewBuffer(make([]byte, 0, 32<<10)), true) }

// Paint draws the figure as it is in a file.
func (f Figure) Paint(s canvas.Surface) { f.paint(s, true) }

// Lowest is the height below which a figure of several rows cannot be read at all, or 0.
func (f Figure) Lowest() float64 {
	const pressed = 0.45
	if f.Name == "main" || !f.Tall() {
		return pressed * f.LeastHeight
	}
	return pressed * max(f.LeastHeight, f.Size.Height)
}
