package browsertest

import (
	"testing"

	"marginalia/models/notebook"
)

func TestAThirdClassIsAddedLookedIntoAndRemoved(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	frame := b.figure(margin)
	b.click(margin+" .data-menu summary", margin+` [data-set*="data.classes"]`)
	contains(t, "the notice", b.text(margin+" .notice"), "“C” has no points")
	b.clickAt(b.figure(margin).pixel(0, 2.5))
	b.see(margin + ` [data-region="2"]`)
	equal(t, "the new point's class", b.points("margin")[12].Class, 2)
	equal(t, "certificates", b.count(margin+" [data-certificate]"), 3)
	equal(t, "margins of the whole fit", b.count(margin+" [data-margin]"), 0)

	b.click(margin + " .machines button:last-child")
	b.see(margin + " [data-margin]")
	equal(t, "points outside the pair", b.count(margin+` [data-role="excluded"]`), 6)

	b.click(margin+" .data-menu summary", margin+` [data-edit="remove_class"][data-name="C"]`)
	b.gone(margin + " .machines")
	equal(t, "the points left", b.points("margin"), clouds().Points)
	b.clickAt(frame.pixel(0, 2.5))
	equal(t, "the next point's class", b.points("margin")[12].Class, 0)
}

func TestASeventhClassIsNotOffered(t *testing.T) {
	data := clouds()
	data.Classes = []string{"A", "B", "C", "D", "E", "F"}
	b := serve(t).openWith(marginCell, data)
	b.click(margin + " .data-menu summary")
	equal(t, "buttons that add a class", b.count(margin+` [data-set*="data.classes"]`), 0)
	contains(t, "the reason", b.text(margin+" .class-limit"), "up to 6 classes")
}

func TestBalancingAndTheThresholdFindTheSmallClass(t *testing.T) {
	data := notebook.Data{Points: []notebook.Point{{X: -1.5, Class: 1}, {X: 1, Y: 1, Class: 1}}}
	for x := -8.0; x < 0; x++ {
		data.Points = append(data.Points, notebook.Point{X: x})
	}
	cell := marginCell
	cell.Tab = "roc"
	b := serve(t).openWith(cell, data)
	boundary := func() string { return eval[string](b, `document.querySelector('[data-fit]').getAttribute('d')`) }
	contains(t, "B's recall", b.text(margin+` [data-recall="B"]`), "50%")
	b.see(margin + " [data-roc-area]")
	contains(t, "the verdict", b.text(margin+" .panel-result"), "finds 1 of its 2 points")

	atZero := boundary()
	b.enter(margin+` .box[data-bind="cell.study.threshold"]`, "-1.5")
	b.until(`document.querySelector('.panel-result').textContent.includes('finds 2 of its 2 points')`)
	b.settle()
	equal(t, "the boundary has moved", boundary() != atZero, true)

	b.click(margin + ` .switch[data-set*="class_weight"]`)
	contains(t, "B's recall, balanced", b.text(margin+` [data-recall="B"]`), "100%")
	contains(t, "the prices", b.text(margin+" [data-prices]"), "for B")
}

func TestAddStaysWithItsClassWhenAnotherIsRemoved(t *testing.T) {
	data := clouds()
	data.Classes = []string{"A", "B", "C", "D"}
	b := serve(t).openWith(marginCell, data)
	b.click(margin + ` .tools label:has([value*="add:2"])`)
	b.click(margin+" .data-menu summary", margin+` [data-edit="remove_class"][data-name="A"]`)
	b.gone(margin + ` .tools label:has([value*="add:3"])`)
	b.clickAt(b.figure(margin).pixel(0, 0))
	points := b.points("margin")
	equal(t, "the new point's class, C", points[len(points)-1].Class, 1)
}
