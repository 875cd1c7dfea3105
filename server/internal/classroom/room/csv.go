package room

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/dataset"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

var csvColumns = []string{
	"cell", "title", "student", "kind", "answer", "right", "note", "x", "y", "class", "x2", "y2", "margin", "seed",
}

// description is what the results need to know of a cell. It is stored when an answered cell is deleted.
type description struct {
	Type    string   `json:"type"`
	Title   string   `json:"title"`
	Choices []string `json:"choices"`
	Correct int      `json:"correct"`
	Labels  []string `json:"labels"`
	Items   Items    `json:"items"`
}

func (b Book) describe(cell notebook.Cell) description {
	return description{
		cell.Type, cmp.Or(cell.Title, cell.Text), cell.Choices, cell.Correct, b.Notebook.Data[cell.Data].Classes,
		b.Items(cell.ID),
	}
}

// deletedCells describes the cells that have answers, and are no longer in a notebook.
func (r *Room) deletedCells(book Book) map[string]description {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	deleted := map[string]description{}
	for id := range r.work {
		if _, found := book.Cell(id); !found {
			deleted[id] = decoded[description](r.stored[subject(r.Code, kindDeleted, id)].Value)
		}
	}
	return deleted
}

// WriteCSV writes a row for each thing that a student has given. docs/teaching.md describes the columns.
func (r *Room) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil { // without it, Excel misreads all but ASCII
		return err
	}
	book, decisions := r.Book(), r.Decisions()
	records := [][]string{csvColumns}
	add := func(id, number string, cell description) {
		for _, entry := range r.Entries(id) {
			for _, row := range rowsOf(cell, decisions.Of(id), entry) {
				row["cell"], row["student"], row["title"] = number, strconv.Itoa(entry.Student), dataset.TextCell(cell.Title)
				record := lists.Map(csvColumns, func(column string) string { return row[column] })
				records = append(records, record)
			}
		}
	}
	for i, cell := range book.Notebook.Cells {
		add(cell.ID, strconv.Itoa(i+1), book.describe(cell))
	}
	deleted := r.deletedCells(book)
	for i, id := range slices.Sorted(maps.Keys(deleted)) {
		add(id, "deleted "+strconv.Itoa(i+1), deleted[id])
	}
	return csv.NewWriter(w).WriteAll(records)
}

func guessRow(cell description, work Work) map[string]string {
	row := map[string]string{"kind": "guess", "answer": dataset.TextCell(work.Guess)}
	question, notes := notebook.Cell{Choices: cell.Choices}, []string{}
	if !cell.Items.counts(question, work) {
		notes = append(notes, "removed")
	} else if work.Late {
		notes = append(notes, "late")
	}
	if place := cell.Items.chosen(question, work); place != removed {
		if cell.Correct >= 1 && cell.Correct <= len(cell.Choices) {
			row["right"] = strconv.FormatBool(place+1 == cell.Correct)
		}
		if now := cell.Choices[place]; now != work.Guess {
			row["answer"], notes = dataset.TextCell(now), append(notes, "was: "+work.Guess)
		}
	}
	row["note"] = strings.Join(notes, "; ")
	return row
}

func rowsOf(cell description, decided CellDecisions, entry Entry) (rows []map[string]string) {
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
	if entry.Guess != "" {
		rows = append(rows, guessRow(cell, entry.Work))
	}
	for _, id := range entry.Solved {
		row := map[string]string{"kind": "task", "right": "true", "note": "removed"}
		if place := cell.Items.place(id); place != removed {
			row["answer"], row["note"] = strconv.Itoa(place+1), ""
		}
		rows = append(rows, row)
	}
	if l := entry.Line; l != nil {
		row := map[string]string{
			"kind": "line", "x": number(l.X[0]), "y": number(l.Y[0]), "x2": number(l.X[1]), "y2": number(l.Y[1]),
		}
		if cell.Type == notebook.SVM {
			row["kind"], row["margin"] = "boundary", number(l.Margin)
		}
		rows = append(rows, row)
	}
	for _, p := range Gather(decided, []Entry{entry}) {
		row := map[string]string{"kind": "point", "x": number(p.X), "y": number(p.Y)}
		if cell.Type == notebook.SVM && p.Class < len(cell.Labels) {
			row["class"] = dataset.TextCell(cell.Labels[p.Class])
		}
		if p.Removed {
			row["note"] = "removed"
		}
		rows = append(rows, row)
	}
	if entry.Sampled {
		seed := strconv.FormatUint(uint64(entry.Seed()), 10)
		rows = append(rows, map[string]string{"kind": "sample", "seed": seed})
	}
	return rows
}
