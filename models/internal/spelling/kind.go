package spelling

import (
	"slices"
	"strings"
)

// Kind is what a cell looks like before its column is known.
type Kind uint8

// The kinds of cell.
const (
	Missing Kind = iota
	Value        // a number, a date or a time
	Word
)

const (
	// Undecodable stands where a byte means nothing in the file's encoding.
	Undecodable = "\ufffd"
	// Uncalculated stands in a workbook's cell for a formula without a result.
	Uncalculated = "#FORMULA"
	// longestValue spares long texts the search for a value in them.
	longestValue = 400
)

// KindOf counts a spoiled number as a value, so that its column is not passed over in silence.
func KindOf(cell string) Kind {
	switch {
	case len(cell) > longestValue:
		return Word
	case IsNumber(cell):
		return Value
	case IsMissing(cell) || IsDitto(cell):
		return Missing
	case IsSpoiled(cell):
		return Value
	case !hasDigit(cell):
		return Word
	case IsDate(cell) || Clock(cell).Valid():
		return Value
	}
	return Word
}

// IsSpoiled says whether a cell would hold a number, had it been calculated or decoded.
func IsSpoiled(cell string) bool {
	return cell == Uncalculated ||
		strings.Contains(cell, Undecodable) && IsNumber(strings.TrimSpace(strings.ReplaceAll(cell, Undecodable, "")))
}

// IsDitto says whether a cell stands for the one above it.
func IsDitto(cell string) bool {
	switch cell {
	case `"`, "''", "”", "“", "„", "″", "〃", `-"-`:
		return true
	}
	return false
}

// IsMissingClass leaves out "-" and "none", which are names of classes in real files.
func IsMissingClass(cell string) bool {
	if len(cell) > 12 {
		return strings.Trim(cell, "*") == ""
	}
	if cell == "Na" || cell == "Nan" || cell == "Null" { // sodium, a name, and a genotype
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "n.a.", "<na>", "nan", "null", `\n`, "?", ".", "#n/a", "#nv", "#div/0!", "#value!", "#ref!",
		"#num!", "#name?":
		return true
	}
	return len(cell) > 1 && strings.Trim(cell, "*") == ""
}

var missingWords = []string{"none", "missing", "na", "nan", "null"}

// IsMissing says whether a cell stands for an absent number.
func IsMissing(cell string) bool {
	if cell != "" && isDigit(cell[0]) { // the usual cell
		return false
	}
	return IsMissingClass(cell) || strings.Trim(cell, "-–—.*?:…") == "" ||
		slices.ContainsFunc(missingWords, func(word string) bool { return strings.EqualFold(cell, word) })
}

// IsRule says whether a row is a drawn line, such as "-----" or "|:--|--:|".
func IsRule(cells []string) bool {
	for _, cell := range cells {
		if cell != "" && (len(cell) < 3 || isDigit(cell[0]) || strings.Trim(cell, "-=_:+| ") != "") {
			return false
		}
	}
	return true
}
