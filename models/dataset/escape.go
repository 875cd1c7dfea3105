package dataset

import (
	"regexp"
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

// A spreadsheet that splits at semicolons or tabs would start a new cell inside a text.
var (
	innerFormula = regexp.MustCompile(`([;\t\r\n][ "]*)('*[-=+@])`)
	innerEscape  = regexp.MustCompile(`([;\t\r\n][ "]*)'('*[-=+@])`)
)

func escape(text string, altered func(string) bool) string {
	if needsEscape(text, altered) {
		text = "'" + text
	}
	return innerFormula.ReplaceAllString(text, "$1'$2")
}

// unescape also says whether the cell was marked as text.
func unescape(cell string, altered func(string) bool) (text string, literal bool) {
	if !strings.Contains(cell, "'") {
		return cell, false
	}
	text = innerEscape.ReplaceAllString(cell, "$1$2")
	if rest, ok := strings.CutPrefix(text, "'"); ok && needsEscape(rest, altered) {
		return rest, true
	}
	return text, false
}

func altersClass(text string) bool { return plainClassName(text) != text }

func altersName(text string) bool {
	return kindOf(text) != wordCell || strings.ContainsAny(text[:1], "#%/<{[") || isRule([]string{text})
}

func altersNothing(string) bool { return false }
