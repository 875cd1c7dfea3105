package pure

import (
	"net/http"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/server/internal/web"
	"marginalia/views"
)

func home(j *web.Job) error {
	starter, err := analysis.Starter()
	if err != nil {
		return err
	}
	return web.SendPage(j, views.Page{Notebook: starter, Home: true})
}

// openNotebook checks a file, or with ?link a link's fragment, and returns the notebook in the present format.
func openNotebook(j *web.Job) error {
	n, err := notebookOrLink(j)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, n)
}

// notebookOrLink looks at what a link unpacks to before it decodes that.
func notebookOrLink(j *web.Job) (*notebook.Notebook, error) {
	if !j.QueryParams().Has("link") {
		return notebook.Decode(j.Body)
	}
	text, err := notebook.UnpackLink(string(j.Body))
	if err != nil {
		return nil, err
	}
	return j.DecodeLarger(text)
}
