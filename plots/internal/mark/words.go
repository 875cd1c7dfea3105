package mark

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Shortened fits names to a width, and keeps them apart.
func Shortened(names []string, width float64) []string {
	return canvas.FitApart(names, canvas.TextStyle{Size: chart.TextSize}, vg.Length(width))
}

// HeadingHeight is the room that a heading takes.
const HeadingHeight = 22

// Heading sets the i-th of some names below a corner, and at the right the first of the scores that there is room for.
func Heading(s canvas.Surface, corner vg.Point, width vg.Length, names []string, i int, scores ...string) {
	bold := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Bold: true}
	small := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize - 1, Anchor: canvas.End}
	name := canvas.FitApart(names, bold, width)[i]
	corner.Y -= 16
	s.Text(name, corner, bold)
	for _, text := range scores {
		if canvas.Width(name, bold)+10+canvas.Width(text, small) <= width {
			s.Text(text, corner.Add(vg.Point{X: width}), small)
			return
		}
	}
}

// Note says in the middle of a frame why it holds no fit.
func Note(message string) chart.Mark {
	return func(f *chart.Frame) {
		style := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize - 1, Anchor: canvas.Middle, Halo: true}
		leading := style.Size + 3
		lines := canvas.Wrap(message, style, f.Size().X-12, max(1, int(math.Floor(float64(f.Size().Y/leading)))-1))
		at := f.Min.Add(f.Size().Scale(0.5)).Add(vg.Point{Y: leading * vg.Length(len(lines)-1) / 2})
		f.Group(func() {
			for _, line := range lines {
				f.Text(line, at, style)
				at.Y -= leading
			}
		}, "pointer-events", "none")
	}
}

// OutOfView counts the points that are not in view. In the page, a click on the count brings them in.
func OutOfView(f *chart.Frame, missed int, clickable bool) {
	if missed == 0 {
		return
	}
	text, attrs := notation.Plural(missed, "point")+" out of view", []string{"data-out-of-view", strconv.Itoa(missed)}
	if clickable {
		text, attrs = text+" · show", append(attrs, Sets(map[string]any{"data.view": nil})...)
	}
	f.Badge(text, attrs...)
}
