package dataset

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// readings holds a cell's value under each of two conventions: a decimal point
// or comma for a number, the day or the month first for a date.
type readings struct {
	value [2]float64
	ok    [2]bool
}

// The conventions, as indices of readings.
const (
	decimalPoint, decimalComma = 0, 1
	dayFirst, monthFirst       = 0, 1
)

func unanimous(v float64) readings { return readings{[2]float64{v, v}, [2]bool{true, true}} }

func (r readings) valid() bool     { return r.ok[0] || r.ok[1] }
func (r readings) ambiguous() bool { return r.ok[0] && r.ok[1] && r.value[0] != r.value[1] }

// under returns the value under a convention or, failing that, under the other.
func (r readings) under(convention int) float64 {
	if r.ok[convention] {
		return r.value[convention]
	}
	return r.value[1-convention]
}

// readNumber reads 1234.5, 1.234,5, 1 234, −3e2, 1D-3, $5, 5 €, 12% (as 12) and (5) or 5- (as −5).
func readNumber(cell string) (r readings) {
	if len(cell) > 400 {
		return r
	}
	if isSimple(cell) {
		v, err := strconv.ParseFloat(cell, 64)
		r.value[decimalPoint], r.ok[decimalPoint] = v, err == nil
		if !strings.Contains(cell, ".") {
			r.value[decimalComma], r.ok[decimalComma] = v, err == nil
		}
		return r
	}
	if strings.IndexByte(cell, 0xef) >= 0 { // the first byte of the full-width forms, such as １２
		cell = width.Narrow.String(cell)
	}
	if !strings.ContainsFunc(cell, unicode.IsDigit) || strings.ContainsAny(cell, "/:") {
		return r
	}
	digits, sign := undress(cell)
	for convention, mark := range []byte{'.', ','} {
		if plain, ok := plainNumber(digits, mark); ok {
			v, err := strconv.ParseFloat(plain, 64)
			r.value[convention], r.ok[convention] = sign*v, err == nil
		}
	}
	return r
}

// isSimple spots the usual cell, such as -12.5, whose point cannot stand for thousands.
func isSimple(cell string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(cell, "-"), ".")
	return whole != "" && len(fraction) != 3 && allDigits(whole) && allDigits(fraction)
}

var currencyWords = []string{"USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "SEK", "US$", "R$", "kr", "zł", "Kč"}

// undress takes the sign and any percent or currency sign off a number.
func undress(cell string) (digits string, sign float64) {
	sign = 1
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
	return trimUnit(strings.TrimPrefix(cell, "+")), sign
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
		if exponent == "" || !signed && (text[i] == 'd' || text[i] == 'D') || !allDigits(exponent[1:]) {
			return "", false
		}
		exponent = "e" + exponent
	}
	whole, fraction, _ := strings.Cut(mantissa, string(mark))
	if !allDigits(fraction) || whole == "" && fraction == "" {
		return "", false
	}
	if !allDigits(whole) {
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
	return digits, allDigits(digits)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}

// isMissingClass leaves out "-" and "none", which are names of classes in real files.
func isMissingClass(cell string) bool {
	if len(cell) > 12 {
		return strings.Trim(cell, "*") == ""
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "n.a.", "<na>", "nan", "null", `\n`, "?", ".", "#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?":
		return true
	}
	return len(cell) > 1 && strings.Trim(cell, "*") == ""
}

// isMissing says whether a cell stands for an absent number.
func isMissing(cell string) bool {
	return isMissingClass(cell) || strings.Trim(cell, "-–—.*?") == "" ||
		strings.EqualFold(cell, "none") || strings.EqualFold(cell, "missing")
}

// cellKind is what a cell looks like before its column is known.
type cellKind uint8

const (
	missingCell cellKind = iota
	valueCell            // a number or a date
	wordCell
)

func kindOf(cell string) cellKind {
	switch {
	case readNumber(cell).valid():
		return valueCell
	case isMissing(cell):
		return missingCell
	case readDate(cell).valid():
		return valueCell
	}
	return wordCell
}
