package markdown

import (
	"fmt"
	"strings"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	kindMath    = ast.NewNodeKind("Math")
	formulasKey = parser.NewContextKey()
)

// parseWithMaths parses a copy of the text whose formulas have no bars or line breaks, so that none is taken for
// a table's cells, a list or a heading. Every offset stays the same, so the tree is rendered with the original.
func parseWithMaths(p parser.Parser, source string, read numbers) ast.Node {
	formulas, masked := findFormulas(source), []byte(source)
	for start, f := range formulas {
		for i := start; i < start+f.length; i++ {
			if masked[i] == '|' || masked[i] == '\n' {
				masked[i] = ' '
			}
		}
	}
	state := parser.NewContext()
	state.Set(formulasKey, formulas)
	state.Set(numbersKey, read)
	return p.Parse(text.NewReader(masked), parser.WithContext(state))
}

type mathSpan struct {
	ast.BaseInline
	markup string
	// stop is the punctuation after an inline formula, which must not begin a line.
	stop string
}

func (*mathSpan) Kind() ast.NodeKind { return kindMath }

func (m *mathSpan) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$', '\\'} }

func (mathParser) Parse(_ ast.Node, reader text.Reader, state parser.Context) ast.Node {
	line, at := reader.PeekLine()
	f, found := state.Get(formulasKey).(map[int]formula)[at.Start]
	if !found || f.length > len(line) {
		return nil
	}
	span := &mathSpan{markup: f.markup(state.Get(numbersKey).(numbers))}
	if rest := line[f.length:]; !f.display && len(rest) > 0 && strings.ContainsRune(",.;:?", rune(rest[0])) {
		span.stop = string(rest[:1])
	}
	reader.Advance(f.length + len(span.stop))
	return span
}

type mathRenderer struct{}

func (mathRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindMath, renderMath)
	registry.Register(kindNumber, renderNumber)
}

// markup marks a formula as written by the author, so that the notebook's macros hold in it.
func (f formula) markup(read numbers) string {
	look := `class="tex"`
	if f.display {
		look = `class="tex display" tabindex="0"`
	}
	inner, live := read.inMaths(f.tex)
	return fmt.Sprintf(`<span %s data-tex="%s"%s data-written>%s</span>`, look, templ.EscapeString(f.tex), live, inner)
}

func renderMath(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	span := node.(*mathSpan)
	whole := span.markup
	if span.stop != "" {
		whole = `<span class="unbroken">` + whole + span.stop + "</span>"
	}
	_, err := w.WriteString(whole)
	return ast.WalkContinue, err
}
