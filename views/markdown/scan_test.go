package markdown

import (
	"encoding/json"
	"html"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func formulasIn(t *testing.T, source string) (formulas []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(`data-tex="([^"]*)"`).FindAllStringSubmatch(rendered(t, source), -1) {
		formulas = append(formulas, strings.TrimSpace(html.UnescapeString(match[1])))
	}
	return formulas
}

func TestMathsAsPeoplePasteIt(t *testing.T) {
	file, err := os.ReadFile("testdata/markdown.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name, Text string
		Formulas   int
	}
	if err := json.Unmarshal(file, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if got := formulasIn(t, c.Text); len(got) != c.Formulas {
			t.Errorf("%s: found %q, want %d", c.Name, got, c.Formulas)
		}
	}
}

func TestWhereAFormulaBeginsAndEnds(t *testing.T) {
	const aligned = "\\begin{align*}\na &= b \\\\[2pt]\n\n- c\n\\end{align*}"
	for source, want := range map[string][]string{
		"| a | b |\n|-|-|\n| $\\|w\\|$ | $P(y | x)$ |":        {`\|w\|`, "P(y | x)"},
		"So $$L = a\n- b$$ at the end.":                       {"L = a\n- b"},
		"> $$\n> a\n> - b\n> $$":                              {"a\n - b"},
		"- one\n  \\[\n  a^2\n  \\]\n- two \\(wx\\)":          {"a^2", "wx"},
		"Then\n" + aligned:                                    {aligned},
		"$$" + aligned + "$$":                                 {aligned},
		`$ x $, $ \alpha$ and $ 2x + 1 $`:                     {"x", `\alpha`, "2x + 1"},
		`$5 buys $x$, and $a\$b$`:                             {"x", `a\$b`},
		"```\n$$\n```\n$a$\n~~~\n$$\n~~~":                     {"a"},
		"`$` and $b$ and `\\(c\\)`":                           {"b"},
		"| cost ($) | price ($) |\n|-|-|\n| $ | $ |":          nil,
		"$ 5 or $ 10, then 5 $ a day or 6 $ a week":           nil,
		`\newcommand{\n}[1]{\{#1_{2}\}} $\n x$`:               {`\newcommand{\n}[1]{\{#1_{2}\}}`, `\n x`},
		`\def\w#1{w} \DeclareMathOperator*{\E}{E}`:            {`\def\w#1{w}`, `\DeclareMathOperator*{\E}{E}`},
		"use \\newcommand, as in `\\def\\a{b}`, or \\def\\a{": nil,
		"$5 + $ 10": nil,
		`as in \[1\] and \[see below\], or \\(x\\)`: nil,
		"costs $$ here\n\nand $$ there":             nil,
	} {
		if got := formulasIn(t, source); !slices.Equal(got, want) {
			t.Errorf("%q holds %q, want %q", source, got, want)
		}
	}
}

func TestNoMixOfDelimitersLetsMarkupThrough(t *testing.T) {
	pieces := []string{"$", "$$", `\(`, `\)`, `\[`, `\]`, `\begin{a}`, `\end{a}`, `\`, "`", "```", "\n", "\n\n", "|", "|-|\n",
		"> ", "- ", "\t", " ", "x", "=", "é", "<b>", "[a](", ")"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var source strings.Builder
		for range 16 {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		if got := rendered(t, source.String()); strings.Contains(got, "<b>") {
			t.Fatalf("%q gives %q", source.String(), got)
		}
	}
}
