// Package spelling reads and writes the value in one cell of a table. The reader and the CSV writer share it,
// so that what one writes the other reads. It is not offered to other programs.
package spelling

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Candidates holds a cell's value under each of two conventions: a decimal point
// or comma for a number, the day or the month first for a date.
type Candidates struct {
	Value [2]float64
	OK    [2]bool
}

// The conventions, as indices of Candidates.
const (
	DecimalPoint = 0
	DecimalComma = 1
	DayFirst     = 0
	MonthFirst   = 1
)

// Unanimous is a value that both conventions read alike.
func Unanimous(v float64) Candidates { return If(v, true) }

// If is such a value if there is one, and otherwise no reading.
func If(v float64, ok bool) Candidates { return Candidates{[2]float64{v, v}, [2]bool{ok, ok}} }

// Valid says whether either convention can read the cell.
func (r Candidates) Valid() bool { return r.OK[0] || r.OK[1] }

// Ambiguous says whether both can, and differ.
func (r Candidates) Ambiguous() bool { return r.OK[0] && r.OK[1] && r.Value[0] != r.Value[1] }

// Under returns the value under a convention or, failing that, under the other.
func (r Candidates) Under(convention int) float64 {
	if r.OK[convention] {
		return r.Value[convention]
	}
	return r.Value[1-convention]
}

// Number reads 1234.5, 1.234,5, 1 234, −3e2, 1D-3, $5, 5 €, 12% (as 12), 1200[1], and (5) or 5- (as −5).
func Number(cell string) (r Candidates) {
	if len(cell) > longestValue {
		return r
	}
	if whole, decimals := plainDigits(cell); whole > 0 && decimals != 3 { // 1.234 may also be a thousand and more
		v, _ := strconv.ParseFloat(cell, 64)
		return Candidates{[2]float64{v, v}, [2]bool{true, decimals < 0}}
	}
	if strings.IndexByte(cell, 0xef) >= 0 { // the first byte of the full-width forms, such as １２
		cell = width.Narrow.String(cell)
	}
	if strings.Contains(cell, "±") || strings.Contains(cell, "+/-") {
		cell = spreadPattern.ReplaceAllString(cell, "$1")
	}
	if !hasDigit(cell) || strings.ContainsAny(cell, "/:") {
		return r
	}
	if strings.ContainsAny(cell, "[(*†‡ᵃᵇᶜ") {
		cell = footnotePattern.ReplaceAllString(cell, "$1")
	}
	digits, sign := undress(cell)
	for convention, mark := range []byte{'.', ','} {
		if plain, ok := plainNumber(digits, mark); ok {
			v, err := strconv.ParseFloat(plain, 64)
			r.Value[convention], r.OK[convention] = sign*v, err == nil
		}
	}
	return r
}

// footnotePattern ends a number with marks such as [1], [a], (p), * or †.
var footnotePattern = regexp.MustCompile(`([\d%])(?: ?(?:\[[\w ]{1,16}\]|\((?:[a-z]|est\.?)\)|[*†‡ᵃᵇᶜ]))+$`)

// spreadPattern matches the uncertainty after a measurement, as in 5.1 ± 0.2.
var spreadPattern = regexp.MustCompile(`([\d%]) ?(?:±|\+/-) ?\d+(?:[.,]\d+)?%?$`)

// plainDigits counts the digits of the usual cell, such as -12.5, around its point. Without one, decimals is −1.
// whole is 0 for any other cell.
func plainDigits(cell string) (whole, decimals int) {
	const mostDigits = 300 // more could overflow
	digits := strings.TrimPrefix(cell, "-")
	for whole < len(digits) && isDigit(digits[whole]) {
		whole++
	}
	if rest := digits[whole:]; whole > mostDigits || rest != "" && (rest[0] != '.' || !AllDigits(rest[1:])) {
		return 0, 0
	}
	return whole, len(digits) - whole - 1
}

// IsNumber says whether Number can read a cell.
func IsNumber(cell string) bool {
	whole, _ := plainDigits(cell)
	return whole > 0 && len(cell) <= longestValue || Number(cell).Valid()
}

var currencyWords = []string{"USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "SEK", "US$", "R$", "kr", "zł",
	"Kč"}

// undress takes the sign and any percent or currency sign off a number.
func undress(cell string) (digits string, sign float64) {
	if strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") {
		return trimUnit(cell[1 : len(cell)-1]), -1
	}
	cell = trimUnit(cell)
	if strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") {
		return cell[1 : len(cell)-1], -1
	}
	for _, minus := range []string{"-", "−", "–"} {
		if rest, ok := strings.CutPrefix(cell, minus); ok {
			return trimUnit(rest), -1
		}
	}
	if rest, ok := strings.CutSuffix(cell, "-"); ok {
		return rest, -1
	}
	return trimUnit(strings.TrimPrefix(cell, "+")), 1
}

func trimUnit(cell string) string {
	if cell == "" || isDigit(cell[0]) && isDigit(cell[len(cell)-1]) {
		return cell
	}
	for _, word := range currencyWords {
		cell = strings.TrimSuffix(strings.TrimPrefix(cell, word), word)
	}
	return strings.TrimFunc(cell, func(r rune) bool {
		return r == '%' || unicode.IsSpace(r) || unicode.Is(unicode.Sc, r)
	})
}

// plainNumber respells an unsigned number with the given decimal mark for strconv.
func plainNumber(text string, mark byte) (string, bool) {
	mantissa, exponent := text, ""
	if i := strings.IndexAny(text, "eEdD"); i >= 0 {
		mantissa, exponent = text[:i], strings.Replace(text[i+1:], "−", "-", 1)
		// Fortran's 1D-3 has a sign; 3D2 is more likely a label.
		signed := strings.HasPrefix(exponent, "-") || strings.HasPrefix(exponent, "+")
		if exponent == "" || !signed && (text[i] == 'd' || text[i] == 'D') || !AllDigits(exponent[1:]) {
			return "", false
		}
		exponent = "e" + exponent
	}
	whole, fraction, _ := strings.Cut(mantissa, string(mark))
	if !AllDigits(fraction) || whole == "" && fraction == "" {
		return "", false
	}
	if !AllDigits(whole) {
		var ok bool
		if whole, ok = ungroup(whole); !ok || exponent != "" {
			return "", false
		}
	} else if mark == '.' && exponent == "" {
		return text, true
	}
	return whole + "." + fraction + exponent, true
}

// ungroup removes thousands separators, if they stand where they should: 1,234,567 or the Indian 12,34,567.
func ungroup(whole string) (string, bool) {
	at := strings.IndexAny(whole, ",.'’ \u00a0\u202f\u2009")
	if at < 1 || at > 3 || whole[0] == '0' {
		return "", false
	}
	separator := string([]rune(whole[at:])[0])
	groups := strings.Split(whole, separator)
	for i, group := range groups[1:] {
		indian := separator == "," && at < 3 && len(group) == 2 && i < len(groups)-2
		if len(group) != 3 && !indian {
			return "", false
		}
	}
	digits := strings.Join(groups, "")
	return digits, AllDigits(digits)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func hasDigit(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return '0' <= r && r <= '9' })
}

// AllDigits is also true of an empty text.
func AllDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}

// FormatNumber is the shortest text that reads back as v.
func FormatNumber(v float64) string {
	if size := math.Abs(v); size != 0 && size < 1e-6 {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Log10 is exact at the powers of ten, where math.Log10(1000) falls short of 3.
func Log10(v float64) float64 {
	exponent := math.Log10(v)
	if whole := math.Round(exponent); math.Pow10(int(whole)) == v {
		return whole
	}
	return exponent
}
