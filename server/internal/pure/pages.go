package pure

import (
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
func openNotebook(j *web.Job) (none web.Answer, err error) {
	if !j.QueryParams().Has("link") {
		return web.JSON(notebook.Decode(j.Body))
	}
	text, err := notebook.UnpackLink(string(j.Body))
	if err != nil {
		return none, err
	}
	return web.JSON(j.DecodeLarger(text))
}
