package server

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views"
)

// firstPaint is how long a page waits for its fits, its time in the queue included.
// The browser asks for whichever cells are left.
const firstPaint = 250 * time.Millisecond

func depth(c echo.Context) int { return max(0, strings.Count(c.Request().URL.EscapedPath(), "/")-1) }

// name forgives the slash that people type at the end of an address.
func (j *job) name() string { return strings.TrimSuffix(j.Param("name"), "/") }

func home(j *job) error {
	starter, err := analysis.Starter()
	if err != nil {
		return err
	}
	return sendPage(j, views.Page{Notebook: starter, Home: true})
}

func sendPage(j *job, page views.Page) error {
	ctx, cancel := context.WithCancel(j.ctx)
	defer cancel()
	timer := time.AfterFunc(firstPaint-time.Since(j.arrived), cancel)
	defer timer.Stop()
	page.Depth, page.Cells = depth(j), map[string]*analysis.Evaluation{}
	for _, cell := range page.Notebook.Cells {
		e, err := analysis.Evaluate(ctx, cell, page.Notebook.Data)
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return err
		}
		page.Cells[cell.ID] = e
	}
	return sendHTML(j, http.StatusOK, views.Notebook(page))
}

// openNotebook checks a file, or with ?link a link's fragment, and returns the notebook in the present format.
func openNotebook(j *job) error {
	n, err := j.notebookOrLink()
	if err != nil {
		return err
	}
	return sendJSON(j, http.StatusOK, n)
}

// notebookOrLink looks at what a link unpacks to before it decodes that.
func (j *job) notebookOrLink() (*notebook.Notebook, error) {
	if !j.QueryParams().Has("link") {
		return notebook.Decode(j.body)
	}
	text, err := notebook.UnpackLink(string(j.body))
	if err != nil {
		return nil, err
	}
	return j.decodeLarger(text)
}
