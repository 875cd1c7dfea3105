package spelling

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	quantityPattern = regexp.MustCompile(`^([-+−]?[\d.,]*\d(?:[eE][-+]?\d+)?)[\s\pZ]?((?:sq\.? |fl\.? |deg |° ` +
		`)?[\pL°℃℉‰′″"'](?:[\pL°/·²³⁻¹.]|\^-?\d)*(?:[23](?:/\pL+)?)?)$`)
	ordinalEndings = []string{"st", "nd", "rd", "th"}
)

// Quantity splits "170 cm" or "9.8m/s²" into a number and its unit. The unit is empty for any other cell.
func Quantity(cell string) (number, unit string) {
	if len(cell) < 2 || len(cell) > 40 || unicode.IsLetter(rune(cell[0])) && cell[0] < 0x80 {
		return cell, ""
	}
	m := quantityPattern.FindStringSubmatch(cell)
	if m == nil || !Number(m[1]).Valid() {
		return cell, ""
	}
	for _, ending := range ordinalEndings {
		if strings.EqualFold(cell, m[1]+ending) {
			return cell, ""
		}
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
