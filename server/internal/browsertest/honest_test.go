package browsertest

import (
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

const outOfView = "[data-out-of-view]"

func TestPointsOutOfViewAreCountedAndShown(t *testing.T) {
	data := ramp()
	data.Points = append(data.Points, notebook.Point{X: 14, Y: 3}, notebook.Point{X: 5, Y: -6})
	b := serve(t).openWith(lineCell, data)
	b.see(line + "[data-figure=main]|2 points out of view")
	b.click(line + outOfView)
	b.gone(outOfView)
	equal(t, "the points", b.points("line"), data.Points)
	b.matchesAPI("line", "ols", nil)
}

func TestPointsNearTheEdgeSurviveTurningAPhone(t *testing.T) {
	for name, size := range map[string][2]int64{"upright first": {390, 844}, "on its side first": {844, 390}} {
		t.Run(name, func(t *testing.T) {
			b := serve(t).open(bookOf(marginCell), phone, sized(size[0], size[1], true))
			frame := b.figure(margin)
			b.tap(xy{frame.Left + 8, frame.Top + frame.Height - 8})
			b.tap(xy{frame.Left + frame.Width - 8, frame.Top + 8})
			equal(t, "points", len(b.points("margin")), 14)
			b.resize(size[1], size[0], true)
			b.settle()
			equal(t, "counts of points out of view", b.count(outOfView), 0)
			b.matchesAPI("margin", "svm", nil)
		})
	}
}

func TestAMissingBoundaryIsSaid(t *testing.T) {
	data := clouds()
	data.Points = data.Points[:11] // with one more of class A, a small C gives it everything
	b := serve(t).openWith(marginCell, data)
	b.enter(box(margin, "c"), "0.001")
	b.see(margin + "[data-figure=main] text|No boundary in view: all is A")
	b.gone(margin + ".sentence|hold the boundary")
}

func TestTypedZeroShowsTheLeastLambdaOfAKernel(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(kernel(line, "rbf"))
	for range 2 { // the second time, nothing changes but the box
		b.enter(box(line, "lambda"), "0")
		equal(t, "λ as shown", b.value(box(line, "lambda")), "1e−8")
	}
}

func TestABudgetCanStayUnspent(t *testing.T) {
	const budget = line + ".box[data-edit=budget]"
	b := serve(t).open(bookOf(lineCell))
	b.openTab(line, "weights")
	b.enter(budget, "0.8") // OLS's slope is about 0.7, so it spends about 0.5
	equal(t, "the budget", b.value(budget), "0.8")
	b.matchesAPI("line", "ridge", models.Params{"lambda": 0})
}

func TestSGDReachesBothEndsAndResets(t *testing.T) {
	const knob, exact = margin + "[type=range][data-bind='cell.study.step']", margin + ".box[data-bind='cell.study.step']"
	b := serve(t).open(bookOf(marginCell))
	b.openTab(margin, "sgd")
	last := eval[string](b, "shown($1).dataset.last", margin+action("step"))
	for _, move := range []struct{ key, want string }{{kb.End, last}, {kb.Home, "0"}, {kb.End, last}} {
		b.focus(knob)
		b.keys(move.key)
		b.settle()
		cell, _ := b.cell("margin")
		equal(t, "the step", strconv.Itoa(cell.Study.Step), move.want)
	}
	b.click(margin + ".panel button|Reset")
	equal(t, "the step after Reset", b.value(exact), "0")
	b.see(margin + ".step-story|starts at w = 0")
}

func TestAPhoneCanTypeANegativeExponent(t *testing.T) {
	b := serve(t).open(bookOf(lineCell), phone)
	b.click(tabButton(line, "points"))
	for _, field := range []string{coordinateBox("y", 1), box(line, "lambda")} {
		equal(t, "the keyboard", eval[string](b, "shown($1).inputMode", field), "text") // the others lack − or e
	}
	b.enter(coordinateBox("y", 1), "−1e-3")
	equal(t, "the point", b.points("line")[0], notebook.Point{X: 1, Y: -0.001})
}

func TestHeatMapsHaveAColourBar(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(kernel(line, "rbf"))
	for _, name := range []string{"kernel", "crossval"} {
		b.openTab(line, name)
		b.see(line + ".panel [data-colour-bar]")
	}
}
