package browsertest

import (
	"math"
	"testing"

	"marginalia/models/notebook"
)

// arrowEnd returns where the arrow of the first note ends, on the screen.
func (b *tab) arrowEnd() xy {
	b.see(line + "[data-note='0'] [data-arrow]")
	return eval[xy](b, `((path) => {
		const {x, y} = path.getPointAtLength(path.getTotalLength()).matrixTransform(path.getScreenCTM());
		return {x, y};
	})(shown($1))`, line+"[data-note='0'] [data-arrow]")
}

func TestANoteFollowsItsPoint(t *testing.T) {
	b := serve(t).open(liveBook("Words"))
	pointsAt := func(x, y float64) {
		t.Helper()
		at, end := b.figure(line).pixel(x, y), b.arrowEnd()
		if distance := math.Hypot(end.X-at.X, end.Y-at.Y); distance > 14 {
			t.Fatalf("the arrow ends %.0f pixels from (%v, %v)", distance, x, y)
		}
	}
	b.edit(line)
	b.click(line + action("add-note"))
	b.focused(line + ".note-editor input")
	b.keys("far out in $x_i$")
	b.settle()
	b.clickAt(b.figure(line).pixel(8, 6.8))
	cell, data := b.cell("line")
	equal(t, "the note", cell.Notes, []notebook.Note{{Text: "far out in $x_i$", Point: 8, Arrow: true}})
	equal(t, "the points", len(data.Points), 8)
	b.click(line + ".editor button|Done")
	equal(t, "the label", b.text(line+"[data-note='0']"), "far out in xi")
	pointsAt(8, 6.8)

	frame := b.figure(line)
	b.drag(frame.pixel(8, 6.8), frame.pixel(9, 1))
	pointsAt(9, 1)
	b.set("line", map[string]any{"data.points.0": nil})
	pointsAt(9, 1)
	b.set("line", map[string]any{"data.points.6": nil})
	b.gone(line + "[data-note='0']")
	b.click(action("undo"))
	pointsAt(9, 1)
}
