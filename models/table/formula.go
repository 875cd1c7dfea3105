package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"marginalia/models/internal/spelling"
)

// A formula has no loops, so its length bounds its cost on a row. The second limit bounds that of a table.
const (
	MaxFormulaLength = 200
	maxOperations    = 400 // in all the formulas of a table
)

// FormulaError is a mistake in a column's formula, at the characters From up to To, counted from 0.
type FormulaError struct {
	Column, Message string
	From, To        int
}

func (e *FormulaError) Error() string {
	return fmt.Sprintf("In the formula of %.40q, at character %d: %s", e.Column, e.From+1, e.Message)
}

// Unwrap makes it a *models.Error too.
func (e *FormulaError) Unwrap() error { return invalid("%s", e.Error()) }

// WithFormula returns the table with a computed column added, or put in the place of a computed one of that name.
func (t *Table) WithFormula(name, formula string) (*Table, error) {
	if strings.TrimSpace(formula) == "" {
		return nil, &FormulaError{Column: name, Message: "Write a formula, such as log(x) or x^2."}
	}
	next := *t
	next.Columns = slices.Clone(t.Columns)
	if old := next.Column(name); old != nil && old.Formula != "" {
		old.Formula = formula
	} else {
		next.Columns = append(next.Columns, Column{Name: name, Kind: Number, Formula: formula})
	}
	if err := next.Check(); err != nil {
		return nil, err
	}
	if err := next.Compute(); err != nil {
		return nil, err
	}
	return &next, nil
}

// Compute gives every computed column new Numbers. A row is missing where the result, or a step on the way to it,
// is undefined or infinite. Its error is a *FormulaError.
func (t *Table) Compute() error {
	operations := 0
	for j := range t.Columns {
		c := &t.Columns[j]
		if c.Formula == "" {
			continue
		}
		f := formula{columns: t.Columns[:j], operations: operations}
		at, mistake := f.compile(c.Formula)
		if mistake != nil {
			length := utf8.RuneCountInString(c.Formula)
			mistake.Column, mistake.To = c.Name, min(max(mistake.To, mistake.From+1), length)
			mistake.From = max(0, min(mistake.From, mistake.To-1))
			return mistake
		}
		c.Numbers, operations = make([]float64, t.Len()), f.operations
		for row := range c.Numbers {
			c.Numbers[row] = at(row)
		}
	}
	return nil
}

// sources lists the columns that the formula of column j uses.
func (t *Table) sources(j int) []string {
	f := formula{columns: t.Columns[:j]}
	if text := t.Columns[j].Formula; text != "" {
		_, _ = f.compile(text) // Compute reports a mistake
	}
	return f.used
}

// formula turns expr's syntax tree into a function of a row. It refuses all of that language but arithmetic, and
// does not use expr's machine, whose whole numbers overflow.
type formula struct {
	columns    []Column
	used       []string
	operations int
}

type term = func(row int) float64

func (f *formula) compile(text string) (term, *FormulaError) {
	if length := utf8.RuneCountInString(text); length > MaxFormulaLength {
		return nil, &FormulaError{From: MaxFormulaLength, To: length,
			Message: fmt.Sprintf("A formula has at most %d characters.", MaxFormulaLength)}
	}
	text, mistake := plainSigns(text)
	if mistake != nil {
		return nil, mistake
	}
	tree, err := parser.Parse(text)
	if err == nil {
		return f.term(tree.Node)
	}
	mistake = &FormulaError{
		Message: "This cannot stand here. Write 2*x for a product, and put a name with spaces in quotes."}
	if located, ok := errors.AsType[*file.Error](err); ok {
		mistake.From, mistake.To = located.From, located.To
		if strings.Contains(located.Message, "EOF") || strings.Contains(located.Message, "not terminated") {
			mistake.Message = "The formula ends too soon. A value, a bracket or a quote is missing."
		}
	}
	return nil, mistake
}

// plainSigns puts the keyboard's signs in the place of printed ones, and refuses what expr would skip as a comment.
func plainSigns(text string) (string, *FormulaError) {
	plain := map[rune]rune{'−': '-', '×': '*', '·': '*', '÷': '/'}
	letters, quote := []rune(text), rune(0)
	for i, r := range letters {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
			continue
		case strings.ContainsRune("\"'`", r):
			quote = r
		case plain[r] != 0:
			letters[i] = plain[r]
		}
		if i > 0 && letters[i-1] == '/' && (letters[i] == '/' || letters[i] == '*') {
			return "", &FormulaError{From: i - 1, To: i + 1, Message: "A value is missing after the /."}
		}
	}
	return string(letters), nil
}

func mistakeAt(node ast.Node, format string, args ...any) *FormulaError {
	return &FormulaError{From: node.Location().From, To: node.Location().To, Message: fmt.Sprintf(format, args...)}
}

func constant(v float64) term { return func(int) float64 { return v } }

func (f *formula) term(node ast.Node) (term, *FormulaError) {
	if name, ok := nameIn(node); ok {
		return f.named(node, name)
	}
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value)), nil
	case *ast.FloatNode:
		return constant(n.Value), nil
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return f.apply(node, operators[n.Operator], &ast.IntegerNode{}, n.Node)
		}
	case *ast.BinaryNode:
		if operator := operators[n.Operator]; operator != nil {
			return f.apply(node, operator, n.Left, n.Right)
		}
	case *ast.BuiltinNode:
		return f.call(node, n.Name, n.Arguments)
	case *ast.CallNode:
		if name, ok := nameIn(n.Callee); ok {
			return f.call(n.Callee, name, n.Arguments)
		}
	}
	return nil, mistakeAt(node, "A formula takes numbers, columns, + - * / ^ %% and functions such as log.")
}

// nameIn reads mass, log.Te or "Body mass (g)".
func nameIn(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value, true
	case *ast.StringNode:
		return n.Value, true
	case *ast.MemberNode:
		first, ok := nameIn(n.Node)
		if rest, dotted := n.Property.(*ast.StringNode); ok && dotted {
			return first + "." + rest.Value, true
		}
	}
	return "", false
}

// named prefers a column of exactly that name to a constant, and that to a column whose name is only like it.
func (f *formula) named(node ast.Node, name string) (term, *FormulaError) {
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
		return nil, mistakeAt(node, "There is no column %.40q before this one.", name)
	case !f.columns[j].Kind.Numeric():
		return nil, mistakeAt(node, "%.40q holds text, not numbers.", names[j])
	}
	f.used = append(f.used, names[j])
	numbers := f.columns[j].Numbers
	return func(row int) float64 { return numbers[row] }, nil
}

func (f *formula) call(node ast.Node, name string, arguments []ast.Node) (term, *FormulaError) {
	one, two := functionsOfOne[strings.ToLower(name)], functionsOfTwo[strings.ToLower(name)]
	switch {
	case one != nil && len(arguments) == 1:
		return f.apply(node, func(v, _ float64) float64 { return one(v) }, arguments[0], &ast.IntegerNode{})
	case two != nil && len(arguments) == 2:
		return f.apply(node, two, arguments[0], arguments[1])
	case one != nil:
		return nil, mistakeAt(node, "%s takes one value.", name)
	case two != nil:
		return nil, mistakeAt(node, "%s takes two values.", name)
	}
	return nil, mistakeAt(node, "There is no function %.40q. The functions are %s.", name,
		strings.Join(Functions(), ", "))
}

func (f *formula) apply(node ast.Node, operation func(a, b float64) float64, left, right ast.Node) (term,
	*FormulaError) {
	if f.operations++; f.operations > maxOperations {
		return nil, mistakeAt(node, "The formulas of a table have at most %d operations in all.", maxOperations)
	}
	first, mistake := f.term(left)
	if mistake != nil {
		return nil, mistake
	}
	second, mistake := f.term(right)
	if mistake != nil {
		return nil, mistake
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
