package pure

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/budget"
	"marginalia/models/notebook"
	"marginalia/models/table/reader"
	"marginalia/server/internal/web"
	"marginalia/views"
)

func importOptions(c echo.Context) (reader.Options, error) {
	query, lists := c.QueryParam, c.QueryParams()
	options := reader.Options{
		X: query("x"), Y: query("y"), Class: query("class"), Inputs: lists["inputs"], Sheet: query("sheet"),
		Classes: lists["classes"], Positive: query("positive"), Negative: query("negative"),
		Decimal: query("decimal"), DateOrder: query("date_order"), Encoding: query("encoding"), Header: query("header"),
		Log: lists["log"], Overrule: lists["overrule"], Name: query("name"), Where: lists["where"],
	}
	binder := echo.QueryParamsBinder(c).Bool("across", &options.Across).Bool("sample", &options.Sample)
	if binder.Uint64("seed", &options.Seed).BindError() != nil {
		return options, web.Invalid("across and sample are true or false, and seed is a whole number from 0.")
	}
	return options, nil
}

// importTime bounds the reading of one file.
const importTime = 30 * time.Second

func readTable(j *web.Job, options reader.Options) (*reader.Import, error) {
	if unpackedSize(j.Body) > 5*web.QuickBody {
		if err := j.SlowDown(); err != nil {
			return nil, err
		}
	}
	ctx, cancel := budget.WithTimeout(j.Ctx, importTime)
	defer cancel()
	table, err := reader.Read(ctx, j.Body, options)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, models.Errorf(models.CodeTooLarge,
			"The file could not be read within %.0f seconds. Save only the columns or rows you need.",
			importTime.Seconds())
	}
	return table, err
}

// unpackedSize is what a small workbook grows to, or 0 for any other file.
func unpackedSize(file []byte) (size float64) {
	if len(file) > web.QuickBody {
		return 0
	}
	if archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file))); err == nil {
		for _, part := range archive.File {
			size += float64(part.UncompressedSize64)
		}
	}
	return size
}

func importFile(j *web.Job) (none web.Answer, err error) {
	options, err := importOptions(j)
	if err != nil {
		return none, err
	}
	return web.JSON(readTable(j, options))
}

// previewImport shows what a file would do to a cell. A refusal is part of the preview, beside the choices that
// could lift it.
func previewImport(j *web.Job) error {
	options, err := importOptions(j)
	if err != nil {
		return err
	}
	cell := notebook.Cell{ID: "preview", Type: j.QueryParam("type")}
	if !cell.HasFigure() {
		return web.Invalid("A preview needs the type of a regression or SVM cell.")
	}
	options.WantClass, options.NoClass = cell.Type == notebook.SVM, cell.Type != notebook.SVM
	options.Whole = true
	// The query describes the cell's own points without listing them. A cell that is yet to be made has none.
	var own notebook.Data
	preview := views.Preview{Name: j.QueryParam("file"), Confirmed: j.QueryParam("alike")}
	if json.Unmarshal([]byte(j.QueryParam("own")), &own) == nil {
		preview.Own, _ = strconv.Atoi(j.QueryParam("count"))
		preview.Sharers, _ = strconv.Atoi(j.QueryParam("sharers"))
	}
	if preview.Own > 0 {
		options.Like = reader.Like{X: own.XLabel, Y: own.YLabel, XLog: own.XLog, YLog: own.YLog,
			Inputs: own.InputLabels, Classes: own.Classes}
	}
	if preview.Confirmed != "" { // the file's columns stand for the cell's, and so take their scales
		options.Log = []string{map[bool]string{true: "x"}[own.XLog], map[bool]string{true: "y"}[own.YLog]}
	}
	preview.Options = options
	width, _ := strconv.Atoi(j.QueryParam("width")) // 0 takes the default
	preview.Width = float64(width)
	if err := fillPreview(j, &preview, cell, own); err != nil {
		refusal := web.Explain(err)
		if refusal.Code == web.CodeInternal || refusal.Code == web.CodeBusy {
			return err
		}
		preview.Refusal, preview.TooLarge = refusal.Message, refusal.Code == models.CodeTooLarge
	}
	return web.SendHTML(j, http.StatusOK, views.Import(preview, options.WantClass))
}

func fillPreview(j *web.Job, preview *views.Preview, cell notebook.Cell, own notebook.Data) (err error) {
	if preview.Table, err = readTable(j, preview.Options); err != nil {
		return err
	}
	for _, warning := range preview.Table.Warnings {
		if warning.Code == models.CodeTooManyClasses {
			return models.Errorf(warning.Code, "%s", warning.Message)
		}
	}
	data, err := notebook.Imported(preview.Name, preview.Table.Set)
	if err != nil {
		return err
	}
	preview.Outcome = &edit.Edit{Action: "import", Points: &data, To: cell.Classifies() &&
		preview.Table.Standardize}
	preview.Outcome.Tables = notebook.Sets{"": data}.Tables()
	describeJoining(preview, cell, own, data)
	if cell.Classifies() && preview.Table.Standardize && len(data.InputLabels) > 0 {
		cell.Params = models.Params{"standardize": true} // or the widest input alone would shape the view
	}
	preview.Plot, err = analysis.Unfitted(cell, notebook.Sets{"": data})
	return err
}

// describeJoining sets the file's points beside the cell's own.
func describeJoining(preview *views.Preview, cell notebook.Cell, own, data notebook.Data) {
	if preview.Own == 0 {
		return
	}
	var err error
	if preview.Joining, err = own.Joining(data); err != nil {
		preview.NoMore = web.Explain(err).Message
		preview.NoTest = preview.NoMore
		return
	}
	if preview.Joining != nil {
		data = *preview.Joining
	}
	preview.Unlike = edit.UnlikeColumns(own, data)
	obstacle := func(asTest bool) string {
		if preview.Own > models.MaxPoints-len(data.Points) {
			return fmt.Sprintf("A cell holds at most %d points.", models.MaxPoints)
		}
		if _, err := edit.JoinedClasses(cell, own, data, asTest); err != nil {
			return web.Explain(err).Message
		}
		return ""
	}
	preview.NoMore, preview.NoTest = obstacle(false), obstacle(true)
}
