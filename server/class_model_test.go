package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The model of a class that class_walk_test.go checks the server against. A choice or a task is a pointer here,
// so it keeps its identity through any edit without the matching that the server must do.

type modelItem struct{ text string }

type modelCell struct {
	id, kind string
	items    []*modelItem
	right    *modelItem
	deleted  bool
}

// The kinds of cell.
const (
	pollCell   = "poll"
	typedCell  = "typed"
	tasksCell  = "tasks"
	pointsCell = "data"
	linesCell  = "lines"
)

// modelWork is what the server has acknowledged from one student for one cell.
type modelWork struct {
	choice *modelItem
	// guess is the typed answer, or the wording of the choice at the vote.
	guess  string
	late   bool
	solved []*modelItem
	// points has each point's x, and line the height of a level line, or 0.
	points []int
	line   int
}

type modelStudent struct {
	person
	number  int
	phone   *ear
	work    map[string]*modelWork
	removed bool
	// page and count make the stamp, and earlier is a post that a slow network may yet deliver again.
	page, count int
	earlier     string
}

type modelClass struct {
	teacher  person
	cells    []modelCell
	undos    []func() []modelCell
	students []*modelStudent
	revealed map[string]bool
	each     int
	ended    bool
}

// snapshot copies the cells for Undo. The texts are kept apart, since the items themselves are shared.
func snapshot(cells []modelCell) (restore func() []modelCell) {
	cells, texts := slices.Clone(cells), map[*modelItem]string{}
	for i := range cells {
		cells[i].items = slices.Clone(cells[i].items)
		for _, item := range cells[i].items {
			texts[item] = item.text
		}
	}
	return func() []modelCell {
		for item, text := range texts {
			item.text = text
		}
		return cells
	}
}

func (c modelCell) texts() (texts []string) {
	for _, item := range c.items {
		texts = append(texts, item.text)
	}
	return texts
}

func (c *modelClass) notebook() string {
	cells := []map[string]any{}
	for _, cell := range c.cells {
		written := map[string]any{"id": cell.id, "title": cell.id, "type": "regression", "data": "d"}
		switch cell.kind {
		case pollCell, typedCell:
			written = map[string]any{
				"id": cell.id, "title": cell.id, "type": "question",
				"choices": cell.texts(), "correct": slices.Index(cell.items, cell.right) + 1,
			}
		case tasksCell:
			tasks, conditions := []any{}, json.RawMessage(`[{"measure": "rmse", "is": "at_most", "value": 9}]`)
			for _, text := range cell.texts() {
				tasks = append(tasks, map[string]any{"text": text, "conditions": conditions})
			}
			written["tasks"] = tasks
		default:
			written["activity"], written["fits"] = cell.kind, []any{}
		}
		if !cell.deleted {
			cells = append(cells, written)
		}
	}
	text, _ := json.Marshal(cells) // plain values
	return fmt.Sprintf(`{"format": "marginalia", "version": 2, "title": "A walk", "cells": %s,
		"data": {"d": {"points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}]}}}`, text)
}

func (c *modelClass) seated() []*modelStudent {
	return slices.DeleteFunc(slices.Clone(c.students), func(s *modelStudent) bool { return s.removed })
}

// answer is the student's answer as the question now words it, or empty.
func (w *modelWork) answer(cell modelCell) string {
	if w.choice == nil {
		return w.guess
	} else if slices.Contains(cell.items, w.choice) {
		return w.choice.text
	}
	return ""
}

// rows returns the results as "title student kind answer right note x y".
func (w *modelWork) rows(cell modelCell, student int) (rows []string) {
	add := func(columns ...any) {
		rows = append(rows, fmt.Sprintln(append([]any{cell.id, student}, columns...)...))
	}
	if answer := w.answer(cell); answer != "" {
		right, notes := "", []string{}
		if slices.Contains(cell.items, cell.right) {
			right = strconv.FormatBool(w.choice == cell.right)
		}
		if w.late {
			notes = append(notes, "late")
		}
		if answer != w.guess {
			notes = append(notes, "was: "+w.guess)
		}
		add("guess", answer, right, strings.Join(notes, "; "), "", "")
	} else if w.guess != "" {
		add("guess", w.guess, "", "removed", "", "")
	}
	for _, task := range w.solved {
		if place := slices.Index(cell.items, task); place >= 0 {
			add("task", place+1, true, "", "", "")
		} else {
			add("task", "", true, "removed", "", "")
		}
	}
	for _, x := range w.points {
		add("point", "", "", "", x, 1)
	}
	if w.line != 0 {
		add("line", "", "", "", 0, w.line)
	}
	return rows
}

func (c *modelClass) checkResults() error {
	var got, want []string
	for _, row := range resultRows(c.teacher.t, c.teacher.insist("results", "{}").has(http.StatusOK).body) {
		got = append(got, fmt.Sprintln(
			row["title"], row["student"], row["kind"], row["answer"], row["right"], row["note"], row["x"], row["y"]))
	}
	for _, cell := range c.cells {
		for _, s := range c.seated() {
			want = append(want, s.work[cell.id].rows(cell, s.number)...)
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		return fmt.Errorf("the CSV has\n%v, want\n%v", got, slices.Sorted(slices.Values(want)))
	}
	return nil
}

var boardNumbers = regexp.MustCompile(`data-(?:count|answered)="(\d+)"`)

func (c *modelClass) checkBoard(cell modelCell) error {
	want, answered := make([]int, len(cell.items)), 0
	for _, s := range c.seated() {
		w := s.work[cell.id]
		for place, item := range cell.items {
			if w.choice == item || slices.Contains(w.solved, item) {
				want[place]++
			}
		}
		if w.answer(cell) != "" || len(w.points) > 0 || w.line != 0 {
			answered++
		}
	}
	if cell.kind != tasksCell {
		want = append(want, answered)
	}
	got := []int{}
	for _, match := range boardNumbers.FindAllStringSubmatch(c.teacher.board(cell.id).body, -1) {
		number, _ := strconv.Atoi(match[1]) // digits
		got = append(got, number)
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("the board of %s has %v, want %v", cell.id, got, want)
	}
	return nil
}

// phoneWork is a student's work, as their phone is told it.
type phoneWork struct {
	Guess  string
	Choice *int
	Solved []int
	Points []struct{ X int }
	Line   *struct{ Y [2]int }
}

// part decodes the latest of a part, and leaves the value alone if there is none.
func (e *ear) part(name string, into any) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if text := e.parts[name]; text != nil {
		check(e.t, json.Unmarshal(text, into))
	}
}

// store notes what the server answered to a post, as a phone does.
func (e *ear) store(cell, work string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.replies[cell] = json.RawMessage(work)
	e.applyReplies()
}

// applyReplies lays the replies over the stream's work, which the server may have read before it took those posts.
func (e *ear) applyReplies() {
	if len(e.replies) == 0 {
		return
	}
	all := map[string]json.RawMessage{}
	_ = json.Unmarshal(e.parts["work"], &all) // the stream may not have begun
	maps.Copy(all, e.replies)
	e.parts["work"], _ = json.Marshal(all) // it came from JSON
}

// offered returns the choices or tasks of a cell on a phone, and their ids.
func (e *ear) offered(cell string) (texts []string, ids []int) {
	var shown struct {
		Choices []string
		Tasks   []struct{ Text string }
	}
	var asked map[string]struct{ IDs []int }
	e.part("cell/"+cell, &shown)
	e.part("asked", &asked)
	texts = shown.Choices
	for _, task := range shown.Tasks {
		texts = append(texts, task.Text)
	}
	return texts, asked[cell].IDs
}

// checkPhone reads a student's answers from what their phone has received, and from nothing else.
func (s *modelStudent) checkPhone(cell modelCell) error {
	var all map[string]phoneWork
	s.phone.part("work", &all)
	held, w := all[cell.id], s.work[cell.id]
	texts, ids := s.phone.offered(cell.id)
	if all == nil || !slices.Equal(texts, cell.texts()) || len(ids) != len(texts) {
		return fmt.Errorf("phone %d has %q as %v, want %q", s.number, texts, ids, cell.texts())
	}
	type shown struct {
		Marked []bool
		Typed  string
		Points []int
		Line   int
	}
	got, want := shown{}, shown{Line: w.line, Points: append([]int(nil), w.points...)}
	for place, id := range ids {
		got.Marked = append(got.Marked, held.Choice != nil && *held.Choice == id || slices.Contains(held.Solved, id))
		want.Marked = append(want.Marked, w.choice == cell.items[place] || slices.Contains(w.solved, cell.items[place]))
	}
	if cell.kind == typedCell {
		got.Typed, want.Typed = held.Guess, w.guess
	}
	if held.Line != nil {
		got.Line = held.Line.Y[0]
	}
	for _, p := range held.Points {
		got.Points = append(got.Points, p.X)
	}
	if !reflect.DeepEqual(got, want) {
		return fmt.Errorf("phone %d shows %+v for %s, want %+v", s.number, got, cell.id, want)
	}
	return nil
}
