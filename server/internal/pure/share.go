package pure

import (
	"context"
	"net/http"

	"marginalia/models/notebook"
	"marginalia/server/internal/web"
	"marginalia/views"
)

// LongLink reads a job's notebook as others may have it, and makes the link that holds it, for a site at root.
func LongLink(j *web.Job, root string) (n *notebook.Notebook, link string, err error) {
	if n, err = notebook.Decode(j.Body); err != nil {
		return nil, "", err
	}
	n = n.ForSharing()
	link, err = n.EncodeLink()
	return n, root + "#notebook=" + link, err
}

// packNotebook answers with what follows #notebook= in a link.
func packNotebook(_ context.Context, n *notebook.Notebook) (web.Answer, error) {
	return web.JSON(n.ForSharing().EncodeLink())
}

// sharedCopy answers with the notebook as others may have it.
func sharedCopy(_ context.Context, n *notebook.Notebook) (web.Answer, error) {
	return web.JSON(n.ForSharing(), nil)
}

func listDisclosures(j *web.Job) error {
	n, err := notebook.Decode(j.Body)
	if err != nil {
		return err
	}
	return web.SendHTML(j, http.StatusOK, views.Disclosures(n.Disclosures()))
}

// share renders the share dialog of a site that stores nothing.
func share(j *web.Job) error {
	_, link, err := LongLink(j, j.QueryParam("root"))
	if err != nil {
		return err
	}
	return web.SendHTML(j, http.StatusOK, views.Share(views.Sharing{Link: link}))
}
