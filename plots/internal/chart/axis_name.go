package chart

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/lists"
	"marginalia/plots/internal/canvas"
)

// name writes an axis's label about a point of its baseline. One with a menu also gets a dotted line, a caret and
// room to be clicked, which stay hidden unless the page's styles find that menu.
func (a Axis) name(s canvas.Surface, at vg.Point, style canvas.TextStyle) {
	if a.Label == "" {
		return
	}
	if a.Menu == "" {
		s.Text(a.Label, at, style)
		return
	}
	outline := func(corners ...vg.Point) vg.Path {
		if style.Upright {
			corners = lists.Map(corners, LeftOf)
		}
		return canvas.Join(nil, lists.Map(corners, at.Add))
	}
	end, hidden := canvas.Width(a.Label, style)/2, []string{"visibility", "hidden"}
	s.Group(func() {
		s.Shape(outline(vg.Point{X: -end - 8, Y: -8}, vg.Point{X: end + 20, Y: -8}, vg.Point{X: end + 20, Y: 16},
			vg.Point{X: -end - 8, Y: 16}), canvas.Style{}, "visibility", "hidden", "pointer-events", "visible")
		s.Text(a.Label, at, style)
		s.Shape(outline(vg.Point{X: -end, Y: -3}, vg.Point{X: end, Y: -3}), canvas.Stroke(style.Ink, 1, 1, 2), hidden...)
		s.Shape(outline(vg.Point{X: end + 4, Y: 6}, vg.Point{X: end + 12, Y: 6}, vg.Point{X: end + 8, Y: 2}),
			canvas.Style{Fill: style.Ink}, hidden...)
	}, "data-axis", a.Menu)
}
