package handin

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"marginalia/models/dataset"
	"marginalia/models/lists"
)

// Table has a row for each notebook: who, the totals, and then each question, task and figure that any of them has.
type Table struct {
	Header []string
	Rows   [][]Entry
}

// Entry is one place in a Table. Verdict is Yes or No where it is a right or a wrong answer, or a task.
type Entry struct{ Text, Verdict string }

type itemKey struct{ kind, cell, words string }

func (i Item) key() itemKey { return itemKey{i.Kind, i.Cell, i.Words} }

// NewTable keeps the notebooks in their order.
func NewTable(all []Work) Table {
	t := Table{Header: []string{"name", "file", "notebook", "right answers", "tasks solved", "points changed"}}
	columns := columnsOf(all)
	counts := map[string]int{}
	for _, column := range columns {
		counts[column.Kind]++
		number := strconv.Itoa(counts[column.Kind])
		switch column.Kind {
		case Question:
			t.Header = append(t.Header, "Q"+number+": "+column.Title)
			if column.Verdict != "" {
				t.Header = append(t.Header, "Q"+number+" right")
			}
		case Task:
			t.Header = append(t.Header, "Task "+number+": "+column.Title)
		default:
			t.Header = append(t.Header, "Figure "+number+" points changed: "+column.Title)
		}
	}
	troubled := slices.ContainsFunc(all, func(w Work) bool { return w.Problem != "" })
	for _, work := range all {
		row := work.row(columns)
		if troubled {
			row = slices.Insert(row, 2, Entry{Text: work.Problem, Verdict: No})
		}
		t.Rows = append(t.Rows, row)
	}
	if troubled {
		t.Header = slices.Insert(t.Header, 2, "problem")
	}
	return t
}

// columnsOf lists every item once. A question has a verdict there if it has one in any notebook.
func columnsOf(all []Work) (columns []Item) {
	places := map[itemKey]int{}
	for _, work := range all {
		for _, item := range work.Items {
			if at, seen := places[item.key()]; !seen {
				places[item.key()], columns = len(columns), append(columns, item)
			} else if columns[at].Verdict == "" {
				columns[at].Verdict = item.Verdict
			}
		}
	}
	return columns
}

func (w Work) count(kind, verdict string) (n int) {
	return lists.Count(w.Items, func(item Item) bool { return item.Kind == kind && item.Verdict == verdict })
}

func (w Work) row(columns []Item) []Entry {
	row := []Entry{{Text: w.Name}, {Text: w.File}, {Text: w.Title}, {}, {}, {}}
	if w.Problem == "" {
		row[3].Text, row[4].Text = strconv.Itoa(w.count(Question, Yes)), strconv.Itoa(w.count(Task, Yes))
		if row[5].Text = verdict(w.count(Points, Yes) > 0); row[5].Text == No && w.count(Points, Unknown) > 0 {
			row[5].Text = Unknown
		}
	}
	items := map[itemKey]Item{}
	for _, item := range w.Items {
		items[item.key()] = item
	}
	for _, column := range columns {
		item := items[column.key()]
		switch {
		case column.Kind == Points:
			row = append(row, Entry{Text: item.Verdict})
		case column.Kind == Task:
			row = append(row, Entry{item.Verdict, item.Verdict})
		case column.Verdict == "":
			row = append(row, Entry{Text: item.Answer})
		default:
			row = append(row, Entry{Text: item.Answer}, Entry{item.Verdict, item.Verdict})
		}
	}
	return row
}

// WriteCSV writes the table so that no spreadsheet runs a student's words as a formula.
func (t Table) WriteCSV(w io.Writer) error {
	records := [][]string{t.Header} // each heading begins with words of ours
	for _, row := range t.Rows {
		record := lists.Map(row, func(entry Entry) string { return dataset.TextCell(entry.Text) })
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// Places is about how many entries the table of some notebooks has.
func Places(all []Work) int { return len(all) * (1 + len(columnsOf(all))) }
