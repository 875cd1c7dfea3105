package server

import (
	"errors"
	"net/http"

	"marginalia/models"
	"marginalia/server/internal/pure"
	"marginalia/server/internal/store"
	"marginalia/server/internal/web"
	"marginalia/views"
)

// share renders the share dialog. With ?store=short or ?store=embed it also stores a snapshot.
func (s *server) share(j *web.Job) error {
	root, localOnly := s.address.ShareRoot(j.QueryParam("root"))
	n, link, err := pure.LongLink(j, root)
	if err != nil {
		return err
	}
	sharing := views.Sharing{Link: link, LocalOnly: localOnly, Port: s.address.Port()}
	if purpose := j.QueryParam("store"); purpose != "" {
		content, err := n.Encode()
		if err != nil {
			return err
		}
		switch name, err := s.snapshots.Put(content); {
		case errors.Is(err, store.ErrFull):
			s.Log.Warn("snapshot not stored: the store is full; raise --quota")
			sharing.Refusal = "This server has no room for more short links; those already made still work. " +
				"Use the long link or a file, or have its owner raise --quota."
		case err != nil:
			s.Log.Error("snapshot not stored", "error", web.WithoutNames(err))
			sharing.Refusal = "This server could not write to its data folder. " +
				"Use the long link or a file, or have its owner check --data-dir."
		case purpose == "embed":
			sharing.Embed = root + "embed/" + name
		default:
			sharing.Short = root + "s/" + name
		}
	}
	return web.SendHTML(j, http.StatusOK, views.Share(sharing))
}

func (s *server) snapshot(j *web.Job) error {
	content, err := s.snapshots.Get(j.Name())
	switch {
	case errors.Is(err, store.ErrDamaged):
		return models.Errorf(web.CodeNotFound, "The server’s copy of this notebook is damaged. Sharing the same notebook again mends it.")
	case errors.Is(err, store.ErrNotFound):
		return models.Errorf(web.CodeNotFound, "No shared notebook has this name on this server. Check the link, or ask for it again.")
	case err != nil:
		return err
	}
	n, err := j.DecodeLarger(content)
	if err != nil {
		return err
	}
	page := views.Page{Notebook: n}
	if j.Path() == web.EmbedRoute {
		page.Embed = "s/" + j.Name()
	}
	return web.SendPage(j, page)
}
