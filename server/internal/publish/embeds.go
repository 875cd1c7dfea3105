package publish

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"maps"
	"regexp"
	"strings"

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
	n, all := *whole, maps.Clone(whole.Data)
	if len(cell.Steps) > 0 {
		start, sets, err := cell.AtStep(1, all)
		if err != nil {
			return nil, err
		}
		cell = start
		maps.Copy(all, sets)
	}
	cell.Text = macros + cell.Text
	n.Lesson, n.Author, n.Cells, n.Data = "", "", []notebook.Cell{cell}, notebook.Sets{}
	for _, key := range append(cell.DataKeys(), cell.SavedKeys()...) {
		n.Data[key] = all[key]
	}
	return &n, n.Normalize()
}

var defining = regexp.MustCompile(
	`data-tex="(\s*\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|[gex]?def|let|global)\b[^"]*)"`)

// definitions returns, as Markdown, the formulas of a text that begin by defining a macro.
func definitions(ctx context.Context, text string) (found string, err error) {
	var page strings.Builder
	err = markdown.Render(text).Render(ctx, &page)
	for _, formula := range defining.FindAllStringSubmatch(page.String(), -1) {
		found += "$$" + html.UnescapeString(formula[1]) + "$$\n\n"
	}
	return found, err
}
