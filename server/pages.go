package server

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/notebook"
	"marginalia/views"
)

// firstPaint is how long a page waits for its fits. The browser asks for whichever cells are left.
const firstPaint = 400 * time.Millisecond

func depth(c echo.Context) int { return max(0, strings.Count(c.Request().URL.EscapedPath(), "/")-1) }

func home(j *job) error {
	starter, err := notebook.Starter()
	if err != nil {
		return err
	}
	return sendPage(j, views.Page{Notebook: starter, Home: true})
}

func sendPage(j *job, page views.Page) error {
	ctx, cancel := context.WithCancel(j.ctx)
	defer cancel()
	defer time.AfterFunc(firstPaint, cancel).Stop()
	page.Depth, page.Cells = depth(j), map[string]*notebook.Evaluation{}
	for _, cell := range page.Notebook.Cells {
		e, err := notebook.Evaluate(ctx, cell, page.Notebook.Data[cell.Data])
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
	decode := notebook.Decode
	if j.QueryParams().Has("link") {
		decode = func(link []byte) (*notebook.Notebook, error) { return notebook.DecodeLink(string(link)) }
	}
	n, err := decode(j.body)
	if err != nil {
		return err
	}
	return sendJSON(j, n)
}
