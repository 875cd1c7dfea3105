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
	"marginalia/views/ui"
)

// maxExportSize is a limit of its own, since many cells can share one large set of points.
const maxExportSize = 64 << 20

// ExportHTML returns a notebook, with its figures and open tabs, as one self-contained page.
func ExportHTML(ctx context.Context, n *notebook.Notebook) ([]byte, error) {
	n = n.ForSharing()
	ctx = ui.ForFile(ctx)
	var cells, page bytes.Buffer
	for _, slide := range n.Slides() {
		if err := exportSlide(ctx, n, slide, &cells); err != nil {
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

func exportSlide(ctx context.Context, n *notebook.Notebook, slide []notebook.Cell, out *bytes.Buffer) error {
	evaluated, err := analysis.EvaluateSlide(ctx, slide, n.Data)
	if err != nil {
		return err
	}
	for i, e := range evaluated {
		var panel *tabview.Panel
		if e.Cell.HasFigure() && e.Cell.Tab != "" {
			if panel, err = tabview.Open(ctx, e, e.Cell.Tab, nil); err != nil {
				return err
			}
		}
		part, screen := placeOn(slide, i, evaluated[len(slide)-1])
		screen.Static = true
		if err := exportedCell(e, panel, part, screen).Render(ctx, out); err != nil {
			return err
		}
	}
	return nil
}
