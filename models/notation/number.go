// Package notation writes numbers, dates, settings and equations as text, for figures, pages and the
// command line alike. It is not offered to other programs.
package notation

import (
	"math"
	"strconv"
	"strings"

	"marginalia/models/internal/num"
)

// Missing stands for a number that has no value.
const Missing = "–"

// exactDigits is how many decimal digits a float64 always gives back as they were written.
const exactDigits = 15

// Number writes v for a reader, to the given significant digits and with a true minus sign.
// Whole digits are kept up to a million; beyond, and below 0.0001, it uses an exponent.
func Number(v float64, digits int) string {
	size := math.Abs(v)
	var text string
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return Missing
	case v == 0:
		return "0"
	case size < 1e-4 || size >= math.Pow10(max(6, digits)):
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
		if strings.Contains(mantissa, ".") {
			mantissa = strings.TrimRight(strings.TrimRight(mantissa, "0"), ".")
		}
		power, _ := strconv.Atoi(exponent)
		text = mantissa + "e" + strconv.Itoa(power)
	case size >= math.Pow10(digits-1):
		text = strconv.FormatFloat(v, 'f', 0, 64)
	case digits <= exactDigits:
		text = strconv.FormatFloat(v, 'g', digits, 64)
	default:
		text = strconv.FormatFloat(Round(v, digits), 'f', -1, 64)
	}
	return strings.ReplaceAll(text, "-", "−")
}

// Brief is Number to three digits.
func Brief(v float64) string { return Number(v, 3) }

// InFull writes a number that is already rounded as it should be shown.
func InFull(v float64) string { return Number(v, digitsOf(v)) }

func digitsOf(v float64) int {
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'e', -1, 64), "e")
	return len(strings.Replace(mantissa, ".", "", 1))
}

// Steady keeps trailing zeros, so that a column holds still during a drag.
func Steady(v float64, digits int) string {
	text := Number(v, digits)
	if v == 0 || text == Missing || strings.Contains(text, "e") {
		return text
	}
	missing := digits - len(strings.TrimLeft(strings.Replace(text, ".", "", 1), "−0"))
	if missing > 0 && !strings.Contains(text, ".") {
		text += "."
	}
	return text + strings.Repeat("0", max(missing, 0))
}

// Score writes R² to a fixed number of places, unless it is far below 0.
func Score(r2 float64) string {
	if !(r2 >= -10) {
		return Brief(r2)
	}
	return strings.Replace(strconv.FormatFloat(math.Round(r2*1000)/1000+0, 'f', 3, 64), "-", "−", 1)
}

// Percent writes a share.
func Percent(share float64) string {
	if math.IsNaN(share) {
		return Missing
	}
	return Brief(100*share) + "%"
}

// Signed writes a term that follows another: "+ 2.5" or "− 2.5".
func Signed(v float64, digits int) string { return signOf(v) + Number(math.Abs(v), digits) }

// SignedInFull does the same for InFull.
func SignedInFull(v float64) string { return signOf(v) + InFull(math.Abs(v)) }

func signOf(v float64) string {
	if v < 0 {
		return "−\u00a0"
	}
	return "+\u00a0"
}

// Round rounds to significant digits.
func Round(v float64, digits int) float64 { return num.Round(v, digits) }

// DigitsWithin returns how many digits tell v from values a thousandth of a range away.
func DigitsWithin(r [2]float64, v float64) int {
	digits := math.Floor(math.Log10(math.Abs(v))) - math.Floor(math.Log10(r[1]-r[0])) + 4
	return int(min(max(digits, 1), 17))
}

// RoundWithin rounds v to about a thousandth of a range, so that made points read well.
func RoundWithin(r [2]float64, v float64) float64 { return Round(v, DigitsWithin(r, v)) }

// Plural counts a noun: "1 point", "3 points".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Spelled is Plural for the start of a sentence.
func Spelled(n int, noun string) string {
	words := []string{"No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"}
	if n >= len(words) {
		return Plural(n, noun)
	}
	return words[n] + Plural(n, noun)[1:]
}

// Thousands writes a count with commas: "25,000".
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return Thousands(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}

// Subscript writes an index below the line, as in w₁₂.
func Subscript(n int) string { return shifted(strconv.Itoa(n), -1) }

// Superscript writes a power above the line.
func Superscript(n int) string { return shifted(strconv.Itoa(n), 1) }
