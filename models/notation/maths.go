package notation

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Run is a stretch of text that is set in one way.
type Run struct {
	Text         string
	Italic, Bold bool
	// Level is 1 above the line, and −1 below it.
	Level int
}

// WithText returns a run that is set in the same way.
func (r Run) WithText(text string) Run {
	r.Text = text
	return r
}

// Joined appends runs, and makes one of neighbours that are set in the same way.
func Joined(runs []Run, more ...Run) []Run {
	for _, run := range more {
		if last := len(runs) - 1; last >= 0 && runs[last].WithText(run.Text) == run {
			runs[last].Text += run.Text
		} else {
			runs = append(runs, run)
		}
	}
	return runs
}

var (
	// A formula stands apart from other letters and digits, so that "US$/AU$" and "$5 to $10" stay as they are.
	dollars    = regexp.MustCompile(`(?:^|[^\pL\pN\\$])(\$([^$\s)](?:[^$]*[^$\s])?)\$)`)
	twoLetters = regexp.MustCompile(`\pL\pL`)
)

// Runs reads the simple maths of a label, such as $x_i$ or $\|w\|^2$. A formula that it cannot set stays as typed.
func Runs(label string) (runs []Run) {
	copied := 0
	for _, f := range formulasIn(label) {
		if f.start > copied {
			runs = append(runs, Run{Text: label[copied:f.start]})
		}
		runs, copied = append(runs, f.runs...), f.end
	}
	if copied < len(label) {
		runs = append(runs, Run{Text: label[copied:]})
	}
	return runs
}

// HasMaths reports whether a label has a formula that Runs sets.
func HasMaths(label string) bool { return formulasIn(label) != nil }

// Words splits a label at its spaces, and keeps each formula whole.
func Words(label string) []string {
	const heldSpace = "\x00"
	for _, f := range formulasIn(label) {
		label = label[:f.start] + strings.ReplaceAll(label[f.start:f.end], " ", heldSpace) + label[f.end:]
	}
	words := strings.Fields(label)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, heldSpace, " ")
	}
	return words
}

// Flat writes a label's maths as plain text, for a sentence or a table: xᵢ, or x_b where Unicode has no small letter.
func Flat(label string) string {
	if !HasMaths(label) {
		return label
	}
	var out strings.Builder
	runs := Runs(label)
	for i := 0; i < len(runs); {
		level, text := runs[i].Level, ""
		for ; i < len(runs) && runs[i].Level == level; i++ {
			text += runs[i].Text
		}
		out.WriteString(shifted(text, level))
	}
	return out.String()
}

var (
	lowered = lettersOf("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
	raised  = lettersOf("0123456789+−=()dijknT°*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱʲᵏⁿᵀ°*")
)

func lettersOf(plain, small string) map[rune]rune {
	letters, to := map[rune]rune{}, []rune(small)
	for i, r := range []rune(plain) {
		letters[r] = to[i]
	}
	return letters
}

func shifted(text string, level int) string {
	letters, sign := raised, "^"
	if level == 0 {
		return text
	} else if level < 0 {
		letters, sign = lowered, "_"
	}
	if strings.ContainsFunc(text, func(r rune) bool { return letters[r] == 0 }) {
		return sign + text
	}
	return strings.Map(func(r rune) rune { return letters[r] }, text)
}

var unbroken = strings.NewReplacer(" ", "\u00a0", "\n", "\u00a0")

type labelFormula struct {
	start, end int
	runs       []Run
}

func formulasIn(label string) (found []labelFormula) {
	if strings.Count(label, "$") < 2 {
		return nil
	}
	for _, at := range dollars.FindAllStringSubmatchIndex(label, -1) {
		tex := label[at[4]:at[5]]
		next, _ := utf8.DecodeRuneInString(label[at[3]:])
		if unicode.IsDigit(next) || !strings.ContainsAny(tex, `\^_=`) && twoLetters.MatchString(tex) {
			continue
		}
		if runs, whole := Formula(tex, Macros{}); whole && runs != nil {
			for i, run := range runs {
				runs[i].Text = unbroken.Replace(run.Text)
			}
			found = append(found, labelFormula{at[2], at[3], runs})
		}
	}
	return found
}
