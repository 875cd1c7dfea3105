package reader

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// Skipped is a line of the file, counted from 1, that gave no point.
type Skipped struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// ClassCount is a class and the number of usable rows that have it.
type ClassCount struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Import is what Read found. It marshals to the answer of /api/v1/import.
type Import struct {
	// Set has the points, with the table and the choice that they come from. Names has their rows' names, if any.
	dataset.Set
	Names []string `json:"-"`

	Columns []string     `json:"columns"`
	Kinds   []table.Kind `json:"-"`
	// X, Y and Class are the chosen columns, from 0, or −1 for none.
	X      int   `json:"-"`
	Y      int   `json:"-"`
	Class  int   `json:"-"`
	Inputs []int `json:"-"`

	Sheets []string `json:"sheets,omitempty"`
	Sheet  string   `json:"sheet,omitempty"`
	// HeaderLine is the line that names the columns, if one does. HeaderChoices are lines that could.
	HeaderLine    int   `json:"header_line,omitempty"`
	HeaderChoices []int `json:"-"`
	// Head is the first six rows below the header, as written.
	Head [][]string `json:"-"`
	// Rows counts the usable rows before sampling.
	Rows int `json:"rows"`
	// Classes lists the class column's values before any are picked.
	Classes  []ClassCount     `json:"classes,omitempty"`
	Skipped  []Skipped        `json:"skipped"`
	Warnings []models.Warning `json:"warnings"`
	// Standardize says that x and y differ greatly in scale.
	Standardize bool `json:"standardize"`
	// SuitsLog says whether x, and whether y, is mostly positive and spans several decades.
	SuitsLog [2]bool `json:"-"`

	selection *table.Selection
	columns   []column
}

// SkippedRuns words the skipped lines, with those that follow each other for one reason as "lines 1–9: …".
func (imp *Import) SkippedRuns() (runs []string) {
	for rest := imp.Skipped; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Reason == rest[0].Reason &&
			(rest[n].Line <= rest[n-1].Line+1 || rest[n].Reason == textAbove) {
			n++
		}
		runs, rest = append(runs, lineRange(rest[0].Line, rest[n-1].Line)+": "+rest[0].Reason), rest[n:]
	}
	return runs
}

// MarshalJSON gives each point its row's name.
func (imp *Import) MarshalJSON() ([]byte, error) {
	type fields Import
	type namedPoint struct {
		models.Point
		Name string `json:"name,omitempty"`
	}
	points := make([]namedPoint, len(imp.Points))
	for i, p := range imp.Points {
		points[i] = namedPoint{p, row{cells: imp.Names}.cell(i)}
	}
	return json.Marshal(struct {
		Points []namedPoint `json:"points"`
		*fields
	}{points, (*fields)(imp)})
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func tooLarge(format string, args ...any) error {
	return models.Errorf(models.CodeTooLarge, format, args...)
}

func warning(code, format string, args ...any) models.Warning {
	return models.Warning{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (imp *Import) warn(code, format string, args ...any) {
	imp.Warnings = append(imp.Warnings, warning(code, format, args...))
}

// quote is short for what nearly every message here needs.
func quote(text string) string { return words.Quote(text) }

func quoteList(texts []string) string {
	const most = 20
	quoted := strings.Join(lists.Map(texts[:min(most, len(texts))], quote), ", ")
	if len(texts) > most {
		return fmt.Sprintf("%s and %d more", quoted, len(texts)-most)
	}
	return quoted
}

// lineRange gives "line 3" or "lines 3–9".
func lineRange(from, to int) string {
	if from == to {
		return fmt.Sprintf("line %d", from)
	}
	return fmt.Sprintf("lines %d–%d", from, to)
}

// list gives "a", or "a, b and c".
func list(texts []string) string {
	const most = 12
	if len(texts) > most {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	return words.List(texts)
}

func (imp *Import) warnOnce(code, format string, args ...any) {
	if !imp.Warns(code) {
		imp.warn(code, format, args...)
	}
}

// Warns says whether there is a warning with this code.
func (imp *Import) Warns(code string) bool { return hasCode(imp.Warnings, code) }

func hasCode(warnings []models.Warning, code string) bool {
	return slices.ContainsFunc(warnings, func(w models.Warning) bool { return w.Code == code })
}
