package browsertest

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (b *tab) ask(cell, activity string) {
	b.t.Helper()
	b.click("#class-ask summary", "#class-ask [value="+activity+"]")
	b.see(cell + "[data-activity=" + activity + "]")
}

func (b *tab) counts(selector string, want int) {
	b.t.Helper()
	b.until("all($1).length === $2", selector, want)
}

// everyoneDraws is on four points whose least-squares line is y = 1 + 0.8x, with a squared error of 3.2.
func everyoneDraws(teacher, ann, bob, cy *tab) {
	cell := slot("draw")
	teacher.turnTo("draw", ann, bob, cy)
	// Ann's y = x has a squared error of 4.
	for student, ends := range map[*tab][2]float64{ann: {1, 9}, bob: {8, 2}} {
		student.reach(cell + ".plot")
		student.gone(cell + "[data-fit]")
		frame := student.figure(cell)
		for end, x := range []float64{1, 9} {
			student.drag(frame.pixel(x, 5), frame.pixel(x, ends[end]))
		}
	}
	teacher.see(cell + "[data-answered='2']")
	teacher.gone(cell + ":is([data-class-line], [data-fit])")
	teacher.click(cell + "button|Show the lines")
	teacher.counts(cell+"[data-class-line]", 2)
	teacher.gone(cell + "[data-fit]")
	for _, student := range []*tab{ann, bob} {
		student.until("!shown('#class-status|Sending')")
	}
	teacher.click(cell + "button|Reveal the optimum")
	teacher.see(cell + "[data-fit=ols]")
	teacher.until(`/has 2\d% more/.test(shown($1).textContent)`, cell+".sentence")
	ann.see(cell + "[data-fit=ols]")
	drawn, _ := ann.cell("draw")
	check(ann.t, closeTo(drawn.MyLine.At(9), 9))
}

func everyoneGives(teacher, ann, bob, cy *tab) {
	cell := slot("give")
	teacher.turnTo("give", ann, bob, cy)
	teacher.ask(cell, "data")
	give := func(student *tab, x, y float64) {
		student.fill(cell+"[name=x]", fmt.Sprint(x))
		student.fill(cell+"[name=y]", fmt.Sprint(y))
		student.keys(kb.Enter)
		student.settle()
	}
	give(ann, 9, 9)
	give(ann, 1, 1) // in place of the first
	give(bob, 3, 5)
	cy.see(cell + "[name=x]")
	cy.reach(cell + ".plot")
	cy.counts(cell+"[data-point]", 0)
	cy.tap(cy.figure(cell).pixel(8, 1))
	teacher.see(cell + "[data-answered='3']")
	teacher.counts(cell+"[data-point]", 0)
	teacher.click(cell + "button|Show the points")
	teacher.counts(cell+"[data-point]", 3)
	teacher.choose(cell+"[data-class=each]", "2 each")
	bob.see(cell + "[data-each]|2 points")
	bob.reload()
	give(bob, 4, 7)
	teacher.counts(cell+"[data-point]", 4)

	teacher.click(cell+"button|Remove", cell+".typed li:last-child button")
	teacher.see(cell + ".sentence|slope of 2.")
	teacher.click(cell + "button|Done")
	teacher.gone(cell + ".typed")
	teacher.click(cell + "button|Keep them")
	teacher.see(cell + ".plot")
	equal(teacher.t, "the points kept", asJSON(teacher.points("give")), `[{"x":1,"y":1},{"x":3,"y":5},{"x":4,"y":7}]`)
	cy.counts(cell+"[data-point]", 3)
	cy.until("(await module('core/document.js')).notebook.cells.some((cell) => cell.title === 'My version')")
}

func oneSampleEach(teacher *tab, students ...*tab) {
	cell := slot("deal")
	teacher.turnTo("deal", students...)
	teacher.ask(cell, "samples")
	samples := map[string]bool{}
	for _, student := range students {
		student.counts(cell+"[data-point]", 12)
		samples[asJSON(student.points("deal"))] = true
	}
	equal(teacher.t, "different samples", len(samples), len(students))
	students[0].reload()
	students[0].see(cell + ".class-prompt")
	students[0].counts(cell+"[data-point]", 12)
	equal(teacher.t, "the same sample after a reload", samples[asJSON(students[0].points("deal"))], true)

	teacher.see(cell + "[data-answered='3']")
	teacher.gone(cell + "[data-class-line]")
	teacher.click(cell + "button|Show the fits")
	teacher.counts(cell+"[data-class-line]", 3)
	teacher.click(cell + "button|Reveal the truth")
	teacher.see(cell + "[data-truth]")
	teacher.click(cell + "label|Polynomial")
	students[1].see(cell + "label|Degree")
}

func TestAFollowerSeesTheTeachersTabAndSlider(t *testing.T) {
	s := serve(t)
	teacher := s.open(bookOf(lineCell))
	student := s.join(teacher.startClass())
	student.see(line + "[data-point]")
	lambda := line + ".settings .box"
	teacher.enter(lambda, "37")
	student.until("shown($1)?.value === '37'", lambda)
	teacher.click(line + "[role=tab]")
	student.see(line + ".panel-body table")
	equal(t, "the follower's own requests", eval[bool](student, "fetched.paths.includes('/ui/panel')"), false)
}

func TestAStudentsWorkOutlastsSleepUndoAndTheTeachersEdits(t *testing.T) {
	s := serve(t)
	teacher := s.open(lecture)
	student := s.join(teacher.startClass())
	teacher.click("#class-bar label|Own pace")
	student.see("#class-pace|own pace")
	student.vote("poll", "Yes")
	student.reach(slot("show") + ".plot")
	student.tap(student.figure(slot("show")).pixel(9, 1))
	teacher.see(slot("poll") + "[data-answered='1']")

	const hide = `Object.defineProperty(document, 'hidden', {value: $1, configurable: true}) &&
		document.dispatchEvent(new Event('visibilitychange'))`
	eval[bool](student, hide, true)
	teacher.click(slot("poll") + "button|Reveal the answer")
	teacher.see(".explanation")
	for _, id := range []string{"show", "give"} {
		teacher.click(cellMenu(slot(id)), slot(id)+action("delete"))
	}
	eval[bool](student, hide, false)
	student.gone(slot("give"))
	student.see(".answer|BECAUSE")
	equal(t, "points in the cell that the teacher deleted", len(student.points("show")), 5)

	// Undo takes back the student's point, and none of the teacher's edits.
	student.click(action("undo"))
	student.gone(slot("show"))
	student.gone(slot("give"))
	student.see(".answer|BECAUSE")
	student.click(action("redo"))
	student.counts(slot("show")+"[data-point]", 5)
}

// The slide holds words, a question and a figure with a task.
func TestEachResultOnASlideWaitsForItsOwnButton(t *testing.T) {
	s := serve(t)
	teacher := s.open(json.RawMessage(`{"format": "marginalia", "version": 2, "title": "A slide", "cells": [
		{"id": "words", "type": "text", "text": "Four points.", "beside": true},
		{"id": "poll", "type": "question", "text": "Can a line beat OLS?", "choices": ["Yes", "No"], "beside": true},
		{"id": "task", "type": "regression", "data": "a",
			"tasks": [{"text": "Add a point", "conditions": [{"measure": "points", "is": "at_least", "value": 5}]}]}],
		"data": {"a": ` + fourPoints + `}}`))
	student, cell := s.join(teacher.startClass()), slot("task")
	teacher.click(action("present"))
	student.see(cell + ".tasks")
	student.vote("poll", "No")
	teacher.see(slot("poll") + "[data-answered='1']")

	teacher.ask(cell, "data")
	teacher.click(cell + "button|Show the points")
	teacher.see(cell + "button|Hide the points")
	teacher.click(cell + "button|Stop")
	teacher.see(cell + "button|Show how many have solved")
	teacher.gone("[data-count]")

	teacher.ask(cell, "lines")
	student.see(cell + ".class-prompt|Draw your line")
	student.gone(cell + ".tasks")
	teacher.click(cell + "button|Show the lines")
	teacher.see(cell + "button|Hide the lines")
	teacher.gone(cell + ".tally")
	teacher.gone("[data-count]")
}

func TestAnActivityThatComesBackHasTheStudentsWork(t *testing.T) {
	s := serve(t)
	teacher := s.open(bookOf(lineCell))
	student := s.join(teacher.startClass())
	ask := func(activity, prompt string) {
		teacher.ask(line, activity)
		student.see(line + ".class-prompt|" + prompt)
		student.settle()
		student.reach(line + ".plot")
	}
	ask("data", "a point")
	student.tap(student.figure(line).pixel(8, 1))
	teacher.see(line + "[data-answered='1']")
	point := asJSON(student.points("line"))

	ask("lines", "Draw your line")
	before, _ := student.cell("line")
	frame := student.figure(line)
	student.drag(frame.pixel(before.MyLine.X[0], before.MyLine.Y[0]), frame.pixel(before.MyLine.X[0], 9))
	teacher.see(line + "[data-answered='1']")
	drawn, _ := student.cell("line")

	ask("data", "a point")
	equal(t, "the student's points", asJSON(student.points("line")), point)
	teacher.click(line + "button|Show the points")
	teacher.counts(line+"[data-point]", 1)

	ask("lines", "Draw your line")
	again, _ := student.cell("line")
	equal(t, "the student's line", asJSON(again.MyLine), asJSON(drawn.MyLine))
}
