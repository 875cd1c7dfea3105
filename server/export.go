package server

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/views"
)

// Many cells can share one large set of points, so an export has limits of its own.
const (
	exportTime    = time.Minute
	maxExportSize = 64 << 20
)

func exportHTML(j *job) error {
	n, err := parse(j, notebook.Decode)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(j.ctx, exportTime)
	defer cancel()
	page, err := ExportHTML(ctx, n)
	if err != nil {
		return err
	}
	return send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, page)
}

// ExportHTML returns a notebook, with its figures and open tabs, as one self-contained page.
func ExportHTML(ctx context.Context, n *notebook.Notebook) ([]byte, error) {
	var cells, page bytes.Buffer
	for _, cell := range n.Cells {
		e, err := notebook.Evaluate(ctx, cell, n.Data[cell.Data])
		if err != nil {
			return nil, err
		}
		var panel *notebook.Panel
		if cell.HasFigure() && cell.Tab != "" {
			if panel, err = e.Open(ctx, cell.Tab, nil); err != nil {
				return nil, err
			}
		}
		if err := views.ExportedCell(e, panel).Render(ctx, &cells); err != nil {
			return nil, err
		}
		if cells.Len() > maxExportSize {
			return nil, models.Errorf(models.CodeTooLarge, "The exported page would be larger than %d MB. Export fewer cells.", maxExportSize>>20)
		}
	}
	err := views.Export(n).Render(templ.WithChildren(ctx, templ.Raw(cells.String())), &page)
	return page.Bytes(), err
}
