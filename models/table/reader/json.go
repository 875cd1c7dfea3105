package reader

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"marginalia/models/internal/words"
)

// deepestJSON is how far records are looked for, and how far their own objects become columns such as "size.width".
const deepestJSON = 3

// isJSON is true of one JSON value, and of JSON Lines. encoding/json judges, since it bounds the nesting.
func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, "\n")
	return text[0] == '{' && json.Valid([]byte(first)) || (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text))
}

func jsonTable(text string, opts Options) (*grid, error) {
	if !json.Valid([]byte(text)) {
		return recordTable(edited(textLines(text, ""), func(_ int, r *row) {
			if !json.Valid([]byte(r.text)) {
				r.text = ""
			}
		}))
	}
	root := gjson.Parse(text)
	root.Index = strings.IndexAny(text, "[{")
	list := longestList(root, deepestJSON)
	switch first := list.Get("0"); {
	case first.IsObject():
		return recordTable(elements(text, list))
	case first.IsArray():
		var rows []row
		if names := root.Get("columns"); names.IsArray() { // as pandas writes them, "split"
			rows = append(rows, row{line: 1, cells: jsonCells(names)})
		}
		for r := range elements(text, list) {
			rows = append(rows, row{line: r.line, item: r.item, cells: jsonCells(gjson.Parse(r.text))})
		}
		return listTable(rows, nil, opts)
	}
	return columnTable(root)
}

// longestList is the longest list of objects or of lists.
func longestList(value gjson.Result, depth int) (longest gjson.Result) {
	if value.IsArray() && value.Get("0").Type == gjson.JSON {
		return value
	}
	if value.IsObject() && depth > 0 {
		for _, member := range value.ForEach {
			if list := longestList(member, depth-1); len(list.Raw) > len(longest.Raw) {
				longest = list
			}
		}
	}
	return longest
}

// elements yields a list's values as the texts of rows.
func elements(text string, list gjson.Result) iter.Seq[row] {
	return func(yield func(row) bool) {
		line, at, count := 1, 0, 0
		for _, element := range list.ForEach {
			start := min(max(at, element.Index), len(text))
			line, at, count = line+strings.Count(text[at:start], "\n"), start, count+1
			if !yield(row{line: line, item: "record " + strconv.Itoa(count), text: element.Raw}) {
				return
			}
		}
	}
}

// recordTable has a column for each key, in the order in which they first appear.
func recordTable(records iter.Seq[row]) (*grid, error) {
	const mostKeys = 1000
	t := &grid{stored: true, separator: ','}
	columnOf := map[string]int{}
	for r := range records {
		flatten(gjson.Parse(r.text), "", deepestJSON, func(key, _ string) {
			if _, ok := columnOf[key]; !ok && len(t.names) <= mostKeys {
				columnOf[key], t.names = len(t.names), append(t.names, key)
			}
		})
		if len(t.names) > mostKeys {
			return nil, tooLarge("The records have more than %d different keys.", mostKeys)
		}
	}
	cells := make([]string, len(t.names))
	t.rows = edited(records, func(_ int, r *row) {
		clear(cells)
		record := gjson.Parse(r.text)
		flatten(record, "", deepestJSON, func(key, cell string) { cells[columnOf[key]] = cell })
		if r.cells = cells; !record.IsObject() {
			r.fault = notARecord
		}
	})
	return t, nil
}

func flatten(record gjson.Result, prefix string, depth int, visit func(key, cell string)) {
	if !record.IsObject() {
		return
	}
	for key, value := range record.ForEach {
		if value.IsObject() && depth > 1 {
			flatten(value, prefix+words.Clip(key.Str, 200)+".", depth-1, visit)
		} else {
			visit(prefix+words.Clip(key.Str, 200), jsonCell(value))
		}
	}
}

func jsonCell(value gjson.Result) string {
	if value.Type == gjson.String || value.Type == gjson.Null {
		return strings.TrimSpace(value.Str)
	}
	return value.Raw
}

func jsonCells(list gjson.Result) (cells []string) {
	for _, value := range list.ForEach {
		if cells = append(cells, jsonCell(value)); len(cells) > maxColumns {
			break
		}
	}
	return cells
}

// columnTable reads {"x": [1, 2], "y": [3, 4]}, and pandas' {"x": {"0": 1, "1": 2}, …}.
func columnTable(root gjson.Result) (*grid, error) {
	t := &grid{stored: true, separator: ','}
	var columns [][]string
	var firstKeys []string
	for name, member := range root.ForEach {
		if member.Type != gjson.JSON || len(columns) == maxColumns {
			continue
		}
		var keys, cells []string
		for key, value := range member.ForEach {
			if cells = append(cells, jsonCell(value)); member.IsObject() {
				keys = append(keys, key.Str)
			}
		}
		if columns == nil {
			firstKeys = keys
		} else if len(cells) != len(columns[0]) || !slices.Equal(keys, firstKeys) {
			return nil, invalid("In this JSON, %s and %s do not list the same points.", quote(t.names[0]),
				quote(name.Str))
		}
		t.names, columns = append(t.names, name.Str), append(columns, cells)
	}
	if len(columns) < 2 {
		return nil, invalid(`This JSON holds no table. It needs a list of records, such as [{"x": 1, "y": 2}], ` +
			`or a list for each column.`)
	}
	t.rows = pointRows(1, columns, false)
	return t, nil
}
