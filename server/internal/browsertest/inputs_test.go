package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

// twoInputs has a second input whose mean is 45, while that of x is 4.5.
func (s *site) twoInputs(setups ...func(*tab)) *tab {
	data := ramp()
	data.View, data.InputLabels = nil, []string{"age"}
	for i, age := range []float64{30, 10, 70, 20, 80, 40, 60, 50} {
		data.Points[i].Inputs = models.NewInputs(age)
	}
	book := bookOf(lineCell)
	book.Version, book.Data[lineCell.Data] = notebook.Version, data
	return s.open(book, setups...)
}

func against(name string) string { return line + ".against label|" + name }

func TestPointsAreEditedAgainstAnyInput(t *testing.T) {
	b := serve(t).twoInputs()
	b.click(against("age"))
	b.see(line + "[data-figure=main] text|age (curves hold x₁ at its mean)")
	frame := b.figure(line)
	b.near("point 1", b.middles(mark(line, 0))[0], frame.pixel(30, 2.1))

	b.hover(frame.pixel(30, 2.1))
	b.see("#tip span|age")
	b.drag(frame.pixel(30, 2.1), frame.pixel(55, 3))
	moved := b.points("line")[0]
	b.near("the dragged point", frame.pixel(moved.Input(1), moved.Y), frame.pixel(55, 3))
	equal(t, "its x", moved.X, 1)
	equal(t, "the axes", b.figure(line).Span, frame.Span)

	b.clickAt(frame.pixel(25, 6))
	added := b.points("line")[8]
	b.near("the new point", frame.pixel(added.Input(1), added.Y), frame.pixel(25, 6))
	equal(t, "its x, at the mean", added.X, 4.5)

	b.click(tool(line, "spray"))
	b.drag(frame.pixel(50, 2.6), frame.pixel(70, 2.6))
	sprayed := b.points("line")
	equal(t, "a sprayed point has both inputs", len(sprayed) > 9 && sprayed[len(sprayed)-1].Inputs.Len() == 1, true)
	b.click(tool(line, "erase"))
	b.clickAt(frame.pixel(80, 5.2))
	equal(t, "the x after the erased point", b.points("line")[4].X, 6)

	b.click(against("x₁"))
	equal(t, "x has axes of its own", b.figure(line).Span[1] < 10, true)
	b.click(tabButton(line, "points"))
	b.enter(coordinateBox("inputs.0", 2), "12")
	equal(t, "the typed input", b.points("line")[1].Input(1), 12)
}

func TestTheBoxTurnsAndItsPointsRise(t *testing.T) {
	b := serve(t).twoInputs()
	b.click(against("3D"))
	box := line + "[data-turn]"
	b.see(box)
	equal(t, "surfaces", b.count(line+"[data-fit]"), 2)
	turn := func() notebook.Turn {
		cell, _ := b.cell("line")
		return *cell.Turn
	}
	corner := b.middles(box)[0].plus(-330, 120)
	b.drag(corner, corner.plus(50, 25))
	equal(t, "the angles after a drag", turn(), notebook.Turn{Azimuth: -45, Elevation: 28})
	b.keys(kb.ArrowLeft + kb.ArrowUp)
	equal(t, "the angles after two keys", turn(), notebook.Turn{Azimuth: -40, Elevation: 23})
	b.see(line + "[data-turn='-40 23']")
	equal(t, "points", len(b.points("line")), 8)

	from := b.middles(mark(line, 3))[0]
	b.drag(from, from.plus(0, -40))
	b.near("the lifted point", b.middles(mark(line, 3))[0], from.plus(0, -40))
	lifted := b.points("line")[3]
	equal(t, "only y changed", lifted.X == 4 && lifted.Input(1) == 20 && lifted.Y > 4, true)
	b.click(action("undo"))
	equal(t, "y after one undo", b.points("line")[3].Y, 3.8)

	b.click(tool(line, "outlier"))
	b.clickAt(b.middles(mark(line, 3))[0])
	equal(t, "marked", b.points("line")[3].Outlier, true)
}

func TestAFileHasALineForEachPointOfSeveralInputs(t *testing.T) {
	b := serve(t).twoInputs()
	b.click("summary|File")
	_, file := b.download(action("download"))
	equal(t, "the first point's line", strings.Contains(file, `{"x": 1, "y": 2.1, "inputs": [30]},`+"\n"), true)
}
