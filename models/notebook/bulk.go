package notebook

import (
	"bytes"

	"marginalia/models"
	"marginalia/models/notation"
)

// The fullest notebook has about 100,000 objects, lists and entries of lists, and nests 7 deep.
const (
	maxItems  = 110_000
	maxFields = 2000 // of one object
	maxDepth  = 32
)

// freeEntries says how many entries cost nothing in the list that opens after this text. A point's inputs and a
// table's rows take little more room than their text.
func freeEntries(before []byte) int {
	const longestName = 10
	before, isField := bytes.CutSuffix(bytes.TrimRight(before, ": \t\r\n"), []byte(`"`))
	if !isField {
		return 0
	}
	before = before[max(0, len(before)-longestName):]
	switch string(before[bytes.LastIndexByte(before, '"')+1:]) {
	case "inputs":
		return models.MaxInputs
	case "values", "levels", "lines", "unread", "left_out", "outliers", "tests", "erased", "put_back":
		return models.MaxPoints
	case "entries":
		return 4 * models.MaxPoints
	}
	return 0
}

// beforeAny returns the text up to any of some signs. It reads no further than the first of them occurs.
func beforeAny(text []byte, signs string) []byte {
	for _, sign := range []byte(signs) {
		if at := bytes.IndexByte(text, sign); at >= 0 {
			text = text[:at]
		}
	}
	return text
}

// CheckBulk refuses JSON that would take hundreds of times its size in memory, as two bytes can stand for a cell.
func CheckBulk(text []byte) error {
	var open [maxDepth + 1]struct {
		isList bool
		// free is how many more entries cost nothing.
		fields, free int
	}
	items, depth, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c, inner := text[i], &open[depth]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == ',' && inner.isList:
			if inner.free--; inner.free < 0 {
				items++
			}
		case c == ',':
			if inner.fields++; inner.fields > maxFields && depth > 0 {
				return tooLarge("An object in the JSON has more than %d fields.", maxFields)
			}
		case c == '}' || c == ']':
			depth = max(0, depth-1)
		case c == '{' || c == '[':
			free := 0
			if c == '[' {
				free = freeEntries(text[:i])
			}
			if free == 0 && (c == '[' || !inner.isList) { // a list's commas count its objects
				items++
			}
			if depth++; depth > maxDepth {
				return invalid("The JSON is nested more than %d levels deep.", maxDepth)
			}
			if c == '[' { // most of a large text is lists of numbers, whose commas can be counted at once
				numbers := beforeAny(text[i+1:], `[]{}"`)
				free -= bytes.Count(numbers, []byte(","))
				items, i = items+max(0, -free), i+len(numbers)
			}
			open[depth].isList, open[depth].fields, open[depth].free = c == '[', 0, free
		}
	}
	if items > maxItems {
		return tooLarge("This holds too many items. The limits are %s points in a fit, and %d cells and %s points in a notebook.",
			notation.Thousands(models.MaxPoints), MaxCells, notation.Thousands(MaxPoints))
	}
	return nil
}
