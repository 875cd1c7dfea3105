package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"marginalia/models/internal/spelling"
)

// formula turns text into a function of a row, by recursive descent. The libraries that parse expressions call methods
// by name, which makes the linker keep every method of the program: 3 MB of a published site's engine.
type formula struct {
	columns    []Column
	used       []string
	operations int
	// rest holds the tokens still to read, and ends in one without text.
	rest []token
}

type term = func(row int) float64

type token struct {
	text         string
	number, name bool
	from, to     int
}

// tokenPattern matches a number, a name such as log.Te or "Body mass (g)", or a sign.
var tokenPattern = regexp.MustCompile(`((?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)|` +
	`([\pL_$][\pL\pM\pN_$]*(?:\.[\pL\pM\pN_]+)*|"[^"]*"|'[^']*'|` + "`[^`]*`" + `)|\*\*|//|\.\.|[^\s\pZ]`)

var printedSigns = map[string]string{"−": "-", "×": "*", "·": "*", "÷": "/"}

func tokens(text string) (all []token) {
	position := func(offset int) int { return utf8.RuneCountInString(text[:offset]) }
	for _, at := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		t := token{text[at[0]:at[1]], at[2] >= 0, at[4] >= 0, position(at[0]), position(at[1])}
		if plain := printedSigns[t.text]; plain != "" {
			t.text = plain
		}
		all = append(all, t)
	}
	return append(all, token{from: position(len(text)), to: position(len(text))})
}

func (t token) mistake(format string, args ...any) *FormulaError {
	return &FormulaError{From: t.from, To: t.to, Message: fmt.Sprintf(format, args...)}
}

func (t token) misplaced() *FormulaError {
	switch {
	case t.text == "" || !t.name && len(t.text) == 1 && strings.ContainsAny(t.text, "\"'`"):
		return t.mistake("The formula ends too soon. A value, a bracket or a quote is missing.")
	case t.text == "//":
		return t.mistake("A value is missing after the /.")
	case t.number || t.name || operators[t.text] != nil || t.text == "(" || t.text == ")":
		return t.mistake("This cannot stand here. Write 2*x for a product, and put a name with spaces in quotes.")
	}
	return t.mistake("A formula takes numbers, columns, + - * / ^ %% and functions such as log.")
}

// take reads the next token if it is one of these signs.
func (f *formula) take(signs ...string) (token, bool) {
	next := f.rest[0]
	if !slices.Contains(signs, next.text) {
		return next, false
	}
	f.rest = f.rest[1:]
	return next, true
}

func (f *formula) expect(sign string) *FormulaError {
	if next, ok := f.take(sign); !ok {
		return next.misplaced()
	}
	return nil
}

func (f *formula) compile(text string) (term, *FormulaError) {
	if length := utf8.RuneCountInString(text); length > MaxFormulaLength {
		return nil, &FormulaError{From: MaxFormulaLength, To: length,
			Message: fmt.Sprintf("A formula has at most %d characters.", MaxFormulaLength)}
	}
	f.rest = tokens(text)
	whole, mistake := f.sum()
	if mistake != nil {
		return nil, mistake
	}
	return whole, f.expect("")
}

func (f *formula) sum() (term, *FormulaError) { return f.chain(f.product, f.product, "+", "-") }

func (f *formula) product() (term, *FormulaError) { return f.chain(f.signed, f.signed, "*", "/", "%") }

// signed reads -x^2 as -(x^2), and x^y^z as x^(y^z).
func (f *formula) signed() (term, *FormulaError) {
	sign, ok := f.take("+", "-")
	if !ok {
		return f.chain(f.value, f.signed, "^", "**")
	}
	right, mistake := f.signed()
	if mistake != nil {
		return nil, mistake
	}
	return f.apply(sign, operators[sign.text], constant(0), right)
}

// chain reads operands with any of these signs between them, and joins them from the left.
func (f *formula) chain(first, next func() (term, *FormulaError), signs ...string) (term, *FormulaError) {
	left, mistake := first()
	for mistake == nil {
		sign, ok := f.take(signs...)
		if !ok {
			break
		}
		var right term
		if right, mistake = next(); mistake == nil {
			left, mistake = f.apply(sign, operators[sign.text], left, right)
		}
	}
	return left, mistake
}

func (f *formula) value() (term, *FormulaError) {
	t := f.rest[0]
	if !t.number && !t.name && t.text != "(" {
		return nil, t.misplaced()
	}
	f.rest = f.rest[1:]
	switch {
	case t.number:
		v, err := strconv.ParseFloat(t.text, 64)
		if err != nil {
			return nil, t.mistake("This number is too large.")
		}
		return constant(v), nil
	case !t.name:
		inner, mistake := f.sum()
		if mistake != nil {
			return nil, mistake
		}
		return inner, f.expect(")")
	case strings.ContainsAny(t.text[:1], "\"'`"):
		return f.named(t, t.text[1:len(t.text)-1])
	}
	if _, called := f.take("("); called {
		return f.call(t)
	}
	return f.named(t, t.text)
}

func constant(v float64) term { return func(int) float64 { return v } }

// named prefers a column of exactly that name to a constant, and that to a column whose name is only like it.
func (f *formula) named(t token, name string) (term, *FormulaError) {
	var names []string
	for _, c := range f.columns {
		names = append(names, c.Name)
	}
	if v, ok := constants[name]; ok && !slices.Contains(names, name) {
		return constant(v), nil
	}
	j := spelling.MatchName(names, name)
	switch {
	case j < 0:
		return nil, t.mistake("There is no column %.40q to compute from.", name)
	case !f.columns[j].Kind.Numeric():
		return nil, t.mistake("%.40q holds text, not numbers.", names[j])
	}
	f.used = append(f.used, names[j])
	numbers := f.columns[j].Numbers
	return func(row int) float64 { return numbers[row] }, nil
}

// call reads what follows a function's name and its opening bracket.
func (f *formula) call(name token) (term, *FormulaError) {
	one, two := functionsOfOne[strings.ToLower(name.text)], functionsOfTwo[strings.ToLower(name.text)]
	if one == nil && two == nil {
		return nil, name.mistake("There is no function %.40q. The functions are %s.", name.text,
			strings.Join(Functions(), ", "))
	}
	var arguments []term
	for more := f.rest[0].text != ")"; more; _, more = f.take(",") {
		argument, mistake := f.sum()
		if mistake != nil {
			return nil, mistake
		}
		arguments = append(arguments, argument)
	}
	switch mistake := f.expect(")"); {
	case mistake != nil:
		return nil, mistake
	case one != nil && len(arguments) == 1:
		return f.apply(name, func(v, _ float64) float64 { return one(v) }, arguments[0], constant(0))
	case two != nil && len(arguments) == 2:
		return f.apply(name, two, arguments[0], arguments[1])
	case one != nil:
		return nil, name.mistake("%s takes one value.", name.text)
	}
	return nil, name.mistake("%s takes two values.", name.text)
}

func (f *formula) apply(at token, operation func(a, b float64) float64, first, second term) (term, *FormulaError) {
	if f.operations++; f.operations > maxOperations {
		return nil, at.mistake("The formulas of a table have at most %d operations in all.", maxOperations)
	}
	return func(row int) float64 {
		if a, b := first(row), second(row); isFinite(a) && isFinite(b) {
			if v := operation(a, b); isFinite(v) {
				return v
			}
		}
		return math.NaN()
	}, nil
}
