// Package markdown renders users' text, with its formulas and live numbers, as safe HTML.
package markdown

import (
	"bytes"
	"context"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Short rows are padded to a table's width, and a link's definition is repeated at each use,
// so a small text can swell. These bound both.
const (
	maxTableCells = 20000
	maxRendered   = 256 << 10
)

// goldmark's time grows with the square of the nesting of quotes and lists, and of the number of unclosed links.
var deeplyNested = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){32}`)

const maxLinks = 300

var (
	withTables    = newMarkdown(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)))
	withoutTables = newMarkdown()
)

// newMarkdown leaves out goldmark's two HTML parsers, so that raw HTML is ordinary text.
func newMarkdown(extensions ...goldmark.Extender) goldmark.Markdown {
	blocks := slices.DeleteFunc(
		parser.DefaultBlockParsers(),
		func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() },
	)
	inlines := slices.DeleteFunc(
		parser.DefaultInlineParsers(),
		func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() },
	)
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(append(inlines,
				util.Prioritized(mathParser{}, 50), util.Prioritized(numberParser{}, 60))...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithASTTransformers(util.Prioritized(tamer{}, 100)),
		)),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(mathRenderer{}, 100))),
		goldmark.WithExtensions(append(extensions, extension.Strikethrough)...),
	)
}

// Render renders a stranger's text.
func Render(source string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		_, err := io.WriteString(w, markup(source, numbersOf(ctx)))
		return err
	})
}

func markup(source string, read numbers) string {
	converter, widest := withTables, 0
	for line := range strings.Lines(source) {
		widest = max(widest, strings.Count(line, "|"))
	}
	if widest*strings.Count(source, "\n") > maxTableCells {
		converter = withoutTables
	}
	var out bytes.Buffer
	tooSlow := deeplyNested.MatchString(source) || strings.Count(source, "](") > maxLinks
	if tooSlow || render(converter, source, read, &out) != nil || out.Len() > maxRendered {
		return "<pre>" + templ.EscapeString(source) + "</pre>"
	}
	return scrollingTables.Replace(out.String())
}

func render(converter goldmark.Markdown, source string, read numbers, out *bytes.Buffer) error {
	return converter.Renderer().Render(out, []byte(source), parseWithMaths(converter.Parser(), source, read))
}

// scrollingTables lets a wide table scroll by itself. The text's own angle brackets have been escaped by then.
var scrollingTables = strings.NewReplacer("<table>", `<div class="scroller" tabindex="0"><table>`, "</table>", "</table></div>")

// tamer keeps a text within its cell: no script links, nothing fetched from elsewhere, no second page title.
type tamer struct{}

func (tamer) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	var nodes []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	for _, node := range nodes {
		switch node := node.(type) {
		case *ast.Heading:
			node.Level = max(node.Level, 2)
		case *ast.AutoLink:
			if !safeAddress(node.URL(reader.Source())) {
				node.Parent().ReplaceChild(node.Parent(), node, ast.NewString(node.Label(reader.Source())))
			}
		case *ast.Image:
			link := ast.NewLink()
			link.Destination = node.Destination
			for node.HasChildren() {
				link.AppendChild(link, node.FirstChild())
			}
			node.Parent().ReplaceChild(node.Parent(), node, link)
			tameLink(link)
		case *ast.Link:
			tameLink(node)
		}
	}
}

func tameLink(link *ast.Link) {
	if safeAddress(link.Destination) {
		return
	}
	parent := link.Parent()
	for link.HasChildren() {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
	parent.ReplaceChild(parent, link, ast.NewString(slices.Concat([]byte(" ("), link.Destination, []byte(")"))))
}

// safeAddress judges an address as it will be written, with its entities resolved.
func safeAddress(destination []byte) bool {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	return err == nil && slices.Contains([]string{"", "http", "https", "mailto"}, address.Scheme)
}
