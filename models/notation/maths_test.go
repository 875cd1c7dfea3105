package notation_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"marginalia/models/notation"
)

func TestLabelsTakeSimpleMaths(t *testing.T) {
	for label, want := range map[string]string{
		`$x_i$`: "xᵢ", `$x_{12}$ and $y$`: "x₁₂ and y", `$\|w\|^2$`: "‖w‖²", `$\xi_i > 1$`: "ξᵢ > 1",
		`$f = -1$`: "f = −1", `$\hat y$`: "y\u0302", `area ($m^2$)`: "area (m²)", `$x_\text{pred}$`: "x_pred",
		`$\frac{a+b}{2}$`: "(a + b)/2", `$x^{-1}$`: "x⁻¹",
	} {
		if got := strings.ReplaceAll(notation.Flat(label), "\u00a0", " "); got != want {
			t.Errorf("%s reads %q, want %q", label, got, want)
		}
	}
}

func TestOtherDollarsStayAsTyped(t *testing.T) {
	for _, label := range []string{
		"$5 to $10", "$5-$10", "US$/AU$", "cost ($) or price ($)", "df$x_1 against df$y", "$$", "$/kg, $/lb", `$\nothing$`,
		`$x_{i$`, "$x^$", "$ per $",
	} {
		if got := notation.Flat(label); got != label {
			t.Errorf("%s reads %q", label, got)
		}
	}
}

func TestAFormulaIsOneWord(t *testing.T) {
	if got, want := notation.Words(`here $a + b$ is`), []string{"here", "$a + b$", "is"}; !slices.Equal(got, want) {
		t.Errorf("the words are %q", got)
	}
}

func TestAnyLabelCanBeRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Split(`$|$|\|{|}|^|_|x| |\hat|\frac|\text|\sqrt|é|-`, "|")
	for range 5000 {
		label := "$"
		for range random.IntN(10) {
			label += parts[random.IntN(len(parts))]
		}
		if label += "$"; !notation.HasMaths(label) && !slices.Equal(notation.Runs(label), []notation.Run{{Text: label}}) {
			t.Fatalf("%s has no maths, but has the runs %v", label, notation.Runs(label))
		}
	}
}

func TestAFormulaIsSetOnOneLine(t *testing.T) {
	defined := notation.Macros{}
	for _, c := range [][2]string{
		{`\frac{1}{2}\|w\|^2 + C\sum_i \xi_i`, "1/2 ‖w‖[2] + CΣ[i] ξ[i]"}, {`y = -x`, "y = −x"},
		{`\frac{a+b}{2n}`, "(a + b)/(2n)"}, {`\begin{bmatrix}1 & 2 \\ 3 & 4\end{bmatrix}`, "[1, 2; 3, 4]"},
		{`\newcommand{\norm}[1]{\|#1\|}`, ""}, {`\norm{\hat y} \text{ is so}`, "‖y\u0302‖ is so"},
		{`\def\a{\a\a}\a`, ""}, {`\def\b#1{\b{#1#1}}\b x`, ""}, {`}{\frac`, "/"}, {`x^`, "x"}, {`1{,}000`, "1,000"},
	} {
		var got string
		runs, _ := notation.Formula(c[0], defined)
		for _, run := range runs {
			if run.Level != 0 {
				run.Text = "[" + run.Text + "]"
			}
			got += run.Text
		}
		if got = strings.Join(strings.Fields(got), " "); got != c[1] {
			t.Errorf("%s is set as %q, not %q", c[0], got, c[1])
		}
	}
}
