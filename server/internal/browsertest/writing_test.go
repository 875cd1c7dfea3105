package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

func (b *tab) cellTypes() []string {
	return eval[[]string](b, "all('[data-cell]').map((cell) => cell.dataset.cell)")
}

func (b *tab) edit(cell string) { b.click(cellMenu(cell), cell+".sheet "+action("edit")) }

func TestAddWriteMoveAndDeleteCells(t *testing.T) {
	const text = "[data-type=text].slot "
	b := serve(t).open(bookOf())
	b.click(".add-cell [data-type=svm]")
	b.see("[data-fit=svm]")
	b.click(".add-cell [data-type=text]")
	b.focused(text + "textarea")
	b.keys("A *steep* $w^2$.") // answers arrive between the keys, and must not disturb the typing
	b.click(text + "button|Done")
	equal(t, "the text", b.book().Cells[1].Text, "A *steep* $w^2$.")
	b.see(text + "em|steep")
	b.see(text + ".katex")

	b.click(cellMenu(text), text+action("move-up"))
	equal(t, "the order", b.cellTypes(), []string{"text", "svm"})
	b.click(cellMenu(text), text+action("duplicate"), cellMenu("[data-cell=svm] "), "[data-cell=svm] "+action("delete"))
	equal(t, "the cells", b.cellTypes(), []string{"text", "text"})
	b.click(action("undo"), action("undo"), action("undo"))
	equal(t, "after three steps back", b.cellTypes(), []string{"svm", "text"})
	b.click(action("undo"), action("undo"), action("undo"))
	equal(t, "after six", b.count("[data-cell]"), 0)
}

func TestSharedPointsOutliveTheirSource(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(cellMenu(line), line+action("compare"))
	id := b.book().Cells[1].ID
	twin := "[data-id='" + id + "'] "
	b.enter(box(twin, "lambda"), "50")
	frame := b.figure(twin)
	b.drag(frame.pixel(1, 2.1), frame.pixel(1, 9))
	moved := b.points("line")
	equal(t, "the source's point moved too", moved[0].Y > 8.9, true)
	b.matchesAPI("line", "ridge", models.Params{"lambda": 1})
	b.matchesAPI(id, "ridge", models.Params{"lambda": 50})

	// Above its source, a cell can still be given points of its own.
	b.click(cellMenu(twin), twin+action("move-up"))
	b.edit(twin)
	b.choose(twin+action("use-points"), "Its")
	b.clickAt(b.figure(twin).pixel(9, 1))
	equal(t, "the source's points, once apart", b.points("line"), moved)
	b.click(action("undo"), action("undo"), cellMenu(line), line+action("delete"))
	equal(t, "the points after deleting the source", b.points(id), moved)
	b.matchesAPI(id, "ridge", models.Params{"lambda": 50})
}

func TestNamesAndHiddenControls(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.edit(margin)
	b.fill(margin+"[data-bind='data.x_label']", "Bill length")
	b.fill(margin+"[data-bind='data.classes.0']", "Adélie")
	b.click(margin + "summary|Adjust")
	for _, control := range []string{"strength", "c", "tools", "tab_sgd"} {
		b.click(margin + ".editor [value=" + control + "]")
	}
	b.click(margin + "button|Done")
	b.see(margin + "[data-figure=main] text|Bill length")
	b.see(margin + "[data-figure=main] text|Adélie")
	b.gone(box(margin, "c") + ", .tools")
	equal(t, "SGD is offered", slices.Contains(b.eachTab(margin, func(string) {}), "sgd"), false)

	// Without the tools, neither the pointer nor the keyboard adds, erases or flips.
	b.clickAt(b.figure(margin).pixel(3, 2))
	b.keys("nf" + kb.Enter + kb.Delete)
	equal(t, "the points", b.points("margin"), clouds().Points)
}

func TestQuestionAndTask(t *testing.T) {
	const ask, secret = "[data-cell=question] ", "It only shrinks the slope."
	b := serve(t).open(bookOf(lineCell))
	b.click(".add-cell [data-type=question]")
	b.fill(ask+"[data-bind='cell.text']", "Does ridge cure outliers?")
	for _, choice := range []string{"Yes", "No"} {
		b.click(ask + "button|Add a choice")
		b.keys(choice)
		b.settle()
	}
	b.click(ask + "[data-bind='cell.correct'][value='2']")
	b.fill(ask+"[data-bind='cell.answer']", secret)
	b.click(ask + "button|Done")

	b.edit(line)
	b.click(line + "button|Add a task")
	b.keys("Flatten it.")
	b.choose(line+"[aria-label=Measure]", "Ridge")
	b.enter(line+"[aria-label=Bound]", "0.1")
	b.click(line + "button|Done")
	b.see(line + "[data-solved=false]|Flatten it.")

	b.click(ask + "button|Commit") // nothing is chosen yet
	equal(t, "the answer is in the page before a guess", strings.Contains(b.text("main"), secret), false)
	b.click(ask+"[value=Yes]", ask+"button|Commit")
	b.focused(ask + ".answer")
	b.enter(box(line, "lambda"), "1000")
	b.see("#announcer|Solved")

	outcome := func() {
		t.Helper()
		b.see(".answer|" + secret)
		b.see(".answer b|Yes")
		b.see(".answer .wrong|No")
		b.see("[data-solved=true]|Flatten it.")
	}
	outcome()
	b.saved()
	b.reload()
	outcome()
	export := b.handIn("")
	b.navigate("file://" + export)
	outcome()
}

func TestTypedGuess(t *testing.T) {
	b := serve(t).open(bookOf(notebook.Cell{ID: "ask", Type: notebook.Question, Text: "How many?", Answer: "Three."}))
	b.enter("[name=guess]", "  ")
	b.gone(".answer")
	b.enter("[name=guess]", "Two")
	b.see(".answer|Three.")
	equal(t, "the guess", b.book().Cells[0].Guess, "Two")
}

func TestLessonOpensAsACopy(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root + "lessons")
	b.click(".lessons a")
	b.see("#lesson-note")
	b.settle()
	original := b.book()
	b.gone("#earlier-note")
	b.click(".add-cell [data-type=text]")
	b.keys("My notes")
	b.saved()
	b.click("#lesson-note a")
	b.see("#title|" + original.Title)
	b.settle()
	equal(t, "the original", b.book(), original)
	b.click("#earlier-note a")
	b.see(".prose|My notes")
}
