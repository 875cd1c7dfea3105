package views

import (
	"context"
	"slices"
	"strings"

	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
)

// LessonCards shows each lesson by its opening paragraph, and by its cell called "cover" or else its first figure.
func LessonCards(ctx context.Context, course []*notebook.Notebook) (cards []LessonCard, err error) {
	for _, n := range course {
		cell, err := n.Cell("cover")
		if err != nil {
			cell = n.Cells[slices.IndexFunc(n.Cells, notebook.Cell.HasFigure)]
		}
		e, err := overlays.Evaluate(ctx, cell, n.Data)
		if err != nil {
			return nil, err
		}
		summary, _, _ := strings.Cut(n.Cells[0].Text, "\n\n")
		draw := plots.Thumbnail
		if e.InThreeD() {
			draw = plots.Poster // a box needs its edges
		}
		thumbnail := draw(e, plots.Size{Width: 320, Height: 200})
		cards = append(cards, LessonCard{Name: n.Lesson, Title: n.Title, Summary: summary, Thumbnail: thumbnail})
	}
	return cards, nil
}
