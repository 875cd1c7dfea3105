package pure

import (
	"bytes"
	"context"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/analysis/edit"
	"marginalia/models/fastjson"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/server/internal/web"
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
	// Past has the points of the steps that lie behind, for the numbers in their words.
	Past map[string]plainData `json:"past"`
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

func asSets(sent map[string]plainData) notebook.Sets {
	sets := notebook.Sets{}
	for key, data := range sent {
		sets[key] = notebook.Data(data)
	}
	return sets
}

// An evaluator fits a cell.
type evaluator func(context.Context, notebook.Cell, notebook.Sets) (*analysis.Evaluation, error)

func (r drawRequest) evaluate(ctx context.Context, evaluate evaluator) (*analysis.Evaluation, error) {
	sets := asSets(r.Data)
	sets.Attach(r.Tables, r.Headings)
	cell := r.Screen.Shown(r.Cell)
	if glide := r.Screen.Glide; glide != nil {
		var err error
		if cell, sets, err = glide.Towards(cell, sets); err != nil {
			return nil, err
		}
	}
	return evaluate(ctx, cell, sets)
}

func evaluated(ctx context.Context, j *web.Job, evaluate evaluator) (*analysis.Evaluation, error) {
	request, err := readDrawRequest(j)
	if err != nil {
		return nil, err
	}
	if kept := request.Screen.Kept; kept != nil {
		request.Cell = request.Cell.Showing(*kept)
	}
	return request.evaluate(ctx, evaluate)
}

// largeCell is the size of a request, about 500 points, from which its fits are kept for a tab that may be opened.
const largeCell = 24 << 10

func (r recent) renderCell(j *web.Job) error {
	request, err := readDrawRequest(j)
	if err != nil {
		return err
	}
	ctx, last := j.Ctx, readMemo(request.Memo, request.Screen.Live)
	if request.Cell.Tab != "" || !request.Screen.Live && len(j.Body) >= largeCell {
		ctx = analysis.Reusing(ctx, r.Store)
	}
	e, err := request.evaluate(ctx, last.Hints.Evaluate)
	if err != nil {
		return err
	}
	if err := overlays.Compute(j.Ctx, e); err != nil {
		return err
	}
	if err := e.Read(j.Ctx, request.Screen.Mentions); err != nil {
		return err
	}
	if err := e.ReadPastSteps(ctx, asSets(request.Past)); err != nil {
		return err
	}
	return sendCell(j, e, request.Screen, last)
}

func applyEdit(j *web.Job) (none web.Answer, err error) {
	var request cellRequest
	if err := j.Decode(&request); err != nil {
		return none, err
	}
	request.Data.Attach(request.Tables, request.Headings)
	return web.JSON(request.Edit.Apply(j.Ctx, request.Cell, request.Data))
}

func exportCSV(j *web.Job) (none web.Answer, err error) {
	e, err := evaluated(j.Ctx, j, analysis.Fitted)
	if err != nil {
		return none, err
	}
	var out bytes.Buffer
	err = columns.WriteCSV(e, &out)
	return web.Answer{MediaType: "text/csv; charset=utf-8", Content: out.Bytes()}, err
}

func exportPython(j *web.Job) (none web.Answer, err error) {
	e, err := evaluated(j.Ctx, j, analysis.Fitted)
	if err != nil {
		return none, err
	}
	script, err := e.Python()
	return web.Answer{MediaType: echo.MIMETextPlainCharsetUTF8, Content: []byte(script)}, err
}
