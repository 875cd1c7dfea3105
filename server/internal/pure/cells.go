package pure

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/analysis/edit"
	"marginalia/models/fastjson"
	"marginalia/models/notebook"
	"marginalia/server/internal/web"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// cellRequest is what the page sends about one cell.
type cellRequest struct {
	Cell   notebook.Cell `json:"cell"`
	Data   notebook.Sets `json:"data"`
	Screen ui.Screen     `json:"screen"`
	Edit   edit.Edit     `json:"edit"`
	sentTables
}

// sentTables holds as much of a cell's tables as a request needs: none in a drag, and else often only the columns in
// use. Then Headings lists all the columns.
type sentTables struct {
	Tables   notebook.Tables               `json:"tables"`
	Headings map[string][]notebook.Heading `json:"headings"`
}

// drawRequest is a cellRequest to draw from. Most requests are these, so they have a faster decoder (BenchmarkCell).
type drawRequest struct {
	Cell   notebook.Cell        `json:"cell"`
	Data   map[string]plainData `json:"data"`
	Screen ui.Screen            `json:"screen"`
	Memo   string               `json:"memo"`
	sentTables
}

// mostMentions is more than every measure of every fit.
const mostMentions = 2000

// plainData decodes without the checks that a file's points get.
type plainData notebook.Data

func readDrawRequest(j *web.Job) (request drawRequest, err error) {
	if err := j.DecodeWith(fastjson.Unmarshal, &request); err != nil {
		return request, err
	}
	if len(request.Screen.Peers) > notebook.MaxCells {
		return request, web.Invalid("A notebook has at most %d cells to share points with.", notebook.MaxCells)
	}
	if len(request.Screen.Mentions) > mostMentions {
		return request, web.Invalid("The words beside a figure can name at most %d measures.", mostMentions)
	}
	return request, nil
}

func (r drawRequest) evaluate(ctx context.Context, hints analysis.Hints) (*analysis.Evaluation, error) {
	sets := notebook.Sets{}
	for key, data := range r.Data {
		sets[key] = notebook.Data(data)
	}
	sets.Attach(r.Tables, r.Headings)
	cell := r.Screen.Shown(r.Cell)
	if glide := r.Screen.Glide; glide != nil {
		var err error
		if cell, sets, err = glide.Towards(cell, sets); err != nil {
			return nil, err
		}
	}
	return hints.Evaluate(ctx, cell, sets)
}

func evaluated(j *web.Job) (*analysis.Evaluation, ui.Screen, error) {
	request, err := readDrawRequest(j)
	if err != nil {
		return nil, request.Screen, err
	}
	if kept := request.Screen.Kept; kept != nil {
		request.Cell = request.Cell.Showing(*kept)
	}
	e, err := request.evaluate(j.Ctx, nil)
	return e, request.Screen, err
}

func renderCell(j *web.Job) error {
	request, err := readDrawRequest(j)
	if err != nil {
		return err
	}
	last := readMemo(request.Memo, request.Screen.Live)
	e, err := request.evaluate(j.Ctx, last.Hints)
	if err != nil {
		return err
	}
	if err := e.Read(j.Ctx, request.Screen.Mentions); err != nil {
		return err
	}
	return sendCell(j, e, request.Screen, last)
}

func renderPanel(j *web.Job) error {
	e, screen, err := evaluated(j)
	if err != nil {
		return err
	}
	if tabview.IsSlow(e.Cell.Tab) {
		if err := j.SlowDown(); err != nil {
			return err
		}
	}
	response, ahead := j.Response(), &reporter{job: j, screen: screen, reported: time.Now(), drawn: time.Now()}
	panel, err := tabview.Open(tabview.Watched(j.Ctx, ahead.stage), e, e.Cell.Tab, ahead.progress)
	switch {
	case err != nil:
		return err
	case response.Committed:
		var out bytes.Buffer
		if err := tabview.Body(panel, screen).Render(j.Ctx, &out); err != nil {
			return err
		}
		j.Finish()
		_, _ = out.WriteTo(response) // if this fails, the client has gone
		return nil
	}
	return web.SendHTML(j, http.StatusOK, tabview.Body(panel, screen))
}

func applyEdit(j *web.Job) error {
	var request cellRequest
	if err := j.Decode(&request); err != nil {
		return err
	}
	request.Data.Attach(request.Tables, request.Headings)
	edited, err := request.Edit.Apply(j.Ctx, request.Cell, request.Data)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, edited)
}

func exportCSV(j *web.Job) error {
	e, _, err := evaluated(j)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := columns.WriteCSV(e, &out); err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, "text/csv; charset=utf-8", out.Bytes())
}

func exportPython(j *web.Job) error {
	e, _, err := evaluated(j)
	if err != nil {
		return err
	}
	script, err := e.Python()
	if err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, echo.MIMETextPlainCharsetUTF8, []byte(script))
}
