package report

import (
	"math"
	"testing"
)

func TestATableKeepsTextAsTextInEachFormat(t *testing.T) {
	table := Table{Head: []string{"term", "estimate"}, Rows: [][]any{
		{"=a|b_c", -1.0 / 3}, {"λ & 5%, x²", math.NaN()},
	}}
	for got, want := range map[string]string{
		table.CSV():      "term,estimate\n'=a|b_c,-0.3333333333333333\n\"λ & 5%, x²\",\n",
		table.Markdown(): "| term | estimate |\n| :-- | --: |\n| =a\\|b\\_c | −0.3333 |\n| λ \\& 5%, x² |  |\n",
		table.LaTeX(): `\begin{tabular}{lr}
\hline
term & estimate \\
\hline
=a$|$b\_c & $-0.3333$ \\
$\lambda$ \& 5\%, x$^2$ &  \\
\hline
\end{tabular}
`,
	} {
		if got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
