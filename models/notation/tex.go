package notation

import (
	"math"
	"strings"

	"marginalia/models/lists"
)

// shownEntries is the most rows or columns of a matrix that are written out.
const shownEntries = 4

// usualDigits is enough unless terms cancel, as they do far from the origin.
const usualDigits = 4

// TeX writes a number in TeX.
func TeX(v float64) string { return TeXTo(v, usualDigits) }

// TeXFactor brackets a negative number, so that it can follow an operator.
func TeXFactor(v float64) string { return texFactorTo(v, usualDigits) }

// TeXTo is TeX to so many digits.
func TeXTo(v float64, digits int) string {
	text := strings.ReplaceAll(Number(v, digits), "−", "-")
	if mantissa, exponent, found := strings.Cut(text, "e"); found {
		return mantissa + `{\cdot}10^{` + exponent + `}`
	}
	return strings.Replace(text, "–", `\infty`, 1)
}

func texFactorTo(v float64, digits int) string {
	if v < 0 {
		return "(" + TeXTo(v, digits) + ")"
	}
	return TeXTo(v, digits)
}

// elided returns the indices to write of n, with −1 for the dots.
func elided(n int) []int {
	if n > shownEntries {
		return []int{0, 1, -1, n - 1}
	}
	return []int{0, 1, 2, 3}[:n]
}

// TeXMatrix writes a matrix, with dots for the middle of a large one.
func TeXMatrix(rows, columns int, entry func(i, j int) float64) string {
	if rows == 1 && columns == 1 {
		return TeXFactor(entry(0, 0))
	}
	var lines []string
	for _, i := range elided(rows) {
		var line []string
		for _, j := range elided(columns) {
			switch {
			case i < 0 && j < 0:
				line = append(line, `\ddots`)
			case i < 0:
				line = append(line, `\vdots`)
			case j < 0:
				line = append(line, `\cdots`)
			default:
				line = append(line, TeX(entry(i, j)))
			}
		}
		lines = append(lines, strings.Join(line, " & "))
	}
	return `\begin{bmatrix}` + strings.Join(lines, ` \\ `) + `\end{bmatrix}`
}

// TeXTable is TeXMatrix of rows.
func TeXTable(rows [][]float64) string {
	return TeXMatrix(len(rows), len(rows[0]), func(i, j int) float64 { return rows[i][j] })
}

// TeXColumn is TeXMatrix of one column.
func TeXColumn(values []float64) string {
	return TeXMatrix(len(values), 1, func(i, _ int) float64 { return values[i] })
}

// TeXSum writes Σ aᵢbᵢ + offset = total term by term. If no term is elided, it adds as many digits as cancel.
func TeXSum(a, b []float64, offset, total float64) string {
	largest := math.Abs(offset)
	for i := range a {
		largest = max(largest, math.Abs(a[i]*b[i]))
	}
	digits := usualDigits
	whole := len(a) <= shownEntries && total != 0
	for whole && digits < 15 && largest > 3*math.Abs(total)*math.Pow10(digits-usualDigits) {
		digits++
	}
	var terms []string
	for _, i := range elided(len(a)) {
		if i < 0 {
			terms = append(terms, `\cdots`)
		} else {
			terms = append(terms, texFactorTo(a[i], digits)+` \cdot `+texFactorTo(b[i], digits))
		}
	}
	return strings.Join(append(terms, texFactorTo(offset, digits)), " + ") + " = " + TeX(total)
}

// TeXTuple writes (a, b, …), with dots for the middle of a long one.
func TeXTuple(values ...float64) string {
	const longest, leading = 10, 4
	texts := lists.Map(values, TeX)
	if len(texts) > longest {
		texts = append(texts[:leading], `\ldots`, texts[len(texts)-1])
	}
	return "(" + strings.Join(texts, `,\ `) + ")"
}
