package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A formula has no loops, so its length bounds its cost on a row. The second limit bounds that of a table.
const (
	MaxFormulaLength = 200
	maxOperations    = 400 // in all the formulas of a table
)

// FormulaError is a mistake in a column's formula, at the characters From up to To, counted from 0.
type FormulaError struct {
	Column, Message string
	From, To        int
}

func (e *FormulaError) Error() string {
	return fmt.Sprintf("In the formula of %.40q, at character %d: %s", e.Column, e.From+1, e.Message)
}

// Unwrap makes it a *models.Error too.
func (e *FormulaError) Unwrap() error { return invalid("%s", e.Error()) }

// WithFormula returns the table with a computed column added, or put in the place of a computed one of that name.
func (t *Table) WithFormula(name, formula string) (*Table, error) {
	if strings.TrimSpace(formula) == "" {
		return nil, &FormulaError{Column: name, Message: "Write a formula, such as log(x) or x^2."}
	}
	next := *t
	next.Columns = slices.Clone(t.Columns)
	if old := next.Column(name); old != nil && old.Formula != "" {
		old.Formula = formula
	} else {
		next.Columns = append(next.Columns, Column{Name: name, Kind: Number, Formula: formula})
	}
	if err := next.Check(); err != nil {
		return nil, err
	}
	if err := next.Compute(); err != nil {
		return nil, err
	}
	return &next, nil
}

// Compute gives every computed column new Numbers. A row is missing where the result, or a step on the way to it,
// is undefined or infinite. Its error is a *FormulaError.
func (t *Table) Compute() error {
	operations := 0
	for j := range t.Columns {
		c := &t.Columns[j]
		if c.Formula == "" {
			continue
		}
		f := formula{columns: t.Columns[:j], operations: operations}
		at, mistake := f.compile(c.Formula)
		if mistake != nil {
			length := utf8.RuneCountInString(c.Formula)
			mistake.Column, mistake.To = c.Name, min(max(mistake.To, mistake.From+1), length)
			mistake.From = max(0, min(mistake.From, mistake.To-1))
			return mistake
		}
		c.Numbers, operations = make([]float64, t.Len()), f.operations
		for row := range c.Numbers {
			c.Numbers[row] = at(row)
		}
	}
	return nil
}

// Term compiles a formula, which then reads the table's numbers as they are at each call.
func (t *Table) Term(text string) (func(row int) float64, bool) {
	f := formula{columns: t.Columns}
	at, mistake := f.compile(text)
	return at, mistake == nil
}

// sources lists the columns that the formula of column j uses.
func (t *Table) sources(j int) []string {
	f := formula{columns: t.Columns[:j]}
	if text := t.Columns[j].Formula; text != "" {
		_, _ = f.compile(text) // Compute reports a mistake
	}
	return f.used
}
