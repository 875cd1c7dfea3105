// Package views renders whole pages. Its sub-packages render their parts. None is offered to other programs.
package views

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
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
	evaluated, err := overlays.EvaluateSlide(ctx, slide, n.Data)
	if err != nil {
		return err
	}
	for i, e := range evaluated {
		panel, err := openPanel(ctx, n, e)
		if err != nil {
			return err
		}
		part, screen := placeOn(slide, i, evaluated[len(slide)-1])
		screen.Static = true
		if err := exportedCell(e, panel, part, screen).Render(ctx, out); err != nil {
			return err
		}
	}
	return nil
}

// openPanel computes a figure's open tab, or a kept one. It returns nil where there is none.
func openPanel(ctx context.Context, n *notebook.Notebook, e *analysis.Evaluation) (_ *tabview.Panel, err error) {
	if figure, kept := n.Followed(e.Cell); kept {
		if e, err = analysis.Fitted(ctx, figure, n.Data); err != nil {
			return nil, err
		}
	}
	if !e.Cell.HasFigure() || e.Cell.Tab == "" {
		return nil, nil
	}
	return tabview.Open(ctx, e, e.Cell.Tab, nil)
}

// StepPages renders each step of every figure that has several, with its words, for printing a presentation.
func StepPages(ctx context.Context, n *notebook.Notebook) (map[string][]string, error) {
	pages, size := map[string][]string{}, 0
	for number, slide := range n.Slides() {
		figure := slide[len(slide)-1]
		for step := 1; step <= len(figure.Steps) && len(figure.Steps) > 1; step++ {
			then, sets, err := figure.AtStep(step, n.Data)
			if err != nil {
				return nil, err
			}
			cells := append(slices.Clone(slide[:len(slide)-1]), then)
			for i := range cells {
				cells[i].ID = fmt.Sprintf("step-%d-%d-%d", number, step, i) // which keeps the ids in the page apart
			}
			all := then.PastSets(n.Data)
			maps.Copy(all, sets)
			var page bytes.Buffer
			if err := exportSlide(ctx, &notebook.Notebook{Data: all}, cells, &page); err != nil {
				return nil, err
			}
			if size += page.Len(); size > maxExportSize {
				return nil, models.Errorf(models.CodeTooLarge, "The steps are too large to print.")
			}
			pages[figure.ID] = append(pages[figure.ID], page.String())
		}
	}
	return pages, nil
}
