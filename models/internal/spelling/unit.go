package spelling

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	quantityPattern = regexp.MustCompile(`^([-+−]?[\d.,]*\d(?:[eE][-+]?\d+)?%?)[\s\pZ]?((?:sq\.? |fl\.? |deg |° ` +
		`)?[\pL°℃℉‰′″"'](?:[\pL°/·²³⁻¹.]|\^-?\d)*(?:[23](?:/\pL+)?)?)$`)
	scorePattern    = regexp.MustCompile(`^(\d+(?:[.,]\d+)?)(?: ?/ ?| (?:out )?of )(\d+)(?:\.0+)?$`)
	abridgedPattern = regexp.MustCompile(`^(.*\d)[\s\pZ]?([kKmMB]|[bm]n|(?i:thousand|million|billion))$`)
	ordinalEndings  = []string{"st", "nd", "rd", "th"}
)

// OutOf starts the unit of a score.
const OutOf = "out of "

// Abridged splits "1.2K" or "$3 million" into a number and its scale. The scale is empty for any other cell.
func Abridged(cell string) (number, scale string) {
	if len(cell) > 40 || !hasDigit(cell) {
		return cell, ""
	}
	if m := abridgedPattern.FindStringSubmatch(cell); m != nil && IsNumber(m[1]) {
		return m[1], m[2]
	}
	return cell, ""
}

// Scaled reads what Abridged has split. It moves the decimal point, since 1.1 × 1000 is not quite 1100.
func Scaled(number, scale string) Candidates {
	r, exponent := Number(number), map[byte]string{'k': "e3", 't': "e3", 'm': "e6",
		'b': "e9"}[strings.ToLower(scale)[0]]
	for i, v := range r.Value {
		scaled, err := strconv.ParseFloat(strconv.FormatFloat(v, 'f', -1, 64)+exponent, 64)
		r.Value[i], r.OK[i] = scaled, r.OK[i] && err == nil
	}
	return r
}

// Quantity splits "170 cm", "9.8m/s²" or "8 / 10" into a number and its unit. The unit is empty for any other cell.
func Quantity(cell string) (number, unit string) {
	whole, _ := plainDigits(cell)
	if whole > 0 || len(cell) < 2 || len(cell) > 40 || unicode.IsLetter(rune(cell[0])) && cell[0] < 0x80 {
		return cell, ""
	}
	if m := scorePattern.FindStringSubmatch(cell); m != nil {
		return m[1], OutOf + m[2]
	}
	m := quantityPattern.FindStringSubmatch(cell)
	isOrdinal := func(ending string) bool { return strings.EqualFold(cell, m[1]+ending) }
	if m == nil || !IsNumber(m[1]) || slices.ContainsFunc(ordinalEndings, isOrdinal) {
		return cell, ""
	}
	return m[1], m[2]
}

// UnitKey is the same for kg and Kg, or for day and days, but not for mW and MW.
func UnitKey(unit string) string {
	unit = strings.TrimSuffix(unit, ".")
	key := strings.ToLower(unit)
	if len(unit) <= 3 && strings.HasPrefix(unit, "M") {
		return "M" + key[1:]
	}
	if len(key) > 2 && !strings.Contains(key, "/") {
		return strings.TrimSuffix(key, "s")
	}
	return key
}

// Currency is the sign or code of money that a number carries, if any.
func Currency(cell string) string {
	if cell == "" || isDigit(cell[0]) && isDigit(cell[len(cell)-1]) {
		return ""
	}
	for _, word := range currencyWords {
		if strings.Contains(cell, word) {
			return word
		}
	}
	for _, r := range cell {
		if unicode.Is(unicode.Sc, r) {
			return string(r)
		}
	}
	return ""
}
