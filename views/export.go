// Package views renders whole pages. Its sub-packages render their parts. None is offered to other programs.
package views

import (
	"bytes"
	"context"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views/tabview"
)

// maxExportSize is a limit of its own, since many cells can share one large set of points.
const maxExportSize = 64 << 20

// ExportHTML returns a notebook, with its figures and open tabs, as one self-contained page.
func ExportHTML(ctx context.Context, n *notebook.Notebook) ([]byte, error) {
	var cells, page bytes.Buffer
	parts := slideParts(n)
	for _, cell := range n.Cells {
		e, err := analysis.Evaluate(ctx, cell, n.Data)
		if err != nil {
			return nil, err
		}
		var panel *tabview.Panel
		if cell.HasFigure() && cell.Tab != "" {
			if panel, err = tabview.Open(ctx, e, cell.Tab, nil); err != nil {
				return nil, err
			}
		}
		if err := exportedCell(e, panel, parts[cell.ID]).Render(ctx, &cells); err != nil {
			return nil, err
		}
		if cells.Len() > maxExportSize {
			return nil, models.Errorf(models.CodeTooLarge,
				"The exported page would be larger than %d MB. Export fewer cells.", maxExportSize>>20)
		}
	}
	err := exportedPage(n).Render(templ.WithChildren(ctx, templ.Raw(cells.String())), &page)
	return page.Bytes(), err
}
