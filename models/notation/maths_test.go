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
