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

// CheckBulk refuses JSON that would take hundreds of times its size in memory, as two bytes can stand for a cell.
func CheckBulk(text []byte) error {
	var open [maxDepth + 1]struct {
		isList bool
		// free is how many more entries cost nothing: a point's inputs take little more room than their text.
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
			if c == '[' && bytes.HasSuffix(bytes.TrimRight(text[:i], ": \t\r\n"), []byte(`"inputs"`)) {
				free = models.MaxInputs
			} else if c == '[' || !inner.isList { // a list's commas count its objects
				items++
			}
			if depth++; depth > maxDepth {
				return invalid("The JSON is nested more than %d levels deep.", maxDepth)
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
