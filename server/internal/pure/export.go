package pure

import (
	"net/http"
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

func exportHTML(j *web.Job) error {
	if heavy.Absent {
		return heavy.Refuse()
	}
	n, err := notebook.Decode(j.Body)
	if err != nil {
		return err
	}
	ctx, cancel := budget.WithTimeout(j.Ctx, exportTime)
	defer cancel()
	page, err := views.ExportHTML(ctx, n)
	if err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, page)
}

func stepPages(j *web.Job) error {
	n, err := notebook.Decode(j.Body)
	if err != nil {
		return err
	}
	ctx, cancel := budget.WithTimeout(j.Ctx, exportTime)
	defer cancel()
	pages, err := views.StepPages(ctx, n)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, pages)
}
