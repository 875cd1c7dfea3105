package views

import (
	"context"
	"strings"

	"marginalia/plots"
	"marginalia/plots/overlays"
	"marginalia/static"
	"marginalia/views/tabview"
)

// GalleryCard is one entry of the gallery's list.
type GalleryCard struct {
	Name, Title, Summary string
	// Thumbnail is an SVG element.
	Thumbnail []byte
}

// Panes are drawn larger and shown reduced, so that their points keep apart.
var thumbnailSize, panesSize = plots.Size{Width: 420, Height: 280}, plots.Size{Width: 540, Height: 360}

// GalleryCards shows each exhibit by its opening paragraph, and by the figure that the id of its last cell names:
// "main", or one of a tab, such as "roc-curve".
func GalleryCards(ctx context.Context, gallery []static.Exhibit) (cards []GalleryCard, err error) {
	for _, exhibit := range gallery {
		figure, err := thumbnail(ctx, exhibit)
		if err != nil {
			return nil, err
		}
		summary, _, _ := strings.Cut(exhibit.Cells[0].Text, "\n\n")
		cards = append(cards, GalleryCard{exhibit.Name, exhibit.Title, summary, figure.Inline()})
	}
	return cards, nil
}

func thumbnail(ctx context.Context, exhibit static.Exhibit) (plots.Figure, error) {
	cell := exhibit.Cells[len(exhibit.Cells)-1]
	if cell.ID != "main" {
		figure, err := tabview.CellFigure(ctx, exhibit.Notebook, cell.ID, strings.Replace(cell.ID, "-", "/", 1), plots.Size{})
		return figure.Filling(thumbnailSize), err
	}
	cell.ID = exhibit.Name // which keeps the ids in the page apart
	e, err := overlays.Evaluate(ctx, cell, exhibit.Data)
	if err != nil {
		return plots.Figure{}, err
	}
	if e.SideBySide() {
		return plots.Poster(e, panesSize), nil
	}
	return plots.Poster(e, thumbnailSize), nil
}
