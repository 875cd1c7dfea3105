package browsertest

import (
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

// manyInputs opens a linear SVM of 30 points, of whose five inputs x₂ and x₃ matter.
func (s *site) manyInputs(t *testing.T) *tab {
	data, err := notebook.Drawn("Wide", notebook.Source{Name: "two_matter", Size: 30, Noise: 0.3, Seed: 1, Knob: new(5.0)})
	check(t, err)
	cell := notebook.Cell{ID: "margin", Type: notebook.SVM, Data: "wide", Fits: []notebook.Fit{{Model: models.SVM}}}
	return s.open(notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Cells: []notebook.Cell{cell}, Data: notebook.Sets{"wide": data},
	})
}

func TestPointsAreInspectedMarkedFlippedAndErasedAlongW(t *testing.T) {
	b := serve(t).manyInputs(t)
	b.see(margin + "[data-along=w]")
	before := b.points("margin")
	b.hover(b.middles(mark(margin, 4))[0])
	b.see("#tip span|Point 5")

	b.clickAt(b.figure(margin).pixel(0, b.figure(margin).Span[3]-0.01))
	b.drag(b.middles(mark(margin, 4))[0], b.middles(mark(margin, 5))[0])
	equal(t, "the points after a click and a drag", b.points("margin"), before)
	b.keys("0") // the drag has moved the axes

	b.click(tool(margin, "outlier"))
	b.clickAt(b.middles(mark(margin, 4))[0])
	equal(t, "point 5 is marked", b.points("margin")[4].Outlier, true)
	b.click(tool(margin, "flip"))
	b.clickAt(b.middles(mark(margin, 7))[0])
	equal(t, "point 8's class", b.points("margin")[7].Class, 1-before[7].Class)
	b.click(tool(margin, "erase"))
	b.clickAt(b.middles(mark(margin, 2))[0])
	equal(t, "the point after the erased one", b.points("margin")[2].Inputs, before[3].Inputs)
}

func TestASliceIsEditedOnItsOwnTwoInputs(t *testing.T) {
	b := serve(t).manyInputs(t)
	b.click(margin + "label|Two inputs")
	b.see(margin + "[data-slice]|A slice through the means")
	cell, data := b.cell("margin")
	equal(t, "the best pair", cell.Pair, notebook.Pair{1, 2})
	frame, point := b.figure(margin), data.Points[0]
	b.drag(frame.pixel(point.Y, point.Coordinate(2)), frame.pixel(0.1, 0.2))
	moved := b.points("margin")[0]
	b.near("the dragged point", frame.pixel(moved.Y, moved.Coordinate(2)), frame.pixel(0.1, 0.2))
	equal(t, "its other inputs", [2]float64{moved.X, moved.Coordinate(4)}, [2]float64{point.X, point.Coordinate(4)})
	b.click(margin + "label|Along w")
	b.see(margin + "[data-along=w]")
}

func TestAPairIsMovedByHand(t *testing.T) {
	b := serve(t).manyInputs(t)
	b.openTab(margin, "sgd")
	b.click(margin+"label|SMO", margin+"button|Move a pair by hand", margin+"button|Its best")
	contains(t, "the story", b.text(margin+".step-story"), "You have moved")
	b.click(margin+"button|Next pair", margin+"button|Its best")
	cell, _ := b.cell("margin")
	equal(t, "the moves", len(cell.Study.Moves), 2)
	b.click(margin + "button|Back to SMO’s steps")
	contains(t, "the story", b.text(margin+".step-story"), "SMO starts")
}
