package markdown

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// numbers reads a mention, and reports whether that names a measure.
type numbers func(notebook.Mention) (analysis.Reading, bool)

type numbersInContext struct{}

var (
	kindNumber = ast.NewNodeKind("Number")
	numbersKey = parser.NewContextKey()
)

// Live renders its children with live numbers in their texts. Those of a nil figure are dashes, for the page to fill.
func Live(figure *analysis.Evaluation) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		return children.Render(context.WithValue(templ.ClearChildren(ctx), numbersInContext{}, numbers(figure.Reading)), w)
	})
}

// numbersOf names no measure where words have no figure.
func numbersOf(ctx context.Context) numbers {
	if read, live := ctx.Value(numbersInContext{}).(numbers); live {
		return read
	}
	return func(notebook.Mention) (analysis.Reading, bool) { return analysis.NoReading, false }
}

func numberMarkup(mention notebook.Mention, reading analysis.Reading) string {
	return fmt.Sprintf(`<span data-measure="%s" data-mention="%s">%s</span>`,
		mention.Measure(), mention, templ.EscapeString(reading.Text))
}

// atStart reads a live number from the start of a text. Its length is 0 if there is none.
func (read numbers) atStart(source string) (markup string, length int) {
	const longest = 60
	found := notebook.InProse.FindStringSubmatchIndex(source[:min(len(source), longest)])
	if found == nil || found[0] > 0 {
		return "", 0
	}
	mention := notebook.MentionOf(source[found[2]:found[3]])
	if reading, known := read(mention); known {
		return numberMarkup(mention, reading), found[1]
	}
	return "", 0
}

// inMaths returns a formula as it reads until it is typeset, and the attribute that holds its numbers, if it has any.
func (read numbers) inMaths(tex string) (markup, attribute string) {
	var out strings.Builder
	readings, copied := map[notebook.Mention]analysis.Reading{}, 0
	for _, found := range notebook.InMaths.FindAllStringSubmatchIndex(tex, -1) {
		mention := notebook.MentionOf(tex[found[2]:found[3]])
		if reading, known := read(mention); known {
			out.WriteString(templ.EscapeString(tex[copied:found[0]]) + numberMarkup(mention, reading))
			readings[mention], copied = analysis.Reading{Text: reading.Text, TeX: reading.TeX}, found[1]
		}
	}
	if len(readings) > 0 {
		table, _ := json.Marshal(readings) // it holds only text
		attribute = ` data-numbers="` + templ.EscapeString(string(table)) + `"`
	}
	return out.String() + templ.EscapeString(tex[copied:]), attribute
}

type numberSpan struct {
	ast.BaseInline
	markup string
}

func (*numberSpan) Kind() ast.NodeKind { return kindNumber }

func (n *numberSpan) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type numberParser struct{}

func (numberParser) Trigger() []byte { return []byte{'{'} }

func (numberParser) Parse(_ ast.Node, reader text.Reader, state parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	markup, length := state.Get(numbersKey).(numbers).atStart(util.BytesToReadOnlyString(line))
	if length == 0 {
		return nil
	}
	reader.Advance(length)
	return &numberSpan{markup: markup}
}

func renderNumber(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	_, err := w.WriteString(node.(*numberSpan).markup)
	return ast.WalkContinue, err
}

// Line renders a short text, such as a choice, with its formulas and live numbers. All else stays as it was typed.
func Line(source string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		var out strings.Builder
		read, formulas := numbersOf(ctx), findFormulas(source)
		for at := 0; at < len(source); {
			markup, length := templ.EscapeString(source[at:at+1]), 1
			if f, found := formulas[at]; found {
				f.display = false
				markup, length = f.markup(read), f.length
			} else if number, n := read.atStart(source[at:]); n > 0 {
				markup, length = number, n
			}
			out.WriteString(markup)
			at += length
		}
		_, err := io.WriteString(w, "<span>"+out.String()+"</span>")
		return err
	})
}
