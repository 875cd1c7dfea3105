package browsertest

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models/notebook"
)

func deleteRow(number int) string {
	return fmt.Sprintf("tr[data-index='%d'] %s", number-1, action("erase-row"))
}

func coordinateBox(axis string, number int) string {
	return fmt.Sprintf("[data-bind='data.points.%d.%s']", number-1, axis)
}

func TestDoubleClickDoesNotFallThroughToTheFigure(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("three.csv", "a,b\n1,2\n2,5\n3,4\n"), line+".plot")
	// Wherever the layout puts the button, the figure is under it.
	eval[bool](b, "!Object.assign(shown($1).style, {position: 'fixed', inset: 0, height: 'auto'})", line+".plot")
	b.doubleClick(usePoints)
	equal(t, "the points", b.points("line"), []notebook.Point{{X: 1, Y: 2}, {X: 2, Y: 5}, {X: 3, Y: 4}})

	b.reload()
	b.click(dataMenu(line))
	b.doubleClick(line + action("clear"))
	equal(t, "points after Clear", len(b.points("line")), 0)

	b.click(dataMenu(line))
	b.doubleClickAt(b.axes(line).pixel(1.2, 2.2))
	equal(t, "points after a double click that closes a menu", len(b.points("line")), 0)
}

func TestDoubleClickTakesOneItem(t *testing.T) {
	question := notebook.Cell{ID: "ask", Type: notebook.Question, Text: "Which?", Choices: []string{"a", "b", "c"}}
	data := ramp()
	data.Points[7] = notebook.Point{X: 7.03, Y: 6.6}
	book := bookOf(lineCell, question)
	book.Data["ramp"] = data
	b := serve(t).open(book)
	b.click(tabButton(line, "points"))
	b.doubleClick(deleteRow(1))
	equal(t, "the points after Delete", b.points("line"), data.Points[1:])

	b.click(tool(line, "erase"))
	b.doubleClickAt(b.figure(line).pixel(7.03, 6.6))
	equal(t, "the points after Erase", b.points("line"), data.Points[1:7])

	b.edit("[data-id=ask] ")
	b.doubleClick("[data-id=ask] button|Remove")
	equal(t, "the choices", b.book().Cells[1].Choices, []string{"b", "c"})
}

func TestDoubleTapTakesOneItem(t *testing.T) {
	b := serve(t).open(bookOf(lineCell), phone)
	b.click(tabButton(line, "points"))
	at := b.reach(deleteRow(1))
	b.finger().doubleTap(at)
	equal(t, "the points", b.points("line"), ramp().Points[1:])
}

func TestButtonsToClickFastCountEveryClick(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(showMenu(line))
	b.doubleClick(line + action("zoom-in"))
	span := b.axes(line).Span
	equal(t, "the width after zooming twice", fmt.Sprintf("%.2f", span[1]-span[0]), "6.40")

	b.click(dataMenu(line), line+"[data-name=line]", dataMenu(line))
	b.doubleClick(line + "[data-name=seed]")
	seed := func() int { _, data := b.cell("line"); return int(data.Source.Seed) }
	equal(t, "the seed after two new samples", seed(), 3)
	b.keys(kb.Escape)
	b.doubleClick(action("undo"))
	equal(t, "the seed after two steps back", seed(), 1)
}

func TestRowsKeepTheirPointsWhileAnAnswerIsSlow(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "points"))
	release := b.holdAnswers()
	b.press(deleteRow(1))
	b.press(deleteRow(1)) // its point has gone
	b.see("#toast|nothing was done")
	b.fill(coordinateBox("y", 3), "9")
	b.keys(kb.Enter)
	b.fill(coordinateBox("x", 3), "3.5")
	b.keys(kb.Enter)
	b.press(deleteRow(5))
	b.press("[data-bind='data.points.5.outlier']")
	// The table is drawn again in the middle of this typing.
	b.fill(coordinateBox("y", 4), "1.5")
	release()
	b.settle()
	b.keys(kb.Enter)
	b.settle()
	equal(t, "the points", b.points("line"), []notebook.Point{
		{X: 2, Y: 2.4}, {X: 3.5, Y: 9}, {X: 4, Y: 1.5}, {X: 6, Y: 5.1, Outlier: true}, {X: 7, Y: 6.6}, {X: 8, Y: 6.9},
	})
	equal(t, "the box that was typed in", b.value(coordinateBox("y", 4)), "5.1")
}

func TestAnswerBetweenPressAndClickDeletesNoOtherPoint(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "points"))
	release := b.holdAnswers()
	b.press(deleteRow(1))
	at := b.reach(deleteRow(3))
	b.mouse(chromedp.MousePressed, at)
	release()
	b.settle()
	b.mouse(chromedp.MouseReleased, at)
	b.settle()
	equal(t, "the points", b.points("line"), ramp().Points[1:])
}

func TestListsKeepTheirItemsWhileAnAnswerIsSlow(t *testing.T) {
	const ask = "[data-id=ask] "
	figure := lineCell
	for _, text := range []string{"a", "b", "c", "d"} {
		conditions := []notebook.Condition{{Measure: "rmse", Is: "at_most", Value: 1}}
		figure.Tasks = append(figure.Tasks, notebook.Task{Text: text, Conditions: conditions})
	}
	question := notebook.Cell{ID: "ask", Type: notebook.Question, Text: "Which?", Choices: []string{"a", "b", "c"}}
	b := serve(t).open(bookOf(figure, question))
	b.edit(line)
	b.edit(ask)
	release := b.holdAnswers()
	b.press(`[data-set*='"cell.tasks.0":null']`)
	b.press(`[data-set*='"cell.tasks.2":null']`)
	b.fill("[data-bind='cell.tasks.1.text']", "B")
	b.press(`[data-set*='"cell.choices.0":null']`)
	b.fill("[data-bind='cell.choices.1']", "B")
	b.press("[data-bind='cell.correct'][value='2']") // the second is now c, which was not meant
	release()
	b.settle()
	cells := b.book().Cells
	equal(t, "tasks", len(cells[0].Tasks), 2)
	equal(t, "their texts", []string{cells[0].Tasks[0].Text, cells[0].Tasks[1].Text}, []string{"B", "d"})
	equal(t, "the choices", cells[1].Choices, []string{"B", "c"})
	equal(t, "the correct one", cells[1].Correct, 0)
}

func TestAxesFollowTypedPoints(t *testing.T) {
	for name, typed := range map[string][]xy{
		"beyond the grid": {{150, 52}, {170, 65}, {185, 80}},
		"a speck on it":   {{0.001, 0.02}, {0.002, 0.05}, {0.004, 0.06}},
	} {
		t.Run(name, func(t *testing.T) {
			b := serve(t).open(bookOf(lineCell))
			b.click(dataMenu(line), line+action("clear"), tabButton(line, "points"))
			for i, p := range typed {
				b.click(line + action("add-row"))
				b.enter(coordinateBox("x", i+1), asJSON(p.X))
				b.enter(coordinateBox("y", i+1), asJSON(p.Y))
			}
			frame, marks := b.axes(line), b.middles(line+"[data-figure=main] [data-point]")
			equal(t, "marks", len(marks), 3)
			equal(t, "they fill the figure", marks[2].X-marks[0].X > frame.Width/2, true)
			equal(t, "from top to bottom", marks[0].Y-marks[2].Y > frame.Height/2, true)
		})
	}
}

func TestTooltipFollowsTheFit(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	at := b.figure(line).pixel(3, 3.9)
	b.clickAt(at.plus(0, -150))
	b.settle()
	b.hover(at)
	b.see("#tip|esidual")
	withExtra := b.text("#tip")
	b.keys("z", chromedp.ModifierCtrl)
	b.settle()
	kept := b.text("#tip")
	b.hover(at.plus(1, 0))
	equal(t, "the tooltip left open", kept, b.text("#tip"))
	equal(t, "its numbers changed", kept != withExtra, true)
}

func TestBoxEndsUpShowingTheValueInUse(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "points"))
	y := coordinateBox("y", 1)
	b.enter(y, "21e-1")
	equal(t, "the box after typing its own value", b.value(y), "2.1")
	b.press(y)
	b.command("a", "selectAll")
	b.keys(kb.Backspace + kb.Enter)
	b.see("#toast|y of point 1 cannot be empty")
	b.keys(kb.Tab)
	b.settle()
	equal(t, "the box after a refusal", b.value(y), "2.1")
}

func TestLogarithmicSliderReachesItsExactEnds(t *testing.T) {
	const knob, exact = line + "[type=range][data-log]", line + ".slider .box"
	b := serve(t).open(bookOf(lineCell))
	b.holdAnswers() // an answer would take the attributes away
	b.decorate(knob, map[string]string{"min": "-3", "max": "3.0915", "data-low": "0", "data-high": "1234.5"})
	b.focus(knob)
	for _, step := range []struct {
		key  string
		want float64
	}{{kb.End, 1234.5}, {kb.ArrowLeft, 1000}, {kb.Home, 0}, {kb.ArrowRight, 0.0011}} {
		b.keys(step.key)
		got, err := strconv.ParseFloat(b.value(exact), 64)
		check(t, err)
		equal(t, "the value", got, step.want)
	}
}
