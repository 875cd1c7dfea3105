package reader

import (
	"cmp"
	"iter"
	"regexp"
	"strings"

	"marginalia/models/internal/spelling"
)

const arffQuoted = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`

var (
	arffAttribute = regexp.MustCompile(`(?i)^@attribute\s+(` + arffQuoted + `|[^\s{]+)\s*(.*)`)
	arffField     = regexp.MustCompile(arffQuoted + `|%.*|[^,\s]+`)
	arffEscape    = regexp.MustCompile(`\\(.)`)
)

// isARFF knows Weka's format by its first line that is no comment.
func isARFF(text string) bool {
	for r := range textLines(text, "%") {
		return strings.EqualFold(r.text[:min(len(r.text), len("@relation"))], "@relation")
	}
	return false
}

func arffTable(text string) (*grid, error) {
	t := &grid{stored: true, separator: ',', roles: map[int]role{}}
	var zeros []string // what a sparse row leaves out
	number := 0
	for line := range strings.Lines(text) {
		number, text, line = number+1, text[len(line):], strings.TrimSpace(line)
		if m := arffAttribute.FindStringSubmatch(line); m != nil && len(t.names) < maxColumns {
			zero := "0"
			if values, nominal := strings.CutPrefix(m[2], "{"); nominal {
				zero, t.roles[len(t.names)] = row{cells: arffFields(strings.TrimSuffix(values, "}"))}.cell(0),
					role{category: true}
			}
			t.names, zeros = append(t.names, arffFields(m[1] + " ?")[0]), append(zeros, zero)
		} else if strings.HasPrefix(strings.ToLower(line), "@data") {
			t.rows = arffRows(text, number, zeros)
			return t, nil
		}
	}
	return nil, invalid("This ARFF file has no @data line.")
}

func arffRows(data string, linesAbove int, zeros []string) iter.Seq[row] {
	return edited(textLines(data, ""), func(_ int, r *row) {
		r.line += linesAbove
		if sparse, ok := strings.CutPrefix(r.text, "{"); ok {
			sparse, _, _ = strings.Cut(sparse, "}")
			r.cells, r.fault = spread(arffFields(sparse), zeros)
		} else if r.cells = arffFields(r.text); len(r.cells) == 0 {
			r.fault = aComment
		} else if weighted := strings.HasPrefix(r.cell(len(zeros)), "{"); len(r.cells) != len(zeros) && !weighted {
			r.fault = wrongWidth(len(r.cells), len(zeros))
		}
	})
}

// spread makes a full row of the indices and values of a sparse one.
func spread(pairs, zeros []string) (cells []string, fault string) {
	cells = append(cells, zeros...)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		j := spelling.Integer(pairs[0])
		if len(pairs) == 1 || !spelling.AllDigits(pairs[0]) || j >= len(cells) {
			return nil, quote(pairs[0]) + " is not an attribute's index and a value"
		}
		cells[j] = pairs[1]
	}
	return cells, ""
}

func arffFields(line string) (fields []string) {
	for _, field := range arffField.FindAllString(line, maxColumns+1) {
		switch last := len(field) - 1; {
		case field[0] == '%':
			continue
		case last > 0 && field[0] == field[last] && strings.ContainsAny(field[:1], `'"`):
			field = arffEscape.ReplaceAllString(field[1:last], "$1")
		}
		fields = append(fields, cmp.Or(strings.TrimSpace(field), "?"))
	}
	return fields
}
