package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestRegressionLoop(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	frame := b.figure(line)
	bothMatch := func(lambda float64) {
		t.Helper()
		b.matchesAPI("line", "ols", models.Params{})
		b.matchesAPI("line", "ridge", models.Params{"lambda": lambda})
	}
	bothMatch(1)

	b.clickAt(frame.pixel(9, 1))
	b.settle()
	b.near("the dropped point", b.middles(mark(line, 8))[0], frame.pixel(9, 1))
	bothMatch(1)

	b.drag(frame.pixel(1, 2.1), frame.pixel(1.5, 8))
	b.near("the dragged point", b.middles(mark(line, 0))[0], frame.pixel(1.5, 8))
	bothMatch(1)

	b.click(tool(line, "erase"), mark(line, 1))
	equal(t, "the point after the erased one", b.points("line")[1], notebook.Point{X: 3, Y: 3.9})
	bothMatch(1)

	b.click(tool(line, "outlier"), mark(line, 7), line+"label|Leave out")
	cell, data := b.cell("line")
	equal(t, "marked and left out", data.Points[7].Outlier && cell.ExcludeOutliers, true)
	equal(t, "lines for the other setting", b.count(line+"[data-ghost]"), 1)
	bothMatch(1)

	b.click(moreMenu(line), line+"[data-edit=add_outlier]")
	equal(t, "the added point is marked", b.points("line")[8].Outlier, true)
	b.enter(box(line, "lambda"), "40")
	bothMatch(40)

	knob := b.reach(slider(line, "lambda"))
	b.drag(knob, knob.plus(-40, 0))
	lambda := b.params("line").Number("lambda")
	equal(t, "the slider lowered λ", lambda < 1, true)
	bothMatch(lambda)

	b.click(kernel(line, "poly"))
	b.enter(box(line, "degree"), "2")
	b.matchesAPI("line", "ols", models.Params{"degree": 2})
	b.matchesAPI("line", "kernel_ridge", models.Params{"kernel": "poly", "degree": 2, "lambda": lambda, "standardize": true})

	b.click(kernel(line, "rbf"))
	b.enter(box(line, "gamma"), "0,5")
	b.matchesAPI("line", "ols", models.Params{})
	b.matchesAPI("line", "kernel_ridge", models.Params{"kernel": "rbf", "gamma": 0.5, "lambda": lambda})
}

func TestSVMLoop(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	frame := b.figure(margin)
	params := models.Params{"kernel": "linear", "c": 1}
	b.matchesAPI("margin", "svm", params)

	b.click(tool(margin, "add:1"))
	b.clickAt(frame.pixel(-3, 2))
	b.settle()
	equal(t, "the dropped point's class", b.points("margin")[12].Class, 1)
	b.see(mark(margin, 12) + "[data-role=misclassified]")
	b.matchesAPI("margin", "svm", params)

	b.drag(frame.pixel(-0.6, 0.3), frame.pixel(0.2, 0.8))
	b.click(tool(margin, "flip"), mark(margin, 8), tool(margin, "erase"), mark(margin, 11))
	points := b.points("margin")
	equal(t, "points, and the flipped class", []int{len(points), points[8].Class}, []int{12, 1})
	b.matchesAPI("margin", "svm", params)

	b.click(tool(margin, "outlier"), mark(margin, 11), margin+"label|Leave out")
	b.see(mark(margin, 11) + "[data-role=excluded]")
	b.enter(box(margin, "c"), "20")
	params["c"] = 20
	b.matchesAPI("margin", "svm", params)

	b.click(kernel(margin, "rbf"))
	b.enter(box(margin, "gamma"), "0.2")
	params["gamma"] = 0.2
	for _, name := range []string{"rbf", "poly", "sigmoid"} {
		b.chooseKernel(margin, name)
		params["kernel"] = name
		b.matchesAPI("margin", "svm", params)
	}
}

func TestHoverShowsAPointsValues(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell))
	b.hover(b.reach(mark(line, 2)))
	b.see("#tip|Point 3")
	contains(t, "the tip", b.text("#tip"), "3.9")
	contains(t, "the tip", b.text("#tip"), "esidual")
	b.figure(margin)
	b.settle()
	b.hover(b.reach(mark(margin, 4)))
	for _, part := range []string{"Point 5", "−0.6", "y·f", "ξ", "α"} {
		b.see("#tip|" + part)
	}
	b.hover(xy{5, 400})
	b.gone("#tip")
}

func TestHeldMarkFollowsAtOnceAndAxesHoldStill(t *testing.T) {
	book, data := bookOf(lineCell), ramp()
	data.View = nil
	book.Data["ramp"] = data
	b := serve(t).open(book)
	frame := b.figure(line)
	from, to := frame.pixel(8, 6.9), frame.pixel(4.5, 3)

	arrived, release := b.holdNext("/ui/cell")
	b.pull(from, to)
	<-arrived
	b.near("the held mark, before any answer", b.middles(mark(line, 7))[0], to)
	release()
	b.settle()
	equal(t, "the axes in mid-drag", b.axes(line), frame)
	b.matchesAPI("line", "ols", models.Params{})

	outside := xy{frame.Left + frame.Width + 150, to.Y}
	b.mouse(chromedp.MouseMoved, outside)
	b.mouse(chromedp.MouseReleased, outside)
	b.settle()
	equal(t, "the axes after the drag", b.axes(line), frame)
	b.near("a point let go outside", b.middles(mark(line, 7))[0], xy{frame.Left + frame.Width - 1, to.Y})
}

func TestLateAnswerNeverOverwritesANewerState(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	arrived, release := b.holdNext("/ui/cell")
	b.fill(box(line, "lambda"), "1000\n")
	b.press(kernel(line, "rbf"))
	<-arrived
	b.press(kernel(line, "linear"))
	b.enter(box(line, "lambda"), "7") // this gets its answer while the first is still held
	b.matchesAPI("line", "ridge", models.Params{"lambda": 7})
	release()
	b.settle()
	equal(t, "λ", b.value(box(line, "lambda")), "7")
	b.matchesAPI("line", "ridge", models.Params{"lambda": 7})

	// A change that the server makes is applied to the points as they are by then.
	b.click(moreMenu(line))
	arrived, release = b.holdNext("/ui/edit")
	b.press(line + "[data-edit=add_outlier]")
	<-arrived
	b.clickAt(b.figure(line).pixel(2, 9))
	release()
	b.settle()
	points := b.points("line")
	equal(t, "points", len(points), 10)
	equal(t, "outlier marks", []bool{points[8].Outlier, points[9].Outlier}, []bool{false, true})
}

func TestWheelScrollsThePageAndZoomIsDeliberate(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell))
	frame := b.axes(line)
	b.wheel(frame.pixel(5, 8), 100, chromedp.ModifierNone)
	b.until("scrollY === 100")
	b.settle()
	equal(t, "the axes after scrolling", b.axes(line).Span, frame.Span)

	frame = b.axes(line)
	b.wheel(frame.pixel(5, 5.2), -100, chromedp.ModifierCtrl)
	b.until("!shown($1).dataset.frame.startsWith('0 10')", line+"[data-frame]")
	b.near("the point under a zoom", b.middles(mark(line, 4))[0], frame.pixel(5, 5.2))

	grip := frame.pixel(3, 7)
	b.drag(grip, grip.plus(60, 30))
	b.near("a point after panning", b.middles(mark(line, 4))[0], frame.pixel(5, 5.2).plus(60, 30))
	equal(t, "the points after panning", b.points("line"), ramp().Points)

	b.click(showMenu(line), line+action("zoom-in"), line+action("zoom-in"), line+"button|Fit to data", showMenu(line))
	b.matchesAPI("line", "ols", models.Params{})
}

func TestTooLittleDataSaysWhatToAdd(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.click(dataMenu(margin), margin+action("clear"))
	equal(t, "marks and fits", b.count(margin+"[data-point], [data-fit]"), 0)
	frame := b.figure(margin)
	for _, x := range []float64{-2, -1} {
		b.clickAt(frame.pixel(x, 0))
	}
	b.settle()
	b.see(margin + ".reading .notice|class")
	equal(t, "fits of one class", b.count("[data-fit]"), 0)
	b.click(tool(margin, "add:1"))
	b.clickAt(frame.pixel(1, 1))
	b.settle()
	b.matchesAPI("margin", "svm", models.Params{})
}

func TestBadNumberIsRefusedByName(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	start := b.book()
	for typed, complaint := range map[string]string{"many": "not a number", "-1": "must be from", "1,000": "could mean", "1e999": "must be from"} {
		b.enter(box(line, "lambda"), typed)
		b.see("#toast|" + complaint)
	}
	equal(t, "the notebook", b.book(), start)
}

func TestGeneratedData(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.click(dataMenu(margin), margin+"[data-name=circles]", dataMenu(margin))
	b.enter(margin+".box[data-name=size]", "30")
	first := b.points("margin")
	equal(t, "points", len(first), 30)
	b.click(margin + "[data-name=seed]")
	equal(t, "a new sample differs", b.points("margin")[0] != first[0], true)

	// The click that closes the menu drops no point.
	b.clickAt(b.axes(margin).pixel(0, 0).plus(-300, 0))
	b.gone(margin + ".sheet")
	b.click(action("undo"))
	equal(t, "the points after undo", b.points("margin"), first)
}
