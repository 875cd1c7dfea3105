// Package handin reads what was done in handed-in notebooks, and sets several of them in one table.
package handin

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Work is what one notebook holds of its reader's work.
type Work struct {
	File  string `json:"file"`
	Name  string `json:"name"`
	Title string `json:"title"`
	// Problem says why the file could not be read.
	Problem string `json:"problem,omitempty"`
	Items   []Item `json:"items"`
}

// The kinds of Item.
const (
	Question = "question"
	Task     = "task"
	Points   = "points"
)

// The verdicts of an Item.
const (
	Yes     = "yes"
	No      = "no"
	Unknown = "unknown"
)

// Item is one question, one task, or the points of one figure.
type Item struct {
	Kind string `json:"kind"`
	// Cell is the id of its cell, and Words are the question or the task. Together they match it across notebooks.
	Cell  string `json:"cell"`
	Words string `json:"words"`
	Title string `json:"title"`
	// Answer is the guess at a question.
	Answer string `json:"answer,omitempty"`
	// Verdict says whether it is right, solved or changed. It is empty for a question without a right choice.
	Verdict string `json:"verdict,omitempty"`
}

// Read checks a notebook's tasks afresh. The lessons give the start of a copy that has saved none.
func Read(ctx context.Context, file string, n *notebook.Notebook, lessons []*notebook.Notebook) (Work, error) {
	work := Work{File: file, Name: n.Author, Title: n.Title}
	for number, slide := range n.Slides() {
		place := "Slide " + strconv.Itoa(number+1)
		for _, cell := range slide {
			place = cmp.Or(cell.Title, place)
			if cell.Type == notebook.Question {
				work.Items = append(work.Items, answered(cell, place))
			}
			if !cell.HasFigure() {
				continue
			}
			tasks, err := checked(ctx, cell, n.Data)
			if err != nil {
				return work, err
			}
			changed := Item{Kind: Points, Cell: cell.ID, Title: place, Verdict: pointsChanged(cell, n, lessons)}
			work.Items = append(append(work.Items, tasks...), changed)
		}
	}
	return work, nil
}

func verdict(holds bool) string {
	if holds {
		return Yes
	}
	return No
}

func answered(cell notebook.Cell, place string) Item {
	item := Item{Kind: Question, Cell: cell.ID, Words: cell.Text, Title: cmp.Or(cell.Title, brief(cell.Text), place)}
	if cell.Guess != "" {
		item.Answer = cmp.Or(cell.Choice(cell.Chosen), cell.Guess)
	}
	if right := cell.Choice(cell.Correct); right != "" {
		item.Verdict = verdict(item.Answer == right)
	}
	return item
}

func checked(ctx context.Context, cell notebook.Cell, sets notebook.Sets) (items []Item, err error) {
	if len(cell.Tasks) == 0 {
		return nil, nil
	}
	e, err := analysis.Evaluate(ctx, cell, sets)
	if err != nil {
		return nil, err
	}
	for i, task := range cell.Tasks {
		// A task whose bounds were edited is another task, and so gets a column of its own.
		words := task.Text
		for _, c := range task.Conditions {
			words += "\n" + c.Measure + " " + c.Is + " " + notation.InFull(c.Value) + " " + strconv.Itoa(c.Fit)
		}
		title := cmp.Or(brief(task.Text), e.ConditionTitle(task.Conditions[0]))
		items = append(items, Item{Kind: Task, Cell: cell.ID, Words: words, Title: title, Verdict: verdict(e.Solved[i].Solved)})
	}
	return items, nil
}

// pointsChanged compares a figure's points with those of the step that it is at, or else of its lesson.
func pointsChanged(cell notebook.Cell, n *notebook.Notebook, lessons []*notebook.Notebook) string {
	if start, sets, err := cell.AtStep(cell.Step, n.Data); err == nil {
		return verdict(!samePoints(cell, n.Data, start, sets))
	}
	for _, lesson := range lessons {
		original, err := lesson.Cell(cell.ID)
		if err != nil || lesson.Lesson != n.Lesson {
			continue
		}
		same := samePoints(cell, n.Data, original, lesson.Data)
		// A copy from before the figure had steps began as any one of them.
		for i := range original.Steps {
			step, sets, err := original.AtStep(i+1, lesson.Data)
			same = same || err == nil && samePoints(cell, n.Data, step, sets)
		}
		return verdict(!same)
	}
	return Unknown
}

// samePoint takes the mark of an outlier or a test point for part of it, since those change a fit.
func samePoint(p, q notebook.Point) bool {
	return p.X == q.X && p.Y == q.Y && p.Inputs == q.Inputs && p.Class == q.Class &&
		p.Outlier == q.Outlier && p.Test == q.Test
}

func samePoints(a notebook.Cell, ofA notebook.Sets, b notebook.Cell, ofB notebook.Sets) bool {
	among := func(cell notebook.Cell, sets notebook.Sets) func(notebook.Data) bool {
		return func(data notebook.Data) bool {
			return slices.ContainsFunc(cell.DataKeys(), func(key string) bool {
				return slices.EqualFunc(data.Points, sets[key].Points, samePoint)
			})
		}
	}
	return !slices.ContainsFunc(a.DataKeys(), func(key string) bool { return !among(b, ofB)(ofA[key]) }) &&
		!slices.ContainsFunc(b.DataKeys(), func(key string) bool { return !among(a, ofA)(ofB[key]) })
}

// brief returns the start of some Markdown, for a heading.
func brief(text string) string {
	const longest = 60
	runes := []rune(strings.Join(strings.Fields(notation.Flat(strings.ReplaceAll(text, "**", ""))), " "))
	if len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return string(runes)
}
