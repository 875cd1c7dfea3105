package table

import "slices"

// Project returns a new table that holds nothing but these columns and rows, for sharing.
//
// The rows keep their marks, and their names if that column is listed. A computed column keeps its formula if all that
// it uses is listed, and otherwise only its values. What the reader assumed goes, since it quotes cells of any row.
func (t *Table) Project(columns []string, rows []int) (*Table, error) {
	for _, name := range columns {
		if t.Column(name) == nil {
			return nil, noColumn(name)
		}
	}
	if !areRows(rows, t.Len()) {
		return nil, invalid("The rows to keep must rise, from 0 to at most %d.", t.Len()-1)
	}
	part := &Table{Lines: pick(t.Lines, rows), LeftOut: pickNotes(t.LeftOut, rows),
		Outliers: pickRows(t.Outliers, rows), Tests: pickRows(t.Tests, rows)}
	if slices.Contains(columns, t.NamedBy) {
		part.NamedBy = t.NamedBy
	}
	isLost := func(name string) bool { return !slices.Contains(columns, name) }
	for j, c := range t.Columns {
		if isLost(c.Name) {
			continue
		}
		if len(part.Columns) == 0 || slices.ContainsFunc(t.sources(j), isLost) {
			c.Formula = ""
		}
		c.Numbers, c.Texts = pick(c.Numbers, rows), pick(c.Texts, rows)
		c.Unread, c.Assumed = pickNotes(c.Unread, rows), nil
		part.Columns = append(part.Columns, c)
	}
	return part, nil
}

// WithSources lists these columns and all that they are computed from, in the table's order.
func (t *Table) WithSources(columns []string) (all []string) {
	columns = slices.Clone(columns)
	for j, c := range slices.Backward(t.Columns) {
		if slices.Contains(columns, c.Name) {
			all, columns = append(all, c.Name), append(columns, t.sources(j)...)
		}
	}
	slices.Reverse(all)
	return all
}

func pick[T any](values []T, rows []int) (picked []T) {
	for i := 0; i < len(rows) && len(values) > 0; i++ {
		picked = append(picked, values[rows[i]])
	}
	return picked
}

func pickRows(marked, rows []int) (picked []int) {
	for _, row := range marked {
		if i, kept := slices.BinarySearch(rows, row); kept {
			picked = append(picked, i)
		}
	}
	return picked
}

func pickNotes(notes []Note, rows []int) (picked []Note) {
	for _, note := range notes {
		if i, kept := slices.BinarySearch(rows, note.Row); kept {
			picked = append(picked, Note{i, note.Text})
		}
	}
	return picked
}
