package spelling

import (
	"regexp"
	"strconv"
	"strings"
)

const inchesAFoot = 12

var feetPattern = regexp.MustCompile(`(?i)^(\d{1,3}) ?(?:['’′]|ft\.?|feet|foot)` +
	`(?:[ -]?(\d\d?(?:[.,]\d+)?) ?(?:["”″]|''|’’|in\.?|inch|inches)?)?$`)

// Length is a cell in feet, with or without inches.
type Length struct {
	Inches float64 // in all
	// Parted says that inches follow the feet. Overfull says that they are 12 or more, as in the pace 5'30".
	Parted, Overfull bool
}

// FeetAndInches reads 5'6", 5′ 6.5″, 5'6, 5 ft 6 in or 6'.
func FeetAndInches(cell string) (length Length, ok bool) {
	if len(cell) < 2 || len(cell) > 40 || !isDigit(cell[0]) || !strings.ContainsAny(cell, "'’′fF") {
		return Length{}, false
	}
	m := feetPattern.FindStringSubmatch(cell)
	if m == nil {
		return Length{}, false
	}
	whole, fraction, _ := strings.Cut(strings.Replace("0"+m[2], ",", ".", 1), ".")
	inches, _ := strconv.ParseFloat(strconv.Itoa(inchesAFoot*Integer(m[1])+Integer(whole))+"."+fraction,
		64) // only digits
	return Length{inches, m[2] != "", Integer(whole) >= inchesAFoot}, true
}
