package server

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"marginalia/models"
	"marginalia/static"
	"marginalia/views"
)

func exhibit(j *job) error {
	gallery, err := static.Gallery()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(gallery, func(e static.Exhibit) bool { return e.Name == j.name() })
	if at < 0 {
		return models.Errorf(codeNotFound, "There is no figure of that name. The gallery has them all.")
	}
	return sendPage(j, views.Page{Notebook: gallery[at].Notebook})
}

// galleryCards are drawn once for all readers, so no one reader's leaving may stop them.
var galleryCards = sync.OnceValues(func() ([]views.GalleryCard, error) {
	gallery, err := static.Gallery()
	if err != nil {
		return nil, err
	}
	return views.GalleryCards(context.Background(), gallery)
})

func galleryList(j *job) error {
	cards, err := galleryCards()
	if err != nil {
		return err
	}
	return sendHTML(j, http.StatusOK, views.Gallery(cards))
}
