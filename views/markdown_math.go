package views

import (
	"bytes"
	"context"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	kindMath      = ast.NewNodeKind("Math")
	kindMathBlock = ast.NewNodeKind("MathBlock")
	twoDollars    = []byte("$$")
)

// mathSpan is $…$, or $$…$$ within one line.
type mathSpan struct {
	ast.BaseInline
	source  []byte
	display bool
}

func (*mathSpan) Kind() ast.NodeKind              { return kindMath }
func (m *mathSpan) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

// mathBlock is $$…$$ over several lines, which may look like lists or headings.
type mathBlock struct {
	ast.BaseBlock
	source []byte
}

func (*mathBlock) Kind() ast.NodeKind              { return kindMathBlock }
func (*mathBlock) IsRaw() bool                     { return true }
func (m *mathBlock) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$'} }

// Parse follows Pandoc's rule, under which "$5 and $10" stays text: no space inside either dollar, and no digit after the second.
func (mathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	if rest, display := bytes.CutPrefix(line, twoDollars); display {
		source, _, closed := bytes.Cut(rest, twoDollars)
		if !closed {
			return nil
		}
		reader.Advance(len(source) + 4)
		return &mathSpan{source: source, display: true}
	}
	for end := 1; end < len(line); end++ {
		switch line[end] {
		case '\\':
			end++
		case '$':
			if util.IsSpace(line[1]) || util.IsSpace(line[end-1]) || end+1 < len(line) && util.IsNumeric(line[end+1]) {
				return nil
			}
			reader.Advance(end + 1)
			return &mathSpan{source: line[1:end]}
		}
	}
	return nil
}

type mathBlockParser struct{}

func (mathBlockParser) Trigger() []byte                             { return []byte{'$'} }
func (mathBlockParser) Close(ast.Node, text.Reader, parser.Context) {}
func (mathBlockParser) CanInterruptParagraph() bool                 { return true }
func (mathBlockParser) CanAcceptIndentedLine() bool                 { return false }

func (mathBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	rest, opens := bytes.CutPrefix(bytes.TrimLeft(line, " "), twoDollars)
	if !opens || bytes.Contains(rest, twoDollars) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &mathBlock{source: bytes.Clone(rest)}, parser.NoChildren
}

func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := node.(*mathBlock)
	line, _ := reader.PeekLine()
	source, _, closed := bytes.Cut(line, twoDollars)
	block.source = append(block.source, source...)
	if closed {
		reader.Advance(len(source) + 2)
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

type mathRenderer struct{}

func (mathRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindMath, renderMath)
	registry.Register(kindMathBlock, renderMath)
}

func renderMath(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	typeset, source := displayTex, []byte(nil)
	switch node := node.(type) {
	case *mathBlock:
		source = node.source
	case *mathSpan:
		if source = node.source; !node.display {
			typeset = tex
		}
	}
	return ast.WalkContinue, typeset(string(source)).Render(context.Background(), w)
}
