package browsertest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
)

var poll = slot("poll")

var shortLecture = json.RawMessage(`{"format": "marginalia", "version": 2, "title": "A poll", "cells": [
	{"id": "poll", "type": "question", "text": "Can a line beat OLS?", "choices": ["Yes", "No", "Perhaps"], "correct": 2},
	{"id": "show", "type": "regression", "data": "a"},
	{"id": "draw", "type": "regression", "data": "b", "activity": "lines"},
	{"id": "give", "type": "regression", "data": "c", "activity": "data"}],
	"data": {"a": ` + fourPoints + `, "b": ` + fourPoints + `, "c": ` + fourPoints + `}}`)

var catchCopies = before("navigator.clipboard.writeText = async (text) => void (window.copied = text)")

func (b *tab) privateLink() string {
	b.t.Helper()
	b.click(b.fromClassMenu("private link"))
	b.until("window.copied")
	return eval[string](b, "copied")
}

func (b *tab) undoInClass() { b.click(b.fromClassMenu("Undo")) }

// behindProxy answers 404 for the class, as some proxies do while the server restarts.
func (s *site) behindProxy(meanwhile func()) {
	s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		away := strings.Contains(r.URL.Path, "/ui/class")
		if away {
			http.NotFound(w, r)
		}
		return away
	})
	s.stop()
	s.start()
	meanwhile()
	s.filter.Store(nil)
}

// outlivesProxy also allows for a vote that waited out the outage while its choice was removed.
func outlivesProxy(b *tab) {
	b.tolerate("net::ERR_", "status of 404", "status of 503", "status of 400")
}

// pollWalk is a model of one poll. A choice is a pointer, so a vote follows it through any edit.
type pollWalk struct {
	*rand.Rand
	devices, phones []*tab
	choices, votes  []*string
	revealed        bool
	serial          int
}

func (w *pollWalk) counted(student int) bool { return slices.Contains(w.choices, w.votes[student]) }

func (w *pollWalk) answer(student int) {
	if w.counted(student) {
		if w.phones[student].undoInClass(); w.revealed {
			w.phones[student].see("#toast|stands")
		} else {
			w.votes[student] = nil
		}
		return
	}
	w.votes[student] = w.choices[w.IntN(len(w.choices))]
	w.phones[student].vote("poll", *w.votes[student])
}

func (w *pollWalk) edit(teacher *tab) {
	w.serial++
	at, text := w.IntN(len(w.choices)), fmt.Sprintf("Choice %c", 'A'+w.serial)
	var value any = text
	switch roll := w.IntN(3); {
	case roll == 0 && len(w.choices) > 2:
		w.choices, value = slices.Delete(w.choices, at, at+1), nil
	case roll == 1 && len(w.choices) < 4:
		at, w.choices = len(w.choices), append(w.choices, &text)
	default:
		*w.choices[at] = text
	}
	teacher.set("poll", map[string]any{fmt.Sprint("cell.choices.", at): value})
}

// agree waits for both boards and each phone, and returns what the CSV must say.
func (w *pollWalk) agree() (want []string) {
	var tally []string
	for _, choice := range w.choices {
		count := len(slices.DeleteFunc(slices.Clone(w.votes), func(vote *string) bool { return vote != choice }))
		tally = append(tally, fmt.Sprint(*choice, count))
	}
	for _, device := range w.devices {
		device.until("all('.tally li').map((row) => row.textContent.replace(/[✓\\s]/g, '')).join() === $1",
			strings.ReplaceAll(strings.Join(tally, ","), " ", ""))
		device.until("(await module('core/document.js')).notebook.cells[0].choices.join().replaceAll(' ', '') === $1",
			strings.ReplaceAll(strings.Join(texts(w.choices), ","), " ", ""))
	}
	for i, phone := range w.phones {
		if w.counted(i) {
			phone.until("shown($1)?.textContent === $2", poll+".answer b", *w.votes[i])
			want = append(want, fmt.Sprint(i+1, *w.votes[i]))
		} else {
			phone.until("all($1).map((box) => box.value).join() === $2", poll+"[name=guess]",
				strings.Join(texts(w.choices), ","))
		}
		phone.gone("#class-status|Sending")
	}
	return want
}

func texts(choices []*string) (all []string) {
	for _, choice := range choices {
		all = append(all, *choice)
	}
	return all
}

func countedVotes(results string) (votes []string) {
	for line := range strings.Lines(results) {
		if row := strings.Split(line, ","); row[3] == "guess" && row[6] != "removed" {
			votes = append(votes, row[2]+row[4])
		}
	}
	return votes
}

func TestAPollAgreesEverywhereOnARandomWalk(t *testing.T) {
	s := serve(t)
	lectern := s.open(shortLecture, catchCopies, outlivesProxy)
	code := lectern.startClass()
	lectern.click(poll+"button|Show the tally", "#class-bar label|Own pace")
	w := &pollWalk{Rand: rand.New(rand.NewPCG(1, 22)), choices: []*string{new("Yes"), new("No"), new("Perhaps")}}
	w.devices = []*tab{lectern, s.visit(lectern.privateLink(), outlivesProxy)}
	w.phones, w.votes = []*tab{s.join(code, outlivesProxy), s.join(code, outlivesProxy)}, make([]*string, 2)
	// Each letter is a step: a student answers, the teacher edits, an outage, a reload, or the reveal.
	for _, step := range "AAEEAOELAERAEAL" {
		w.agree()
		student, teacher := w.IntN(2), w.devices[w.IntN(2)]
		switch step {
		case 'A':
			w.answer(student)
		case 'E':
			w.edit(teacher)
		case 'O':
			s.behindProxy(func() {
				w.answer(student)
				w.phones[student].see("#class-status|Reconnecting")
				w.phones[student].saved()
				w.phones[student].reload()
				w.edit(teacher)
			})
		case 'L':
			teacher.saved()
			teacher.reload()
			w.phones[student].saved()
			w.phones[student].reload()
		case 'R':
			teacher.click(poll + "button|Reveal the answer")
			for _, phone := range w.phones {
				phone.until("(await module('core/document.js')).notebook.cells[0].correct")
			}
			w.revealed = true
		}
		want := w.agree()
		_, results := teacher.download(teacher.fromClassMenu("Download"))
		equal(t, "the votes in the CSV after "+string(step), countedVotes(results), want)
	}

	want := w.agree()
	lectern.click(lectern.fromClassMenu("End the class"), "#class-end button|End the class")
	lectern.see("#class-bar span|Class ended")
	second := lectern.startClass()
	s.join(second).vote("poll", *w.choices[0])
	lectern.see(poll + "[data-answered='1']")
	lectern.listClasses()
	lectern.see("#class-list li:last-child small|2 students")
	_, results := lectern.download("#class-list li:last-child [name=results]")
	equal(t, "the first class's votes", countedVotes(results), want)
}
