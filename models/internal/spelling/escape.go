package spelling

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// As in a spreadsheet, a leading apostrophe says that a cell is text. WriteCSV puts
// one before what would run as a formula or be read as something else, and the reader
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
			negativeNumber := sign == "-" && strings.Trim(rest, "0123456789.e-") == "" && Number(bare).OK[DecimalPoint]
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

// Harmless escapes a text just so far that no spreadsheet runs it.
func Harmless(text string) string { return escape(text, altersNothing) }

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

func altersClass(text string) bool { return plainClassName(text) != text || IsDitto(text) }

func altersName(text string) bool {
	return KindOf(text) != Word || strings.ContainsAny(text[:1], "#%/<{[") || IsRule([]string{text}) ||
		strings.Contains(text[:min(3, len(text))], "#") // as in Orange's "cD#kind"
}

func altersNothing(string) bool { return false }

// ClassName is empty for a missing class. Numbers get one spelling, so that +1, 1 and 1.0 are one class.
func ClassName(cell string) string {
	text, literal := unescape(cell, altersClass)
	if literal {
		return text
	}
	return plainClassName(text)
}

func plainClassName(cell string) string {
	if IsMissingClass(cell) {
		return ""
	}
	if r := Number(cell); r.Valid() && strings.Trim(cell, "0123456789+-−.,eE") == "" {
		return FormatNumber(r.Under(DecimalPoint) + 0)
	}
	return norm.NFC.String(cell) // é has two spellings
}

// EscapeName spells a column's name so that Name gives it back.
func EscapeName(text string) string { return keepQuotes(escape(text, altersName)) }

// EscapeClass spells a class so that ClassName gives it back.
func EscapeClass(text string) string { return keepQuotes(escape(text, altersClass)) }

// keepQuotes leads '…' with a space, for which encoding/csv quotes the cell. The reader would take bare ones off.
func keepQuotes(text string) string {
	if len(text) > 2 && strings.HasPrefix(text, "'") && strings.HasSuffix(text, "'") {
		return " " + text
	}
	return text
}

// Name is the name in a header's cell.
func Name(cell string) string {
	name, _ := unescape(cell, altersName)
	return name
}

// In an exported file, these end the name of a column that is drawn on a log scale, or is a further input.
const (
	LogMark   = " [log axis]"
	InputMark = " [input]"
)

// Unmarked is a name without such an ending.
func Unmarked(name string) string {
	for strings.HasSuffix(name, LogMark) || strings.HasSuffix(name, InputMark) {
		name = strings.TrimSuffix(strings.TrimSuffix(name, LogMark), InputMark)
	}
	return name
}
