package server

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views"
)

// cellRequest is what the page sends about one cell.
type cellRequest struct {
	Cell   notebook.Cell `json:"cell"`
	Data   notebook.Sets `json:"data"`
	Screen views.Screen  `json:"screen"`
	Edit   analysis.Edit `json:"edit"`
}

func evaluated(j *job) (*analysis.Evaluation, views.Screen, error) {
	var request cellRequest
	if err := j.decode(&request); err != nil {
		return nil, request.Screen, err
	}
	if len(request.Screen.Peers) > notebook.MaxCells {
		return nil, request.Screen, invalid("A notebook has at most %d cells to share points with.", notebook.MaxCells)
	}
	e, err := analysis.Evaluate(j.ctx, request.Cell, request.Data)
	return e, request.Screen, err
}

func renderCell(j *job) error {
	e, screen, err := evaluated(j)
	if err != nil {
		return err
	}
	return sendHTML(j, http.StatusOK, views.Cell(e, screen))
}

// renderPanel reports slow work's progress as HTML comments, ahead of the panel itself.
func renderPanel(j *job) error {
	e, screen, err := evaluated(j)
	if err != nil {
		return err
	}
	if views.IsSlow(e.Cell.Tab) {
		if err := j.slowDown(); err != nil {
			return err
		}
	}
	response, reported := j.Response(), time.Now()
	panel, err := views.Open(j.ctx, e, e.Cell.Tab, func(done, total int) {
		if time.Since(reported) < 150*time.Millisecond {
			return
		}
		reported = time.Now()
		response.Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
		response.Header().Set("X-Accel-Buffering", "no")
		fmt.Fprintf(response, "<!--progress %.2f-->", float64(done)/float64(total))
		response.Flush()
	})
	switch {
	case err != nil:
		return err
	case response.Committed:
		var out bytes.Buffer
		if err := views.PanelBody(panel, screen).Render(j.ctx, &out); err != nil {
			return err
		}
		j.finish()
		_, _ = out.WriteTo(response) // if this fails, the client has gone
		return nil
	}
	return sendHTML(j, http.StatusOK, views.PanelBody(panel, screen))
}

func applyEdit(j *job) error {
	var request cellRequest
	if err := j.decode(&request); err != nil {
		return err
	}
	edited, err := request.Edit.Apply(j.ctx, request.Cell, request.Data)
	if err != nil {
		return err
	}
	return sendJSON(j, http.StatusOK, edited)
}

func exportCSV(j *job) error {
	e, _, err := evaluated(j)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := e.WriteCSV(&out); err != nil {
		return err
	}
	return send(j, http.StatusOK, "text/csv; charset=utf-8", out.Bytes())
}

func exportPython(j *job) error {
	e, _, err := evaluated(j)
	if err != nil {
		return err
	}
	script, err := e.Python()
	if err != nil {
		return err
	}
	return send(j, http.StatusOK, echo.MIMETextPlainCharsetUTF8, []byte(script))
}
