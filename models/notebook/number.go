package notebook

import (
	"math"
	"strconv"
	"strings"
	"time"

	"marginalia/models/notation"
)

// Number writes v for a reader, to the given significant digits and with a true minus sign.
// Whole digits are kept up to a million; beyond, and below 0.0001, it uses an exponent.
func Number(v float64, digits int) string {
	size := math.Abs(v)
	var text string
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return "–"
	case v == 0:
		return "0"
	case size < 1e-4 || size >= math.Pow10(max(6, digits)):
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
		if strings.Contains(mantissa, ".") {
			mantissa = strings.TrimRight(strings.TrimRight(mantissa, "0"), ".")
		}
		power, _ := strconv.Atoi(exponent)
		text = mantissa + "e" + strconv.Itoa(power)
	case size >= math.Pow10(digits):
		text = strconv.FormatFloat(v, 'f', 0, 64)
	default:
		text = strconv.FormatFloat(round(v, digits), 'f', -1, 64)
	}
	return strings.ReplaceAll(text, "-", "−")
}

func round(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return rounded
}

// DigitsWithin returns how many digits tell v from values a thousandth of a range away.
func DigitsWithin(r [2]float64, v float64) int {
	digits := math.Floor(math.Log10(math.Abs(v))) - math.Floor(math.Log10(r[1]-r[0])) + 4
	return int(min(max(digits, 1), 17))
}

// Date writes a decimal year as a day, and also as a time where the range is under a month.
func Date(r [2]float64, v float64) string {
	switch {
	case v < 1 || v >= 9999:
		return Number(v, 6)
	case r[1]-r[0] < 1.0/12:
		return notation.Time(v).Round(time.Second).Format("2 Jan 2006 15:04:05")
	}
	return notation.Time(v).Format("2 Jan 2006")
}

// roundWithin rounds v to about a thousandth of a range, so that made points read well.
func roundWithin(r [2]float64, v float64) float64 {
	return round(v, DigitsWithin(r, v))
}

// logSpaced returns n values from low to high, evenly spaced in their logarithms.
func logSpaced(low, high float64, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = round(low*math.Pow(high/low, float64(i)/float64(n-1)), 3)
	}
	return values
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// spelled is plural for the start of a sentence.
func spelled(n int, noun string) string {
	words := []string{"No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"}
	if n >= len(words) {
		return plural(n, noun)
	}
	return words[n] + plural(n, noun)[1:]
}
