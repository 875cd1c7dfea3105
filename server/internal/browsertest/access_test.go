package browsertest

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestCoreLoopByKeyboard(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.tabTo(margin + ".plot")
	b.keys(kb.ArrowUp+kb.ArrowRight, chromedp.ModifierShift)
	b.keys(kb.Enter)
	added := b.points("margin")[12]
	equal(t, "the point is up and to the right", added.X > 0 && added.Y > 0, true)
	b.keys("fo")
	for range 13 {
		if b.keys("n"); strings.Contains(b.text("#tip"), "Point 13") {
			break
		}
	}
	b.keys(kb.ArrowLeft + kb.ArrowLeft)
	nudged := b.points("margin")[12]
	equal(t, "nudged left", nudged.X < added.X, true)
	equal(t, "the point", nudged, notebook.Point{X: nudged.X, Y: added.Y, Class: 1, Outlier: true})
	b.settle()
	b.see("#announcer|" + b.text(margin+".sentence"))

	b.keys(kb.Escape + "n")
	b.see("#announcer|Point 7") // the leftmost
	b.keys(kb.Delete)
	equal(t, "the next point", b.points("margin")[6], clouds().Points[7])

	b.tabTo(kernel(margin, "linear"))
	b.keys(kb.ArrowRight + kb.ArrowRight)
	b.settle()
	b.tabTo(slider(margin, "c"))
	b.keys(kb.PageUp + kb.ArrowRight)
	b.settle()
	params := b.params("margin")
	equal(t, "C rose", params.Number("c") > 1, true)
	b.matchesAPI("margin", "svm", models.Params{"kernel": "rbf", "c": params["c"], "gamma": params["gamma"]})

	b.keys("?")
	b.see("#keys|Nudge")
	b.keys(kb.Escape)
	b.focused(slider(margin, "c"))
	b.tabTo(tabButton(margin, "points"))
	b.keys(kb.ArrowRight + kb.Enter)
	b.see(margin + "[data-panel=equations]")
	b.keys(kb.Tab)
	b.tabTo(tabButton(margin, "equations"), chromedp.ModifierShift)
}

func TestPointOutOfSight(t *testing.T) {
	book, data := bookOf(lineCell), ramp()
	data.Points[0].X = -0.05
	book.Data["ramp"] = data
	b := serve(t).open(book)
	b.click(tool(line, "erase"))
	b.clickAt(b.figure(line).pixel(-0.05, 2.1))
	equal(t, "the points after a click beside the frame", b.points("line"), data.Points)
	b.keys("n")
	b.settle()
	b.see("[data-id=line][data-lit=point]")
}

func TestPointsTable(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "points"))
	b.hover(b.reach(line + "tr[data-index='2'] th"))
	b.see("[data-id=line][data-lit=point]")
	b.fill("[aria-label='x of point 3']", "2.5")
	b.keys(kb.Tab + "8.25" + kb.Tab + " ")
	b.settle()
	equal(t, "the point", b.points("line")[2], notebook.Point{X: 2.5, Y: 8.25, Outlier: true})
	b.matchesAPI("line", "ols", models.Params{})

	b.click(line+action("add-row"), "[aria-label='Delete point 1']")
	equal(t, "the first row", b.value("[aria-label='x of point 1']"), "2")
	// When the focused row goes, the focus stays in the table.
	b.click("[aria-label='Delete point 8']")
	equal(t, "points", len(b.points("line")), 7)
	b.focused(line + ".panel *")
}

func TestCoreLoopByTouch(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell), phone)
	equal(t, "the page's width", eval[int](b, "document.documentElement.scrollWidth"), 390)
	frame := b.figure(line)
	b.tap(frame.pixel(9, 1))
	b.near("the tapped point", b.middles(mark(line, 8))[0], frame.pixel(9, 1))

	b.swipe([]xy{frame.pixel(2, 2.4)}, []xy{frame.pixel(2, 8)})
	equal(t, "the figure after dragging a point", b.axes(line), frame)
	b.near("the dragged point", b.middles(mark(line, 1))[0], frame.pixel(2, 8))
	b.tap(frame.pixel(5, 5.2))
	b.see("#tip|Point 5")

	b.tap(b.reach(tool(line, "erase")))
	b.tap(b.reach(mark(line, 0)))
	b.tap(b.reach(kernel(line, "poly")))
	b.matchesAPI("line", "kernel_ridge", models.Params{"kernel": "poly", "standardize": true})
	equal(t, "points", len(b.points("line")), 8)

	frame = b.figure(line)
	middle := frame.pixel(6, 2)
	b.swipe([]xy{middle.plus(-20, 0), middle.plus(20, 0)}, []xy{middle.plus(-40, 0), middle.plus(40, 0)})
	frame = b.axes(line)
	equal(t, "the span after a pinch", math.Round(frame.Span[1]-frame.Span[0]), 5)

	start, grip := b.book(), xy{frame.Left + frame.Width - 15, frame.Top + frame.Height - 15}
	b.swipe([]xy{grip}, []xy{grip.plus(-8, -160)})
	equal(t, "a finger on the background scrolled the page", b.axes(line).Top < frame.Top-80, true)
	equal(t, "the notebook after scrolling", b.book(), start)
}

func TestPresenting(t *testing.T) {
	b := serve(t).open(bookOf(proseCell, lineCell, marginCell))
	b.resize(1920, 1080, false)
	b.click(action("present"))
	for _, step := range []struct{ key, cell string }{
		{kb.PageUp, "text"}, {kb.PageDown, "regression"}, {kb.ArrowRight, "svm"}, {" ", "svm"}, {kb.ArrowLeft, "regression"},
	} {
		b.keys(step.key)
		equal(t, "the cells shown", eval[[]string](b, "all('[data-cell]').filter((cell) => cell.checkVisibility()).map((cell) => cell.dataset.cell)"), []string{step.cell})
	}
	b.settle()
	frame := b.axes(line)
	equal(t, "the figure fills the screen", frame.Height > 650 && frame.Top+frame.Height < 1080, true)
	b.drag(frame.pixel(1, 2.1), frame.pixel(1, 9))
	b.clickAt(frame.pixel(9, 1))
	b.settle()
	b.near("the dragged point", b.middles(mark(line, 0))[0], frame.pixel(1, 9))

	// A clicker still turns the page after a point was tapped.
	b.click(mark(line, 3))
	b.keys(kb.ArrowRight)
	b.see("#slide-number|3 of 3")
	b.keys(kb.Escape)
	b.see(".bar")
	b.see(line)
}

func TestClickerScrollsALongSlideFirst(t *testing.T) {
	long, figure := proseCell, lineCell
	long.Text, figure.Tab = strings.Repeat("A line.\n\n", 20)+"The end.", "crossval"
	b := serve(t).open(bookOf(long, figure, marginCell))
	b.click(action("present"))
	for _, slide := range []struct{ number, last string }{{"1 of 3", "p|The end."}, {"2 of 3", line + ".panel figure:last-of-type svg"}} {
		inSight := false
		for b.settle(); b.text("#slide-number") == slide.number; b.keys(kb.PageDown) {
			inSight = eval[bool](b, "shown($1).getBoundingClientRect().top < innerHeight", slide.last)
		}
		equal(t, "the end of slide "+slide.number+" was shown", inSight, true)
	}
}

var wcag = []string{"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"}

// violations lists what axe finds in an area, by the rules of some tags or names.
const violations = `(await axe.run($1, {runOnly: $2, resultTypes: ['violations'], preload: false})).violations.flatMap(
	(rule) => rule.nodes.map((node) => rule.id + ': ' + node.html.slice(0, 150) + ' ' + node.failureSummary))`

func withAxe(t *testing.T) func(*tab) {
	t.Helper()
	axe, err := os.ReadFile("../../../.ci/node_modules/axe-core/axe.min.js")
	if err != nil {
		lacking(t, "axe-core is missing; run npm ci in .ci")
	}
	return before(string(axe))
}

func prefers(theme string) func(*tab) { return media("prefers-color-scheme", theme) }

func media(feature, value string) func(*tab) {
	return func(b *tab) {
		features := []*emulation.MediaFeature{{Name: feature, Value: value}}
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	}
}

func TestNoAccessibilityViolations(t *testing.T) {
	for _, theme := range []string{"light", "dark"} {
		t.Run(theme, func(t *testing.T) {
			s := serve(t)
			figure := lineCell
			figure.Tasks = []notebook.Task{{Text: "Fit it.", Conditions: []notebook.Condition{{Measure: "rmse", Is: "at_most", Value: 1}}}}
			b := s.open(bookOf(proseCell, figure, marginCell,
				notebook.Cell{ID: "ask", Type: notebook.Question, Text: "Which?", Choices: []string{"This", "That"}},
				notebook.Cell{ID: "told", Type: notebook.Question, Text: "Which?", Choices: []string{"This", "That"}, Correct: 1, Guess: "That", Answer: "This."},
			), withAxe(t), prefers(theme))
			audit := func(area string) {
				t.Helper()
				b.see(area)
				for _, violation := range eval[[]string](b, violations, area, wcag) {
					t.Errorf("in %s: %s", area, violation)
				}
			}
			audit("html")
			for _, cell := range []string{line, margin} {
				b.click(addFit(cell), cell+"button|again", moreMenu(cell), tabButton(cell, "sweep"))
				audit(cell)
				b.click(cell + sideBySide)
				audit(cell)
				b.click(cell+sideBySide, tabButton(cell, "sweep"))
			}
			b.edit(line)
			b.edit("[data-id=ask] ")
			audit(".editor")
			for _, menu := range []string{dataMenu(line), showMenu(line), addFit(line), cellMenu(line), fileMenu} {
				b.click(menu)
				audit(".menu[open]")
				b.keys(kb.Escape)
			}
			for _, open := range []func(){
				func() { b.click(fileMenu, action("recent")) },
				func() { b.keys("?") },
				func() { b.search("margin") },
				func() { b.links() },
				func() { b.click(dataMenu(line), line+action("paste")) },
				func() {
					b.drop(b.file("a.csv", "a,b\n1,2\n2,NA\n3,5\n5,4\n"), line+".plot")
					b.see(usePoints)
				},
			} {
				open()
				audit("dialog[open]")
				b.keys(kb.Escape)
			}
			b.navigate(b.root + "lessons")
			audit("html")
		})
	}
}
