package dataset

import (
	"strings"
)

// As in a spreadsheet, a leading apostrophe says that a cell is text. WriteCSV puts
// one before what would run as a formula or be read as something else, and Read
// takes off just those.

// needsEscape looks past apostrophes, so that escaping can be undone.
func needsEscape(text string, altered func(string) bool) bool {
	bare := strings.TrimLeft(text, "'")
	return isFormula(bare) || bare != "" && altered(bare)
}

func isFormula(text string) bool {
	bare := strings.TrimSpace(text)
	for _, sign := range []string{"=", "+", "-", "@", "＝", "＋", "－", "＠"} {
		if rest, ok := strings.CutPrefix(bare, sign); ok {
			negativeNumber := sign == "-" && strings.Trim(rest, "0123456789.e-") == "" && readNumber(bare).ok[decimalPoint]
			return !negativeNumber
		}
	}
	return false
}

func escape(text string, altered func(string) bool) string {
	if needsEscape(text, altered) {
		return "'" + text
	}
	return text
}

func altersClass(text string) bool { return className(text) != text }

func altersName(text string) bool {
	return kindOf(text) != wordCell || strings.ContainsAny(text[:1], "#%/<{[") || isRule([]string{text})
}

func altersNothing(string) bool { return false }

func unescapeName(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && needsEscape(rest, altersName) {
		return rest
	}
	return cell
}
