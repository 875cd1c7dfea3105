package pure

import (
	"context"
	"net/http"
	"strings"

	"marginalia/models/analysis/handin"
	"marginalia/models/notebook"
	"marginalia/server/internal/web"
	"marginalia/static"
	"marginalia/views"
)

// mostResults bounds the places of a table of hand-ins.
const mostResults = 1_000_000

// readWork checks one handed-in notebook. Each comes by itself, so that a class's may pass any limit together.
func readWork(ctx context.Context, n *notebook.Notebook) (none web.Answer, err error) {
	lessons, err := static.Lessons()
	if err != nil {
		return none, err
	}
	return web.JSON(handin.Read(ctx, "", n, lessons))
}

// tabulateWork sets those in one table, or with ?csv in a file.
func tabulateWork(j *web.Job) error {
	var request struct {
		All []handin.Work `json:"all"`
	}
	if err := j.Decode(&request); err != nil {
		return err
	}
	if handin.Places(request.All) > mostResults {
		return web.Invalid("These notebooks make too large a table. Open fewer of them at once.")
	}
	table := handin.NewTable(request.All)
	if !j.QueryParams().Has("csv") {
		return web.SendHTML(j, http.StatusOK, views.Results(table))
	}
	var out strings.Builder
	if err := table.WriteCSV(&out); err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, "text/csv; charset=utf-8", []byte("\uFEFF"+out.String()))
}
