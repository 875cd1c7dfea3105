package server

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/notebook"
	"marginalia/views"
)

// exportTime bounds all the fits of a notebook together.
const exportTime = time.Minute

func exportHTML(j *job) error {
	n, err := notebook.Decode(j.body)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(j.ctx, exportTime)
	defer cancel()
	page, err := views.ExportHTML(ctx, n)
	if err != nil {
		return err
	}
	return send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, page)
}
