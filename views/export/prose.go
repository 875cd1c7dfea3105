package export

import (
	"context"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots/sheet"
	"marginalia/views/markdown"
)

// paragraphs sets Markdown, with the live numbers of a figure that may be nil. It reads what the page would show.
func paragraphs(
	ctx context.Context, source string, figure *analysis.Evaluation, defined notation.Macros,
) []sheet.Paragraph {
	var html strings.Builder
	_ = markdown.Render(markdown.WithNumbers(source, figure)).Render(ctx, &html) // a Builder never fails
	tags := xml.NewDecoder(strings.NewReader(html.String()))
	tags.Strict, tags.AutoClose = false, xml.HTMLAutoClose
	w := proseWriter{macros: defined}
	for token, err := tags.Token(); err == nil; token, err = tags.Token() {
		switch token := token.(type) {
		case xml.StartElement:
			w.open(token)
		case xml.EndElement:
			w.close(token.Name.Local)
		case xml.CharData:
			w.text(string(token))
		}
	}
	w.end()
	return w.done
}

type proseWriter struct {
	macros notation.Macros
	done   []sheet.Paragraph
	now    sheet.Paragraph
	// within lists the open elements, and numbers has each open list's next number, or 0 for bullets.
	within  []string
	numbers []int
}

var (
	bold   = []string{"strong", "th", "h2", "h3", "h4", "h5", "h6"}
	blocks = []string{"p", "li", "tr", "pre", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "blockquote"}
)

func attribute(element xml.StartElement, name string) string {
	found, _ := lists.Find(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name })
	return found.Value
}

func (w *proseWriter) in(names ...string) bool {
	return slices.ContainsFunc(w.within, func(name string) bool { return slices.Contains(names, name) })
}

// end finishes a paragraph, if one has begun.
func (w *proseWriter) end() {
	if slices.ContainsFunc(w.now.Runs, func(s notation.Run) bool { return strings.TrimSpace(s.Text) != "" }) {
		w.now.Depth = len(w.numbers)
		w.done, w.now.Marker = append(w.done, w.now), ""
	}
	w.now.Runs, w.now.Centred = nil, false
}

func (w *proseWriter) open(element xml.StartElement) {
	name := element.Name.Local
	if slices.Contains(blocks, name) {
		w.end()
	}
	switch last := len(w.numbers) - 1; {
	case name == "ol":
		start, _ := strconv.Atoi(attribute(element, "start"))
		w.numbers = append(w.numbers, max(start, 1))
	case name == "ul" || name == "blockquote":
		w.numbers = append(w.numbers, 0)
	case name == "li" && w.numbers[last] > 0:
		w.now.Marker = strconv.Itoa(w.numbers[last]) + "."
		w.numbers[last]++
	case name == "li":
		w.now.Marker = "•"
	case name == "br":
		w.now.Runs = append(w.now.Runs, notation.Run{Text: "\n"})
	case (name == "td" || name == "th") && w.now.Runs != nil:
		w.now.Runs = append(w.now.Runs, notation.Run{Text: " | "})
	case attribute(element, "data-tex") != "":
		name = "formula"
		w.formula(attribute(element, "data-tex"), strings.Contains(attribute(element, "class"), "display"))
	}
	w.within = append(w.within, name)
}

func (w *proseWriter) formula(tex string, display bool) {
	if display {
		w.end()
		defer w.end()
		w.now.Centred = true
	}
	runs, _ := notation.Formula(tex, w.macros)
	w.now.Runs = append(w.now.Runs, runs...)
}

func (w *proseWriter) close(name string) {
	if slices.Contains(blocks, name) {
		w.end()
	}
	if name == "ol" || name == "ul" || name == "blockquote" {
		w.numbers = w.numbers[:len(w.numbers)-1]
	}
	w.within = w.within[:len(w.within)-1]
}

func (w *proseWriter) text(text string) {
	if !w.in("pre") {
		text = strings.ReplaceAll(text, "\n", " ")
		if last := len(w.now.Runs) - 1; last < 0 || strings.HasSuffix(w.now.Runs[last].Text, "\n") {
			text = strings.TrimLeft(text, " ")
		}
	}
	if text != "" && !w.in("formula") {
		w.now.Runs = append(w.now.Runs, notation.Run{Text: text, Bold: w.in(bold...), Italic: w.in("em")})
	}
}
