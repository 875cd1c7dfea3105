package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"marginalia/models/notebook"
)

const ask = "[data-id=ask] "

var askCell = notebook.Cell{ID: "ask", Type: notebook.Question, Text: "Why?", Answer: "Because."}

// taskCell is solved by a ninth point.
func taskCell() notebook.Cell {
	cell := lineCell
	cell.Tasks = []notebook.Task{{
		Text: "Add a point.", Conditions: []notebook.Condition{{Measure: "points", Is: "at_least", Value: 9}},
	}}
	return cell
}

func TestReloadAndBackReturnToTheSamePlace(t *testing.T) {
	var cells []notebook.Cell
	for i := range 6 {
		cell := lineCell
		cell.ID = fmt.Sprint("c", i)
		cells = append(cells, cell)
	}
	// With this listener the browser keeps no live copy of the page to go back to.
	b := serve(t).open(bookOf(cells...), before("addEventListener('unload', () => {})"))
	b.enter("#title", "Long")
	b.saved()
	const top = "shown('[data-id=c4]').getBoundingClientRect().top"
	eval[bool](b, "!scrollBy(0, "+top+" + 120)")
	b.reload()
	b.until("Math.abs(" + top + " + 120) < 2")
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(b.root+"lessons")))
	b.back()
	b.until("Math.abs(" + top + " + 120) < 2")
	b.navigate(b.root)
	equal(t, "the scroll of a new visit", eval[int](b, "scrollY"), 0)

	b.navigate(b.address() + strings.TrimPrefix(b.link(bookOf(marginCell)), b.root))
	b.see(margin)
	b.back()
	b.see("#title|Long")
}

func (b *tab) back() {
	b.t.Helper()
	history := call(b, page.GetNavigationHistory, struct{}{})
	previous := history.Entries[history.CurrentIndex-1]
	call(b, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: previous.ID})
}

func TestContinueOpensWhereItWasLeft(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell, marginCell))
	b.enter(box(margin, "c"), "5")
	b.saved()
	eval[bool](b, "(shown($1).scrollIntoView(), true)", slot("margin"))
	address, top := b.address(), eval[float64](b, "shown($1).getBoundingClientRect().top", slot("margin"))
	b.navigate(s.root + "lessons")
	b.sibling(address).until("scrollY > 0 && Math.abs(shown($1).getBoundingClientRect().top - $2) < 3", slot("margin"), top)
}

func TestEarlierWorkIsFoundByWhereItCameFrom(t *testing.T) {
	s := serve(t)
	_, first := s.open(bookOf(lineCell)).links()
	second := s.link(bookOf(marginCell)) // of the same title
	b := s.visit(first)
	b.clickAt(b.figure(line).pixel(9, 1))
	b.saved()
	b.navigate(second)
	b.see(margin)
	b.gone("#earlier-note")
	b.enter("#title", "Renamed")
	b.saved()

	b.navigate(first[:len(first)-16] + strings.ToUpper(first[len(first)-16:]))
	b.click("#earlier-note a")
	b.see(mark(line, 8))
	b.navigate(second)
	b.click("#earlier-note a")
	b.see("#title|Renamed")

	b.click(fileMenu, action("recent"))
	b.see("#recent-list li:nth-child(1)|From a link to “Trial” · 1 cell, 12 points")
	b.see("#recent-list li:nth-child(2)|From " + strings.TrimPrefix(first, s.root) + " · 1 cell, 9 points")
}

func TestEarlierWorkOfVersion1IsFound(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root)
	old := func(text string) map[string]any {
		return map[string]any{
			"format": "marginalia", "version": 1, "title": "Step 0", "data": map[string]any{"ramp": ramp()},
			"cells": []any{map[string]any{"id": "line", "type": "regression", "data": "ramp", "text": text}},
		}
	}
	eval[any](b, storeAsReleased, old("Week one"), 2, 0)
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(b.root+"lessons")))
	b.navigate(s.link(old("Week two")))
	b.gone("#earlier-note")
	b.navigate(s.link(old("Week one")))
	b.click("#earlier-note a")
	b.see("#title|Step 2")
}

func TestLessonsShowWhatIsStartedAndDone(t *testing.T) {
	s := serve(t)
	book := bookOf(askCell, taskCell())
	book.Lesson = "least-squares"
	// The lesson's address serves this short one.
	_, short := s.open(book).links()
	s.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/lessons/least-squares" {
			r.URL.Path = "/" + strings.TrimPrefix(short, s.root)
		}
		return false
	})
	b := s.visit(s.root + "lessons/least-squares")
	b.clickAt(b.figure(line).pixel(9, 1))
	b.see("[data-solved=true]")
	b.click(action("undo"))
	b.enter("#title", "Mine")
	b.saved()
	b.press("a|Lessons")
	b.see("[data-progress=started]|Started, 1 of 2")
	equal(t, "marked lessons", b.count("[data-progress]"), 1)
	b.press("[data-progress] a")
	b.see("#title|Mine")
	b.enter("[name=guess]", "Luck")
	b.saved()
	b.press("a|Lessons")
	b.see("[data-progress=done]|Done")
}

func TestDoubleClickInALessonSelectsAWord(t *testing.T) {
	book := bookOf(notebook.Cell{ID: "words", Type: notebook.Text, Text: "A *residual* is a miss."})
	book.Lesson = "least-squares"
	b := serve(t).open(book)
	b.doubleClickAt(b.reach(".prose em"))
	b.settle()
	equal(t, "the selection", eval[string](b, "getSelection().toString().trim()"), "residual")
	b.gone(".editor")
}

func TestCleanCopyOfALink(t *testing.T) {
	b := serve(t).open(bookOf(askCell, taskCell(), marginCell))
	b.enter("[name=guess]", "Luck")
	b.clickAt(b.figure(line).pixel(9, 1))
	b.enter(box(line, "lambda"), "30")
	b.clickAt(b.figure(margin).pixel(3, 2))
	b.edit(line)
	b.fill(line+"[aria-label='Task 1']", "Add any point.")
	b.saved()
	b.reload()
	own := b.book()
	student := b.visit(b.cleanLink())
	student.see("[data-guess]")
	student.see("[data-solved=false]|Add any point.")
	equal(t, "λ", student.value(box(line, "lambda")), "1")
	equal(t, "points of the figure with no task", len(student.points("margin")), 12)
	equal(t, "the teacher's notebook", b.book(), own)
	b.click(action("short-link"))
	equal(t, "the short link's copy", b.visit(b.value("#short-link")).book(), student.book())
}

func (b *tab) cleanLink() string {
	b.t.Helper()
	b.click(action("share"))
	b.see("#full-link")
	b.click("#clean-copy")
	return b.value("#full-link")
}

func TestCleanCopyOfAnAuthorsOwnTask(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter(box(line, "lambda"), "5")
	b.edit(line)
	b.click(line + "button|Add a task")
	b.enter(box(line, "lambda"), "30")
	b.enter(line+"[aria-label=Bound]", "100")
	equal(t, "λ as the task was set", b.visit(b.cleanLink()).value(box(line, "lambda")), "5")
	b.click("#rewound button")
	b.gone("#rewound li")
	equal(t, "λ as the author wants it", b.visit(b.value("#full-link")).value(box(line, "lambda")), "30")
}

func TestCleanCopyOfALessonThatCameSolved(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root + "lessons/least-squares")
	book := b.book()
	id := eval[string](b, "shown('[data-solved]').closest('.slot').dataset.id")
	cell, data := b.cell(id)
	tried := data
	tried.Points = data.Points[1:]
	book.Data[cell.Data] = tried
	b.drop(b.file("tried.json", asJSON(book)), "#title")
	b.see("#saved|Saved")
	b.settle()
	equal(t, "the points", s.visit(b.cleanLink()).points(id), data.Points)
}

func TestEmbedHasUndoAndKeepsItsEdits(t *testing.T) {
	author := serve(t).open(bookOf(marginCell))
	author.click(cellMenu(margin), margin+action("embed"))
	author.see("#plain-embed|https://")
	b := author.visit(strings.Split(author.value("#embed-code"), `"`)[1])
	b.clickAt(b.figure(margin).pixel(3, 2))
	b.clickAt(b.figure(margin).pixel(3, -2))
	b.click(".embed-foot " + action("undo"))
	b.until("shown('#open-embed').hash")
	equal(t, "points in Marginalia", len(b.visit(eval[string](b, "shown('#open-embed').href")).points("margin")), 13)

	// A click that comes before the link is packed.
	eval[bool](b, `Boolean(window.setTimeout = () => 1) &&
		Boolean(window.open = () => ({location: {replace: (address) => (window.opened = address)}}))`)
	b.click(".embed-foot "+action("redo"), "#open-embed")
	b.until("window.opened")
	equal(t, "points after a quick click", len(b.visit(eval[string](b, "window.opened")).points("margin")), 14)
	equal(t, "requests for spares", eval[int](b,
		"performance.getEntriesByType('resource').filter(({name}) => name.includes('ui/spares')).length"), 0)
}

func TestDataGivenToOpenIsImported(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	start := b.book()
	file := b.file("birds.csv", "wing,mass,kind\n1,2,a\n2,3,a\n5,1,b\n6,2,b\n")
	b.click(fileMenu)
	b.pickFile(action("open"), file)
	equal(t, "the kinds of file that the chooser is limited to", eval[string](b, "all('#file-picker')[0].accept"), "")
	b.see("#import [data-outcome]")
	b.click("#import button|Close")
	equal(t, "the notebook after closing the preview", b.book(), start)

	b.click(fileMenu)
	b.pickFile(action("open"), file)
	b.click("#import-kind [value=svm]", "#import [data-outcome]")
	b.see("[data-cell=svm] [data-fit]")
	equal(t, "the new cell's points", len(b.points(b.book().Cells[1].ID)), 4)
	b.click(action("undo"))
	equal(t, "the notebook after undo", b.book(), start)
}
