package room

import (
	"cmp"
	"encoding/csv"
	"io"
	"strconv"

	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

var csvColumns = []string{
	"cell", "title", "student", "kind", "answer", "right", "note", "x", "y", "class", "x2", "y2", "margin", "seed",
}

// WriteCSV writes a row for each thing that a student has given. docs/teaching.md describes the columns.
func (r *Room) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil { // without it, Excel misreads all but ASCII
		return err
	}
	book, steering := r.Book(), r.Steering()
	records := [][]string{csvColumns}
	for i, cell := range book.Notebook.Cells {
		for _, entry := range r.Entries(cell.ID) {
			for _, row := range rowsOf(cell, book.Notebook.Data[cell.Data], steering.Moment(cell.ID), entry) {
				row["cell"], row["student"] = strconv.Itoa(i+1), strconv.Itoa(entry.Student)
				row["title"] = dataset.TextCell(cmp.Or(cell.Title, cell.Text))
				record := make([]string, len(csvColumns))
				for j, column := range csvColumns {
					record[j] = row[column]
				}
				records = append(records, record)
			}
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func rowsOf(cell notebook.Cell, data notebook.Data, moment Moment, entry Entry) (rows []map[string]string) {
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
	if entry.Guess != "" {
		row := map[string]string{"kind": "guess", "answer": dataset.TextCell(entry.Guess)}
		if cell.Correct >= 1 && cell.Correct <= len(cell.Choices) {
			row["right"] = strconv.FormatBool(entry.Guess == cell.Choices[cell.Correct-1])
		}
		if entry.Late {
			row["note"] = "late"
		}
		rows = append(rows, row)
	}
	for _, task := range entry.Solved {
		rows = append(rows, map[string]string{"kind": "task", "answer": strconv.Itoa(task + 1), "right": "true"})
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
	for _, p := range Gather(moment, []Entry{entry}) {
		row := map[string]string{"kind": "point", "x": number(p.X), "y": number(p.Y)}
		if cell.Type == notebook.SVM && p.Class < len(data.Classes) {
			row["class"] = dataset.TextCell(data.Classes[p.Class])
		}
		if p.Removed {
			row["note"] = "removed"
		}
		rows = append(rows, row)
	}
	if entry.Sampled {
		seed := strconv.FormatUint(uint64(Seed(entry.Seat, cell.ID)), 10)
		rows = append(rows, map[string]string{"kind": "sample", "seed": seed})
	}
	return rows
}
