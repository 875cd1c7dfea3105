package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/plots/overlays"
	"marginalia/views"
)

// firstPaint is how long a page waits for its fits, its time in the queue included.
// The browser asks for whichever cells are left.
const firstPaint = 250 * time.Millisecond

func depth(c echo.Context) int { return max(0, strings.Count(c.Request().URL.EscapedPath(), "/")-1) }

// Name forgives the slash that people type at the end of an address.
func (j *Job) Name() string { return strings.TrimSuffix(j.Param("name"), "/") }

// SendPage answers with a notebook's page, with as many cells fitted as time allows.
func SendPage(j *Job, page views.Page) error {
	ctx, cancel := context.WithCancel(j.Ctx)
	defer cancel()
	timer := time.AfterFunc(firstPaint-time.Since(j.arrived), cancel)
	defer timer.Stop()
	page.Depth, page.Cells = depth(j), map[string]*analysis.Evaluation{}
	for _, slide := range page.Notebook.Slides() {
		evaluated, err := overlays.EvaluateSlide(ctx, slide, page.Notebook.Data)
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return err
		}
		for _, e := range evaluated {
			page.Cells[e.Cell.ID] = e
		}
	}
	return SendHTML(j, http.StatusOK, views.Notebook(page))
}
