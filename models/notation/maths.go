package notation

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Run is a stretch of a label that is set in one way.
type Run struct {
	Text   string
	Italic bool
	// Level is 1 above the line, and −1 below it.
	Level int
}

var (
	// A formula stands apart from other letters and digits, so that "US$/AU$" and "$5 to $10" stay as they are.
	dollars    = regexp.MustCompile(`(?:^|[^\pL\pN\\$])(\$([^$\s)](?:[^$]*[^$\s])?)\$)`)
	twoLetters = regexp.MustCompile(`\pL\pL`)
	command    = regexp.MustCompile(`^\\([a-zA-Z]+|.)`)
)

var signs = pairsOf(`alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ
	mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ
	Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω ell ℓ cdot · times × pm ± le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ~ in ∈
	to → infty ∞ sum Σ partial ∂ nabla ∇ top T circ ° dots … ldots … langle ⟨ rangle ⟩ | ‖ lVert ‖ rVert ‖ % % $ $ _ _
	{ { } } log log ln ln exp exp sin sin cos cos min min max max`)

var accents = pairsOf("hat \u0302 bar \u0304 tilde \u0303 dot \u0307")

func pairsOf(text string) map[string]string {
	words, pairs := strings.Fields(text), map[string]string{}
	for i := 0; i < len(words); i += 2 {
		pairs[words[i]] = words[i+1]
	}
	return pairs
}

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
		reader := &texReader{rest: tex}
		for reader.rest != "" {
			reader.atom(0, false)
		}
		if !reader.failed && reader.runs != nil {
			found = append(found, labelFormula{at[2], at[3], reader.runs})
		}
	}
	return found
}

// texReader turns a little of TeX into runs.
type texReader struct {
	rest   string
	runs   []Run
	failed bool
}

func (t *texReader) fail() { t.rest, t.failed = "", true }

// atom reads one character, command or group. In words, letters are upright and spaces count.
func (t *texReader) atom(level int, words bool) {
	r, size := utf8.DecodeRuneInString(t.rest)
	if name := command.FindStringSubmatch(t.rest); name != nil {
		t.rest = strings.TrimLeft(t.rest[len(name[0]):], " ")
		t.command(name[1], level, words)
		return
	}
	switch t.rest = t.rest[size:]; {
	case size == 0 || r == '}':
		t.fail()
	case r == '{':
		for t.rest != "" && t.rest[0] != '}' {
			t.atom(level, words)
		}
		if t.rest == "" {
			t.fail()
		}
		t.rest = strings.TrimPrefix(t.rest, "}")
	case words:
		t.add(Run{Text: string(r), Level: level})
	case r == '^':
		t.atom(1, false)
	case r == '_':
		t.atom(-1, false)
	case r != ' ':
		t.symbol(strings.Replace(string(r), "-", "−", 1), level, unicode.IsLower(r) || unicode.IsUpper(r))
	}
}

func (t *texReader) command(name string, level int, words bool) {
	switch {
	case signs[name] != "":
		t.symbol(signs[name], level, signs[name] >= "α" && signs[name] <= "ω")
	case accents[name] != "":
		if t.atom(level, words); len(t.runs) > 0 {
			t.runs[len(t.runs)-1].Text += accents[name]
		}
	case name == "text" || name == "mathrm" || name == "operatorname":
		t.atom(level, true)
	case name == "mathbf" || name == "boldsymbol" || name == "left" || name == "right":
		t.atom(level, words)
	case name == "sqrt":
		t.add(Run{Text: "√", Level: level})
		t.operand(level)
	case name == "frac" || name == "tfrac":
		t.operand(level)
		t.add(Run{Text: "/", Level: level})
		t.operand(level)
	case strings.Contains(" ,;:", name):
		t.add(Run{Text: "\u00a0", Level: level})
	default:
		t.fail()
	}
}

// operand reads what a root or a fraction acts on, and brackets it if it has a sign between its parts.
func (t *texReader) operand(level int) {
	inner := &texReader{rest: t.rest}
	inner.atom(level, false)
	compound := false
	for _, run := range inner.runs {
		compound = compound || run.Level == level && strings.ContainsAny(run.Text, "+−·×/")
	}
	if compound {
		inner.runs = append(append([]Run{{Text: "(", Level: level}}, inner.runs...), Run{Text: ")", Level: level})
	}
	for _, run := range inner.runs {
		t.add(run)
	}
	t.rest, t.failed = inner.rest, t.failed || inner.failed
}

// symbol spaces a relation, and a plus or minus that stands between two things.
func (t *texReader) symbol(text string, level int, italic bool) {
	between := false
	if n := len(t.runs); n > 0 {
		last, _ := utf8.DecodeLastRuneInString(t.runs[n-1].Text)
		between = !strings.ContainsRune("\u00a0([,", last)
	}
	if level == 0 && between && strings.Contains("=<>≤≥≠≈∈→+−×±", text) {
		text = "\u00a0" + text + "\u00a0"
	} else if level == 0 && text == "," {
		text += "\u00a0"
	}
	t.add(Run{Text: text, Italic: italic, Level: level})
}

func (t *texReader) add(run Run) {
	if n := len(t.runs); n > 0 && t.runs[n-1].Italic == run.Italic && t.runs[n-1].Level == run.Level {
		t.runs[n-1].Text += run.Text
	} else {
		t.runs = append(t.runs, run)
	}
}
