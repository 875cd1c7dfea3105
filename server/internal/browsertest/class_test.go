package browsertest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const fourPoints = `{"view": {"x": [0, 10], "y": [0, 10]},
	"points": [{"x": 2, "y": 3}, {"x": 4, "y": 3}, {"x": 6, "y": 7}, {"x": 8, "y": 7}]}`

var lecture = json.RawMessage(`{"format": "marginalia", "version": 2, "title": "A lecture", "cells": [
	{"id": "poll", "type": "question", "text": "Can a line beat OLS?", "choices": ["Yes", "No"],
		"correct": 2, "answer": "BECAUSE it is the minimum."},
	{"id": "why", "type": "question", "text": "Why?", "answer": "HENCE the name.", "guess": "MY OWN GUESS"},
	{"id": "show", "type": "regression", "data": "a"},
	{"id": "task", "type": "regression", "data": "b",
		"tasks": [{"text": "Add a point", "conditions": [{"measure": "points", "is": "at_least", "value": 5}]}]},
	{"id": "draw", "type": "regression", "data": "c", "activity": "lines"},
	{"id": "give", "type": "regression", "data": "d", "fits": [{"model": "ols"}]},
	{"id": "deal", "type": "regression", "data": "e", "fits": [{"model": "ols"}]}],
	"data": {"a": ` + fourPoints + `, "b": ` + fourPoints + `, "c": ` + fourPoints + `, "d": ` + fourPoints + `,
		"e": {"source": {"name": "line", "size": 12, "noise": 1, "seed": 1}, ` + fourPoints[1:] + `}}`)

func TestAClassFromStartToEnd(t *testing.T) {
	s := openSchool(t)
	teacher := s.open(lecture, outlivesServer)
	code := teacher.startClass()
	teacher.click(action("present"))
	ann := s.visit(s.root+"join", phone, overhear, outlivesServer)
	ann.fill("#join-code", strings.ToLower(code[:3]+" "+code[3:]))
	ann.keys(kb.Enter)
	bob, cy := s.join(code), s.join(code)
	teacher.see("[data-students='3']")

	teacher.turnTo("poll", ann, bob, cy)
	ann.vote("poll", "No")
	bob.vote("poll", "Yes")
	teacher.see("[data-cell=question] [data-answered='2']")
	s.kill()
	cy.press(slot("poll") + "label|No")
	cy.press(slot("poll") + "[type=submit]")
	cy.see("#class-status|Reconnecting")
	s.run()
	bob.reload()
	bob.see(slot("poll") + ".answer|Yes")
	teacher.see("[data-cell=question] [data-answered='3']")
	teacher.see("[data-students='3']")
	teacher.gone("[data-count]")
	teacher.click("button|Show the tally")
	teacher.until("all('[data-count]').map((count) => count.textContent).join() === '1,2'")
	ann.neverGot("BECAUSE", "HENCE", "MY OWN GUESS", `"correct"`)
	teacher.click("button|Reveal the answer")
	ann.see(".answer|BECAUSE")
	bob.see(".answer|The answer is: No")

	teacher.turnTo("why", ann, bob, cy)
	for student, words := range map[*tab]string{ann: "<i>Calculus</i>", bob: "No idea"} {
		student.enter(slot("why")+"input[type=text]", words)
	}
	teacher.see(slot("why") + "[data-answered='2']")
	teacher.gone(".answer|MY OWN GUESS")
	equal(t, "typed answers on the slide", teacher.count(".typed li"), 0)
	teacher.click("button|Read and pick", ".typed button|Calculus")
	teacher.see(".typed [aria-pressed=true]")
	teacher.click(".class-board button|Done")
	teacher.gone(".typed li|No idea")
	teacher.see(".typed li|<i>Calculus</i>")

	teacher.turnTo("show", ann, bob, cy)
	followADrag(teacher, ann, bob)

	teacher.turnTo("task", ann, bob, cy)
	teacher.click(action("all-controls"), slot("task")+".tools label|Add")
	for _, person := range []*tab{ann, teacher} {
		person.reach(slot("task") + ".plot")
		person.clickAt(person.figure(slot("task")).pixel(5, 8))
		person.see(slot("task") + "[data-solved=true]")
	}
	bob.see(mark(slot("task"), 4))
	bob.gone("[data-solved=true]")
	equal(t, "points in the task that a student is set", len(bob.points("task")), 4)
	teacher.click("button|Show how many have solved")
	teacher.see(slot("task") + "[data-count='1']")

	everyoneDraws(teacher, ann, bob, cy)
	everyoneGives(teacher, ann, bob, cy)
	oneSampleEach(teacher, ann, bob, cy)

	teacher.click("#class-bar label|Own pace")
	cy.see(slot("poll") + ".answer|Right")
	cy.see(slot("task") + ".plot")

	_, results := teacher.download(teacher.fromClassMenu("Download"))
	contains(t, "the results", results, "guess,Yes,false")
	for kind, rows := range map[string]int{"task": 1, "line": 2, "point": 4, "sample": 3} {
		equal(t, "the rows of kind "+kind, strings.Count(results, ","+kind+","), rows)
	}
	teacher.click(teacher.fromClassMenu("End the class"), "#class-end button|End the class")
	ann.see("#banners|The class has ended")
	teacher.reload() // a refused post would be logged as an error
	teacher.see("#class-bar span|Class ended")
	ann.saved()
	ann.reload()
	ann.gone("#class-bar")
	ann.see(slot("why") + ".answer|Calculus")
	equal(t, "the points that a student added", len(ann.points("task"))+len(ann.points("show")), 10)
	ann.neverGot("HENCE")
}

// followADrag has one student follow the teacher's drag, while the other keeps work of their own.
func followADrag(teacher, busy, follower *tab) {
	t, cell := teacher.t, slot("show")
	busy.reach(cell + ".plot")
	busy.tap(busy.figure(cell).pixel(9, 1))
	busy.see("#class-pace|Your own copy")
	own := busy.points("show")

	isAt := func(b *tab, y float64) {
		t.Helper()
		b.eventually(func() error { return closeTo(b.axes(cell).data(b.middles(mark(cell, 0))[0]).Y, y) })
	}
	eval[int](follower, "fetched.paths.length = 0")
	frame := teacher.figure(cell)
	teacher.pull(frame.pixel(2, 3), frame.pixel(2, 9))
	isAt(follower, 9)
	teacher.mouse(chromedp.MouseReleased, frame.pixel(2, 9))
	follower.eventually(func() error { return closeTo(follower.points("show")[0].Y, 9) })
	equal(t, "the follower's own requests for pictures", eval[bool](follower, "fetched.paths.includes('/ui/cell')"), false)

	isAt(busy, 3)
	busy.click("button|Back to the teacher")
	isAt(busy, 9)
	equal(t, "the student's own points", busy.points("show"), own)
	busy.click("button|My own copy")
	isAt(busy, 3)
}

func TestTheTeacherReloadsAndMovesToAnotherDevice(t *testing.T) {
	s := serveUnder(t, "/stats")
	teacher := s.open(lecture, catchCopies)
	code := teacher.startClass()
	student := s.join(code)
	student.vote("poll", "No")
	teacher.reload()
	teacher.see("[data-answered='1']")

	teacher.click(teacher.fromClassMenu("private link"))
	teacher.until("window.copied")
	link := eval[string](teacher, "copied")
	secret := link[strings.LastIndex(link, ".")+1:]
	other := s.visit(link)
	other.see("[data-answered='1']")
	for _, b := range []*tab{teacher, other} {
		shown := eval[string](b, "location.href + document.documentElement.outerHTML") + asJSON(b.book())
		equal(t, "the secret is in the page, its address or its notebook", strings.Contains(shown, secret), false)
	}

	other.fill("#title", "Renamed")
	teacher.see("#title|Renamed")
	student.until("document.title.startsWith('Renamed')")
	other.click(other.fromClassMenu("Close the door"))
	teacher.see("#class-bar span|Door closed")
	late := s.visit(s.root+"join/"+code, func(b *tab) { b.tolerate("403") })
	late.see("#join-problem|closed the door")
	student.navigate(s.root + "join/" + code)
	student.see(".answer|No")
	teacher.see("[data-students='1']")
}
