package pure

import (
	"context"
	"net/http"
	"sync"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/server/internal/web"
	"marginalia/static"
	"marginalia/views"
)

func exhibit(j *web.Job) error {
	gallery, err := static.Gallery()
	if err != nil {
		return err
	}
	e, found := lists.Find(gallery, func(e static.Exhibit) bool { return e.Name == j.Name() })
	if !found {
		return models.Errorf(web.CodeNotFound, "There is no figure of that name. The gallery has them all.")
	}
	return web.SendPage(j, views.Page{Notebook: e.Notebook})
}

// galleryCards are drawn once for all readers, so no one reader's leaving may stop them.
var galleryCards = sync.OnceValues(func() ([]views.GalleryCard, error) {
	gallery, err := static.Gallery()
	if err != nil {
		return nil, err
	}
	return views.GalleryCards(context.Background(), gallery)
})

func galleryList(j *web.Job) error {
	cards, err := galleryCards()
	if err != nil {
		return err
	}
	return web.SendHTML(j, http.StatusOK, views.Gallery(cards))
}
