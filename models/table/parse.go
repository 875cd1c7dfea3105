package table

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
)

// formula turns text into a function of a row, by recursive descent. The libraries that parse expressions call methods
// by name, which makes the linker keep every method of the program: 3 MB of a published site's engine.
type formula struct {
	table *Table
	used  []string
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
		t.text = cmp.Or(printedSigns[t.text], t.text)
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

// until reads a sum, and then the sign that ends it.
func (f *formula) until(sign string) (term, *FormulaError) {
	sum, mistake := f.sum()
	if next, ends := f.take(sign); mistake == nil && !ends {
		return nil, next.misplaced()
	}
	return sum, mistake
}

func (f *formula) compile(text string) (term, *FormulaError) {
	if length := utf8.RuneCountInString(text); length > maxFormulaLength {
		return nil, &FormulaError{From: maxFormulaLength, To: length,
			Message: fmt.Sprintf("A formula has at most %d characters.", maxFormulaLength)}
	}
	f.rest = tokens(text)
	return f.until("")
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
	return apply(operators[sign.text], constant(0), right), mistake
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
		right, mistake = next()
		left = apply(operators[sign.text], left, right)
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
		return f.until(")")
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
	names := f.table.Names()
	if v, ok := constants[name]; ok && !slices.Contains(names, name) {
		return constant(v), nil
	}
	j := spelling.MatchName(names, name)
	switch {
	case j < 0:
		return nil, t.mistake("There is no column %.40q to compute from.", name)
	case !f.table.Columns[j].Kind.Numeric():
		return nil, t.mistake("%.40q holds text, not numbers.", names[j])
	}
	f.used = append(f.used, names[j])
	numbers := f.table.Columns[j].Numbers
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
	switch next, closed := f.take(")"); {
	case !closed:
		return nil, next.misplaced()
	case one != nil && len(arguments) == 1:
		return apply(func(v, _ float64) float64 { return one(v) }, arguments[0], constant(0)), nil
	case two != nil && len(arguments) == 2:
		return apply(two, arguments[0], arguments[1]), nil
	case one != nil:
		return nil, name.mistake("%s takes one value.", name.text)
	}
	return nil, name.mistake("%s takes two values.", name.text)
}

func apply(operation func(a, b float64) float64, first, second term) term {
	return func(row int) float64 {
		if a, b := first(row), second(row); num.Finite(a, b) {
			if v := operation(a, b); num.Finite(v) {
				return v
			}
		}
		return math.NaN()
	}
}
