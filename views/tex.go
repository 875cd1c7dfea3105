package views

import (
	"strings"

	"marginalia/models/notebook"
)

// shownEntries is the most rows or columns of a matrix that are written out.
const shownEntries = 4

func texNumber(v float64) string {
	text := strings.ReplaceAll(notebook.Number(v, 4), "−", "-")
	if mantissa, exponent, found := strings.Cut(text, "e"); found {
		return mantissa + `{\cdot}10^{` + exponent + `}`
	}
	return strings.Replace(text, "–", `\infty`, 1)
}

// texFactor brackets a negative number, so that it can follow an operator.
func texFactor(v float64) string {
	if v < 0 {
		return "(" + texNumber(v) + ")"
	}
	return texNumber(v)
}

// elided returns the indices to write of n, with −1 for the dots.
func elided(n int) []int {
	if n > shownEntries {
		return []int{0, 1, -1, n - 1}
	}
	return []int{0, 1, 2, 3}[:n]
}

func texMatrix(rows, columns int, entry func(i, j int) float64) string {
	if rows == 1 && columns == 1 {
		return texFactor(entry(0, 0))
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
				line = append(line, texNumber(entry(i, j)))
			}
		}
		lines = append(lines, strings.Join(line, " & "))
	}
	return `\begin{bmatrix}` + strings.Join(lines, ` \\ `) + `\end{bmatrix}`
}

func texTable(rows [][]float64) string {
	return texMatrix(len(rows), len(rows[0]), func(i, j int) float64 { return rows[i][j] })
}

func texColumn(values []float64) string {
	return texMatrix(len(values), 1, func(i, _ int) float64 { return values[i] })
}

// texProducts writes Σ aᵢbᵢ term by term.
func texProducts(a, b []float64) string {
	var terms []string
	for _, i := range elided(len(a)) {
		if i < 0 {
			terms = append(terms, `\cdots`)
		} else {
			terms = append(terms, texFactor(a[i])+` \cdot `+texFactor(b[i]))
		}
	}
	return strings.Join(terms, " + ")
}

func texTuple(values ...float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = texNumber(v)
	}
	return "(" + strings.Join(texts, `,\ `) + ")"
}
