package pure

import (
	"bytes"
	"encoding/csv"
	"errors"
	"net/http"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/table"
	"marginalia/models/table/reader"
	"marginalia/server/internal/web"
	"marginalia/views"
)

// predictForFile applies the fit in focus to the rows of a file. A refusal of the file is part of the answer.
func predictForFile(j *web.Job) error {
	var request struct {
		cellRequest
		File []byte `json:"file"`
	}
	if err := j.Decode(&request); err != nil {
		return err
	}
	request.Data.Attach(request.Tables, request.Headings)
	e, err := analysis.Unfitted(request.Cell, request.Data)
	if err != nil {
		return err
	}
	if e.Focus == nil {
		return web.Invalid("This cell has no fit to predict with. Add one.")
	}
	data, err := e.Data.Settled(e.Classified)
	if err != nil {
		return err
	}
	needs := lists.Map(data.NeededColumns(e.Classified), func(c table.Column) string { return c.Name })
	shown := views.Predictions{Fit: e.Focus.Label, Needs: needs}
	file := bytes.NewBufferString("\uFEFF") // for Excel
	if len(bytes.TrimSpace(request.File)) > 0 {
		err = writePredictions(j, e, data, request.File, file, &shown)
	}
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		shown.Refusal = refusal.Message
	} else if err != nil {
		return err
	}
	var html strings.Builder
	if err := views.PredictResult(shown).Render(j.Ctx, &html); err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, map[string]string{"html": html.String(), "csv": file.String()})
}

func writePredictions(
	j *web.Job, e *analysis.Evaluation, data notebook.Data, file []byte, out *bytes.Buffer, shown *views.Predictions,
) error {
	const headRows = 6
	unseen, err := reader.ReadColumns(j.Ctx, file, data.NeededColumns(e.Classified))
	if err != nil {
		return err
	}
	inputs, err := data.InputsFrom(unseen.Table, e.Classified)
	if err != nil {
		return err
	}
	unseen.Take(inputs, data.YScale())
	request := e.Focus.Whole().Request
	if request.Predict = inputs.Points; e.Focus.Form.Spec.Has(models.OffersBands) {
		request.Interval = 0.95
	}
	result, err := models.Fit(j.Ctx, request)
	if err != nil {
		return err
	}
	start := out.Len()
	if err := unseen.WriteCSV(out, result); err != nil {
		return err
	}
	shown.Rows, shown.Predicted = unseen.Table.Len(), len(inputs.Points)
	for _, c := range unseen.Table.Columns {
		shown.Notes = append(shown.Notes, c.Assumed...)
	}
	for _, warning := range result.Warnings {
		if warning.Code != models.WarnWeightsLeftOut {
			shown.Notes = append(shown.Notes, warning.Message)
		}
	}
	if caution := e.Extrapolation(inputs.Points...); caution != "" {
		shown.Notes = append(shown.Notes, caution)
	}
	for lines := csv.NewReader(bytes.NewReader(out.Bytes()[start:])); len(shown.Head) <= min(headRows, shown.Rows); {
		row, err := lines.Read()
		if err != nil {
			return err
		}
		shown.Head = append(shown.Head, row)
	}
	return nil
}
