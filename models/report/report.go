// Package report writes small tables of results for a terminal, a spreadsheet or a paper.
package report

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// A Table is a head and rows.
type Table struct {
	// Name ends the name of its file.
	Name string
	Head []string
	// Rows hold strings and float64s, each column one kind. NaN is a gap.
	Rows [][]any
}

// tableDigits is how many a reader gets. A spreadsheet gets them all.
const tableDigits = 4

func (t Table) lines(text func(string) string, number func(float64) string) (lines [][]string) {
	head := lists.Map(t.Head, text)
	lines = append(lines, head)
	for _, row := range t.Rows {
		line := make([]string, len(row))
		for j, value := range row {
			if words, isText := value.(string); isText {
				line[j] = text(words)
			} else if v, _ := value.(float64); !math.IsNaN(v) {
				line[j] = number(v)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// aligned gives each column the mark of texts or of numbers.
func (t Table) aligned(text, number string) []string {
	marks := slices.Repeat([]string{text}, len(t.Head))
	for _, row := range t.Rows {
		for j, value := range row {
			if _, isNumber := value.(float64); isNumber {
				marks[j] = number
			}
		}
	}
	return marks
}

// Text writes the table in columns, with numbers that can be pasted into a program.
func (t Table) Text() string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, line := range t.lines(strings.TrimSpace, func(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) }) {
		_, _ = columns.Write([]byte(strings.Join(line, "\t") + "\n")) // a Builder takes any write
	}
	_ = columns.Flush()
	return out.String()
}

// CSV writes the table with every digit.
func (t Table) CSV() string {
	var out strings.Builder
	exact := func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
	_ = csv.NewWriter(&out).WriteAll(t.lines(spelling.Harmless, exact)) // a Builder takes any write
	return out.String()
}

var markdownText = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`,
	"<", `\<`, "&", `\&`, "$", `\$`, "~", `\~`, "\n", " ", "\r", " ")

// Markdown writes the table as GitHub and Pandoc read it.
func (t Table) Markdown() string {
	var out strings.Builder
	lines := t.lines(markdownText.Replace, func(v float64) string { return notation.Number(v, tableDigits) })
	for _, line := range slices.Insert(lines, 1, t.aligned(":--", "--:")) {
		out.WriteString("| " + strings.Join(line, " | ") + " |\n")
	}
	return out.String()
}

// latexText also spells the signs that the product's own names use, which pdfLaTeX would refuse.
var latexText = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "&", `\&`, "%", `\%`, "$", `\$`,
	"#", `\#`, "_", `\_`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", "$<$", ">", "$>$", "|", "$|$",
	"[", "{[}", "*", "{*}", "\n", " ", "\r", " ", "−", "$-$", "×", `$\times$`,
	"λ", `$\lambda$`, "γ", `$\gamma$`, "δ", `$\delta$`, "ε", `$\varepsilon$`,
	"⁰", "$^0$", "¹", "$^1$", "²", "$^2$", "³", "$^3$", "⁴", "$^4$",
	"⁵", "$^5$", "⁶", "$^6$", "⁷", "$^7$", "⁸", "$^8$", "⁹", "$^9$", "⁻", "$^-$",
	"₀", "$_0$", "₁", "$_1$", "₂", "$_2$", "₃", "$_3$", "₄", "$_4$",
	"₅", "$_5$", "₆", "$_6$", "₇", "$_7$", "₈", "$_8$", "₉", "$_9$")

// LaTeX writes the table as a tabular that needs no package.
func (t Table) LaTeX() string {
	var out strings.Builder
	out.WriteString(`\begin{tabular}{` + strings.Join(t.aligned("l", "r"), "") + "}\n\\hline\n")
	number := func(v float64) string { return "$" + notation.TeXTo(v, tableDigits) + "$" }
	for i, line := range t.lines(latexText.Replace, number) {
		out.WriteString(strings.Join(line, " & ") + " \\\\\n")
		if i == 0 {
			out.WriteString("\\hline\n")
		}
	}
	return out.String() + "\\hline\n\\end{tabular}\n"
}
