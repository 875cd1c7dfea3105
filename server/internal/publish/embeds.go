package publish

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"maps"
	"regexp"

	"github.com/a-h/templ"

	"marginalia/models/notebook"
	"marginalia/views"
	"marginalia/views/markdown"
)

// addWithEmbeds adds a notebook's page, and below it a page for an iframe for each figure.
func (p *publication) addWithEmbeds(ctx context.Context, address string, page views.Page) error {
	list, names := views.EmbedList{Title: page.Notebook.Title}, addressNames{}
	var macros string
	for _, cell := range page.Notebook.Cells {
		if cell.HasFigure() {
			n, err := alone(page.Notebook, cell, macros)
			if err != nil {
				return err
			}
			embed := address + "/embed/" + names.take(cell.ID)
			if err := p.addPage(ctx, embed, views.Page{Notebook: n, Embed: address + "/"}); err != nil {
				return err
			}
			title := cmp.Or(cell.Title, fmt.Sprint("Figure ", len(names)))
			list.Figures = append(list.Figures, views.Embed{Title: title, Address: embed + "/"})
		}
		defined, err := definitions(ctx, cell.Text)
		if err != nil {
			return err
		}
		macros += defined
	}
	p.embeds = append(p.embeds, list)
	return p.addPage(ctx, address, page)
}

// alone returns a notebook of one figure, at its saved start, with the macros that its words may need.
func alone(whole *notebook.Notebook, cell notebook.Cell, macros string) (*notebook.Notebook, error) {
	rewound := *whole
	if len(cell.Steps) > 0 {
		start, sets, err := cell.AtStep(1, whole.Data)
		if err != nil {
			return nil, err
		}
		cell, rewound.Data = start, maps.Clone(whole.Data)
		maps.Copy(rewound.Data, sets)
	}
	cell.Text = macros + cell.Text
	n := withCells(&rewound, cell).ForSharing()
	return n, n.Normalize()
}

var defining = regexp.MustCompile(
	`data-tex="(\s*\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|[gex]?def|let|global)\b[^"]*)"`)

// definitions returns, as Markdown, the formulas of a text that begin by defining a macro.
func definitions(ctx context.Context, text string) (found string, err error) {
	page, err := templ.ToGoHTML(ctx, markdown.Render(text))
	for _, formula := range defining.FindAllStringSubmatch(string(page), -1) {
		found += "$$" + html.UnescapeString(formula[1]) + "$$\n\n"
	}
	return found, err
}
