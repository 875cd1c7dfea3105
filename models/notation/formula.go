package notation

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Macros holds the commands that a notebook has defined so far.
type Macros map[string]macro

type macro struct {
	arguments int
	body      []string
}

var texToken = regexp.MustCompile(`(?s)\\[a-zA-Z]+|\\.|#\d|.`)

type texReader struct {
	macros Macros
	tokens []string
	runs   []Run
	style  Run
	// inText keeps spaces, and environments lists those that are open.
	inText       bool
	environments []string
	// work counts down, so that a macro cannot call itself for ever.
	work int
	// operator says that the last thing written is one that takes limits, as a sum does.
	operator, failed bool
}

// Formula sets TeX on one line, with real superscripts and subscripts: a fraction becomes a/b, and a matrix
// [a, b; c, d]. It adds to the macros what the formula defines. whole is false if the formula is broken, or has a
// command that is not known here, which then keeps its name.
func Formula(tex string, defined Macros) (runs []Run, whole bool) {
	const mostTokens = 20000
	r := texReader{macros: defined, work: mostTokens}
	r.read(texToken.FindAllString(tex, -1))
	return r.runs, !r.failed && r.work > 0
}

func (r *texReader) read(tokens []string) {
	after := r.tokens
	for r.tokens = tokens; len(r.tokens) > 0 && r.work > 0; r.work-- {
		r.next()
	}
	r.tokens = after
}

// argument takes one token, or those in braces.
func (r *texReader) argument() []string {
	for len(r.tokens) > 0 && strings.TrimSpace(r.tokens[0]) == "" {
		r.tokens = r.tokens[1:]
	}
	depth := 0
	for i, token := range r.tokens {
		if depth += map[string]int{"{": 1, "}": -1}[token]; depth <= 0 {
			taken := r.tokens[min(i, 1):max(i, 1)]
			r.tokens, r.work = r.tokens[i+1:], r.work-i/8
			return taken
		}
	}
	rest := r.tokens[min(1, len(r.tokens)):]
	r.tokens, r.failed = nil, true
	return rest
}

// option takes what stands in square brackets, if any come next.
func (r *texReader) option() string {
	end := slices.Index(r.tokens, "]")
	if end < 0 || r.tokens[0] != "[" {
		return ""
	}
	text := strings.Join(r.tokens[1:end], "")
	r.tokens = r.tokens[end+1:]
	return text
}

func (r *texReader) last() rune {
	if len(r.runs) == 0 {
		return ' '
	}
	last, _ := utf8.DecodeLastRuneInString(r.runs[len(r.runs)-1].Text)
	return last
}

func (r *texReader) write(text string) {
	if unicode.IsSpace(r.last()) || r.style.Level != 0 && !r.inText {
		text = strings.TrimLeft(text, " \u00a0")
	}
	run := r.style.WithText(text)
	letter, size := utf8.DecodeRuneInString(text)
	isLatin := letter < utf8.RuneSelf && unicode.IsLetter(letter)
	run.Italic, r.operator = !r.inText && !run.Bold && size == len(text) && (isLatin || unicode.IsLower(letter)), false
	if text != "" {
		r.runs = Joined(r.runs, run)
	}
}

func (r *texReader) styled(change func()) {
	style, inText := r.style, r.inText
	// A command needs no braces around it and its own arguments, as in x_\text{new}.
	if change(); len(r.tokens) > 0 && strings.HasPrefix(r.tokens[0], `\`) && r.macros[r.tokens[0]].body == nil {
		r.next()
	} else {
		r.read(r.argument())
	}
	r.style, r.inText = style, inText
}

var needsBrackets = regexp.MustCompile(`[-+/]|\\(?:sum|cdot|times)\b|^[\d.]+ *[^\d.]`)

// term sets one side of a fraction.
func (r *texReader) term() {
	tokens := r.argument()
	if needsBrackets.MatchString(strings.Join(tokens, "")) {
		tokens = slices.Concat([]string{"("}, tokens, []string{")"})
	}
	r.read(tokens)
}

func (r *texReader) next() {
	if r.tokens[0] == "{" {
		r.styled(func() {})
		return
	}
	token := r.tokens[0]
	r.tokens = r.tokens[1:]
	name, isCommand := strings.CutPrefix(token, `\`)
	switch m, defined := r.macros[token]; {
	case defined:
		r.expand(m)
	case isCommand:
		r.command(name)
	case r.inText:
		r.write(strings.ReplaceAll(strings.ReplaceAll(token, "\n", " "), "$", ""))
	case token == "^" || token == "_":
		r.script(token)
	case token == "&":
		if r.inMatrix() {
			r.write(", ")
		}
	case token == "}":
		r.failed = true
	case strings.TrimSpace(token) != "":
		r.sign(cmp.Or(map[string]string{"-": "−", "'": "′", "~": "\u00a0"}[token], token))
	}
}

// script falls back on the typed sign within another script.
func (r *texReader) script(sign string) {
	if r.style.Level != 0 {
		r.write(map[string]string{"^": "^"}[sign])
		r.styled(func() {})
		return
	}
	afterOperator := r.operator
	r.styled(func() { r.style.Level = map[string]int{"^": 1, "_": -1}[sign] })
	if r.operator = afterOperator; afterOperator && len(r.tokens) > 0 && r.tokens[0] != "^" && r.tokens[0] != "(" {
		r.write("\u00a0")
	}
}

// sign gives relations and binary operators their space. A line breaks only after one.
func (r *texReader) sign(text string) {
	const relations, operators, openers = "=<>≤≥≠≈∼≡∝∈∉⊂⊆→←⇒⇔↦≪≫⊥", "+−·×±∓⊙∘∪∩", "([{⟨,"
	unary := unicode.IsSpace(r.last()) || strings.ContainsRune(openers, r.last())
	switch {
	case r.style.Level != 0:
	case strings.Contains(relations, text), strings.Contains(operators, text) && !unary:
		text = "\u00a0" + text + " "
	case text == "," && (len(r.tokens) > 0 || !unicode.IsDigit(r.last())):
		text += "\u00a0"
	}
	r.write(text)
}

func (r *texReader) expand(m macro) {
	arguments := map[string][]string{}
	for i := range m.arguments {
		arguments["#"+strconv.Itoa(i+1)] = r.argument()
	}
	var body []string
	for _, token := range m.body {
		argument, given := arguments[token]
		if !given {
			argument = []string{token}
		}
		if r.work -= len(argument); r.work > 0 {
			body = append(body, argument...)
		}
	}
	r.tokens, r.work = append(body, r.tokens...), r.work-len(r.tokens)/64
}

func (r *texReader) define(command string) {
	if len(r.tokens) > 0 && r.tokens[0] == "*" {
		r.tokens = r.tokens[1:]
	}
	name := strings.Join(r.argument(), "")
	count, _ := strconv.Atoi(r.option())
	for r.option(); len(r.tokens) > 0 && strings.HasPrefix(r.tokens[0], "#"); count++ {
		r.tokens = r.tokens[1:]
	}
	body := r.argument()
	if command == "DeclareMathOperator" {
		body = slices.Concat([]string{`\text`, "{"}, body, []string{"}", `\,`})
	}
	r.macros[name] = macro{min(count, 9), body}
}

func (r *texReader) inMatrix() bool {
	return len(r.environments) > 0 && matrixBrackets[r.environments[len(r.environments)-1]] != [2]string{}
}

func (r *texReader) command(name string) {
	switch name {
	case "newcommand", "renewcommand", "providecommand", "def", "gdef", "DeclareMathOperator":
		r.define(name)
	case "text", "textrm", "textit", "mbox", "mathrm", "operatorname":
		r.styled(func() { r.inText = true })
	case "mathbf", "boldsymbol", "bm", "textbf":
		r.styled(func() { r.style.Bold, r.inText = true, name == "textbf" })
	case "mathbb":
		letter := strings.Join(r.argument(), "")
		r.write(cmp.Or(doubleStruck[letter], letter))
	case "frac", "tfrac", "dfrac":
		r.term()
		r.write("/")
		r.term()
		if len(r.tokens) > 0 && !slices.Contains([]string{")", "]", ",", "."}, r.tokens[0]) {
			r.write("\u00a0")
		}
	case "sqrt":
		r.write(r.option() + "√")
		r.term()
	case "left", "right":
		if len(r.tokens) > 0 && r.tokens[0] == "." {
			r.tokens = r.tokens[1:]
		}
	case "label", "color", "textcolor", "phantom", "hspace":
		r.argument()
	case "tag":
		r.write("\u2003(" + strings.Join(r.argument(), "") + ")")
	case "begin", "end":
		r.environment(name == "begin", strings.Join(r.argument(), ""))
	case `\`:
		if r.option(); r.inMatrix() {
			r.write("; ")
		} else {
			r.write("\n")
		}
	default:
		r.symbol(name)
	}
}

func (r *texReader) environment(opens bool, name string) {
	if !opens {
		r.write(matrixBrackets[name][1])
		r.environments = r.environments[:max(0, len(r.environments)-1)]
		return
	}
	if r.environments = append(r.environments, name); name == "array" {
		r.argument()
	}
	r.write(matrixBrackets[name][0])
}

func (r *texReader) symbol(name string) {
	switch sign, known := signs[name]; {
	case accents[name] != "":
		r.read(r.argument())
		if last := len(r.runs) - 1; last >= 0 {
			r.runs[last].Text += accents[name]
		}
	case name == "circ" && r.style.Level > 0:
		r.write("°")
	case known:
		r.sign(sign)
		r.operator = strings.ContainsAny(sign, "Σ∏∫")
	case slices.Contains(unseen, name):
	case len(name) == 1 && strings.ContainsAny(name, "%$_{}#& "):
		r.write(name)
	default:
		r.failed = r.failed || !slices.Contains(functions, name)
		if len(r.tokens) > 0 && !slices.Contains([]string{"_", "^", "("}, r.tokens[0]) {
			name += "\u00a0"
		}
		r.write(name)
		r.operator = true
	}
}
