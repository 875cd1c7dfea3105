package server

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/views"
)

func importOptions(c echo.Context) (dataset.Options, error) {
	query := c.QueryParam
	options := dataset.Options{
		X: query("x"), Y: query("y"), Class: query("class"), Sheet: query("sheet"),
		Positive: query("positive"), Negative: query("negative"), Decimal: query("decimal"), DateOrder: query("date_order"),
	}
	if echo.QueryParamsBinder(c).Bool("sample", &options.Sample).Uint64("seed", &options.Seed).BindError() != nil {
		return options, invalid("sample is true or false, and seed is a whole number from 0.")
	}
	return options, nil
}

func importFile(j *job) error {
	options, err := importOptions(j)
	if err != nil {
		return err
	}
	table, err := dataset.Read(j.ctx, j.body, options)
	if err != nil {
		return err
	}
	return sendJSON(j, table)
}

// previewImport shows what a file would do to a cell. A refusal is part of the preview, beside the choices that could lift it.
func previewImport(j *job) error {
	options, err := importOptions(j)
	if err != nil {
		return err
	}
	cell := notebook.Cell{ID: "preview", Type: j.QueryParam("type")}
	if !cell.HasFigure() || json.Unmarshal([]byte(j.QueryParam("params")), &cell.Params) != nil {
		return invalid("A preview needs the type and parameters of a regression or SVM cell.")
	}
	options.WantClass, options.NoClass = cell.Type == notebook.SVM, cell.Type != notebook.SVM
	preview := views.Preview{Name: j.QueryParam("name"), Options: options}
	width, _ := strconv.Atoi(j.QueryParam("width")) // 0 takes the default
	preview.Width = float64(width)
	if err := fillPreview(j, &preview, cell); err != nil {
		refusal := explain(err)
		if refusal.Code == codeInternal || refusal.Code == codeBusy {
			return err
		}
		preview.Refusal, preview.TooLarge = refusal.Message, refusal.Code == models.CodeTooLarge
	}
	return sendHTML(j, http.StatusOK, views.Import(preview, options.WantClass))
}

func fillPreview(j *job, preview *views.Preview, cell notebook.Cell) (err error) {
	if preview.Table, err = dataset.Read(j.ctx, j.body, preview.Options); err != nil {
		return err
	}
	// Of three or more classes, start with the first two. The reader then says which are left out.
	if classes := preview.Table.Classes; len(classes) > 2 && preview.Options.Positive == "" {
		preview.Options.Positive, preview.Options.Negative = classes[0].Name, classes[1].Name
		return fillPreview(j, preview, cell)
	}
	data, err := notebook.NewData(preview.Name, preview.Table.Set)
	if err != nil {
		return err
	}
	if preview.Outcome, err = notebook.Adopt(cell, data, cell.Type == notebook.SVM && preview.Table.Standardize); err != nil {
		return err
	}
	preview.Plot = notebook.Unfitted(preview.Outcome.Cell, preview.Outcome.Data)
	return nil
}
