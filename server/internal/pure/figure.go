package pure

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/heavy"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/plots/sheet"
	"marginalia/server/internal/web"
	"marginalia/views/export"
	"marginalia/views/ui"
)

// figureRequest has a notebook, or else its body is also a fit's request.
type figureRequest struct {
	Notebook json.RawMessage `json:"notebook"`
	Cell     string          `json:"cell"`
	export.Options
}

// figureFields are those that a figure's request may have beyond a fit's.
var figureFields = []string{"notebook", "width", "height", "font_size", "preset", "title", "caption", "film"}

// subject is what a figure's request is about. sets holds the points of the cell's steps too.
type subject struct {
	export.Options
	*analysis.Evaluation
	sets notebook.Sets
}

func readSubject(j *web.Job) (s subject, err error) {
	var request figureRequest
	// The search spares a plain fit's request further passes over its points.
	further := slices.ContainsFunc(figureFields, func(name string) bool {
		return bytes.Contains(j.Body, []byte(`"`+name+`"`))
	})
	if further {
		if err := j.Decode(&request); err != nil {
			return s, err
		}
	}
	if s.Options, err = withQuery(j, request.Options); err != nil {
		return s, err
	}
	if request.Notebook != nil {
		n, err := notebook.Decode(request.Notebook)
		if err != nil {
			return s, err
		}
		s.sets = n.Data
		s.Evaluation, err = overlays.EvaluateFigure(j.Ctx, n, request.Cell)
		return s, err
	}
	fit, err := web.Parse(j, func(body []byte) (models.Request, error) {
		if further {
			body = without(body, figureFields)
		}
		return models.ParseRequest(body)
	})
	if err != nil {
		return s, err
	}
	s.Evaluation, err = analysis.EvaluateRequest(j.Ctx, fit, dataset.Set{})
	return s, err
}

// without takes fields out of a JSON object that has been decoded before, and so cannot fail.
func without(object []byte, names []string) []byte {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(object, &fields)
	for _, name := range names {
		delete(fields, name)
	}
	object, _ = json.Marshal(fields)
	return object
}

// withQuery lets the address give the sizes, so that a fit's request can be sent as it is.
func withQuery(j *web.Job, o export.Options) (export.Options, error) {
	for name, read := range map[string]func([]byte) error{
		"width": o.Width.UnmarshalText, "height": o.Height.UnmarshalText, "font_size": o.FontSize.UnmarshalText,
	} {
		if text := j.QueryParam(name); text != "" {
			if err := read([]byte(text)); err != nil {
				return o, err
			}
		}
	}
	return o, nil
}

func figure(j *web.Job) (none web.Answer, err error) {
	format := cmp.Or(j.QueryParam("format"), "svg")
	mediaType, err := sheet.MediaType(format)
	if err != nil {
		return none, err
	}
	s, err := readSubject(j)
	if err != nil {
		return none, err
	}
	// The painting of a page cannot be stopped, and a large PNG takes 60 MB.
	if format != "svg" {
		if err := j.SlowDown(); err != nil {
			return none, err
		}
	}
	file, err := export.Figure(j.Ctx, s.Evaluation, s.sets, format, s.Options, nil)
	return web.Answer{MediaType: mediaType, Content: file}, err
}

// proofFigure answers the export dialog: how the file will look, or why there is none, and what can be filmed.
func proofFigure(j *web.Job) error {
	s, err := readSubject(j)
	if err != nil {
		return err
	}
	proof := map[string]any{"films": export.Films(s.Evaluation, s.Panel)}
	svg, err := export.Preview(j.Ctx, s.Evaluation, s.sets, s.Options)
	if refusal, refused := errors.AsType[*models.Error](err); refused {
		proof["problem"] = refusal.Message
	} else if err != nil {
		return err
	}
	proof["svg"] = string(svg)
	return web.SendJSON(j, http.StatusOK, proof)
}

// exportFile answers in lines of JSON: the progress, and last the file or an error.
func exportFile(j *web.Job) error {
	stream, reported := &web.Stream{Context: j, MediaType: echo.MIMEApplicationJSON}, time.Now()
	defer stream.Close()
	sendLine := func(value any) { stream.Send([]byte(ui.AsJSON(value) + "\n")) }
	file, err := requestedFile(j, func(done, total int) {
		if time.Since(reported) >= progressGap {
			reported = time.Now()
			sendLine(map[string]any{"progress": float64(done) / float64(total)})
		}
	})
	last := map[string]any{"file": file}
	switch {
	case err != nil && !stream.Begun():
		return err
	case err != nil:
		last = map[string]any{"error": web.Explain(err)}
	case !stream.Begun():
		return web.SendJSON(j, http.StatusOK, last)
	}
	j.Finish()
	sendLine(last)
	return nil
}

func requestedFile(j *web.Job, progress analysis.Progress) ([]byte, error) {
	format := j.QueryParam("format")
	if heavy.Absent && format != "svg" {
		return nil, heavy.Refuse() // before any progress has been sent
	}
	if !j.QueryParams().Has("whole") {
		s, err := readSubject(j)
		if err != nil {
			return nil, err
		}
		return export.Figure(j.Ctx, s.Evaluation, s.sets, format, s.Options, progress)
	}
	n, err := notebook.Decode(j.Body)
	if err != nil {
		return nil, err
	}
	if format == "ipynb" {
		return export.Jupyter(j.Ctx, n, progress)
	}
	return export.Slides(j.Ctx, n, progress)
}
