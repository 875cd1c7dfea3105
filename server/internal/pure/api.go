package pure

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/budget"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/server/internal/web"
	"marginalia/views/tabview"
)

func fit(j *web.Job) error {
	request, err := web.Parse(j, models.ParseRequest)
	if err != nil {
		return err
	}
	result, err := models.Fit(j.Ctx, request)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, result)
}

func crossValidate(j *web.Job) error {
	request, err := web.Parse(j, study.ParseCrossValidation)
	if err != nil {
		return err
	}
	scores, err := study.CrossValidate(j.Ctx, request, nil)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, scores)
}

// compareTime is longer than a tab's, since tuning takes thousands of fits and no reader is waiting.
const compareTime = 30 * time.Second

func compare(j *web.Job) error {
	request, err := web.Parse(j, study.ParseComparison)
	if err != nil {
		return err
	}
	ctx, cancel := budget.WithTimeout(j.Ctx, compareTime)
	defer cancel()
	standings, err := study.Compare(ctx, request, nil)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, standings)
}

// figureOfCell is the second form of a figure's request.
type figureOfCell struct {
	Notebook json.RawMessage `json:"notebook"`
	Cell     string          `json:"cell"`
	Panel    string          `json:"panel"`
	plots.Size
}

func figure(j *web.Job) error {
	format := cmp.Or(j.QueryParam("format"), "svg")
	mediaType, err := plots.MediaType(format)
	if err != nil {
		return err
	}
	drawing, err := requestedFigure(j)
	if err != nil {
		return err
	}
	// Painting cannot be stopped, and a large PNG takes 60 MB.
	if format != "svg" {
		if err := j.SlowDown(); err != nil {
			return err
		}
	}
	file, err := drawing.Encode(format)
	if err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, mediaType, file)
}

func requestedFigure(j *web.Job) (plots.Figure, error) {
	var of figureOfCell
	// The search spares the first form a second pass over its points.
	if bytes.Contains(j.Body, []byte(`"notebook"`)) {
		if err := j.Decode(&of); err != nil {
			return plots.Figure{}, err
		}
	}
	if of.Notebook != nil {
		n, err := notebook.Decode(of.Notebook)
		if err != nil {
			return plots.Figure{}, err
		}
		return tabview.CellFigure(j.Ctx, n, of.Cell, of.Panel, of.Size)
	}
	request, err := web.Parse(j, models.ParseRequest)
	if err != nil {
		return plots.Figure{}, err
	}
	e, err := analysis.EvaluateRequest(j.Ctx, request, dataset.Set{})
	if err != nil {
		return plots.Figure{}, err
	}
	return plots.Main(e, plots.Size{}), nil
}
