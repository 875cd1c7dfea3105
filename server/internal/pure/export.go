package pure

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/budget"
	"marginalia/models/heavy"
	"marginalia/models/notebook"
	"marginalia/server/internal/web"
	"marginalia/views"
)

// exportTime bounds all the fits of a notebook together.
const exportTime = time.Minute

// ofNotebook makes a handler of what computes an answer from the notebook that is a request's body.
func ofNotebook(compute func(context.Context, *notebook.Notebook) (web.Answer, error)) func(*web.Job) error {
	return web.Sending(func(j *web.Job) (none web.Answer, err error) {
		n, err := notebook.Decode(j.Body)
		if err != nil {
			return none, err
		}
		ctx, cancel := budget.WithTimeout(j.Ctx, exportTime)
		defer cancel()
		return compute(ctx, n)
	})
}

func exportHTML(ctx context.Context, n *notebook.Notebook) (none web.Answer, err error) {
	if heavy.Absent {
		return none, heavy.Refuse()
	}
	page, err := views.ExportHTML(ctx, n)
	return web.Answer{MediaType: echo.MIMETextHTMLCharsetUTF8, Content: page}, err
}

func stepPages(ctx context.Context, n *notebook.Notebook) (web.Answer, error) {
	return web.JSON(views.StepPages(ctx, n))
}
