package modeltest

import (
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/server"
	"marginalia/views/tabview"
)

// post requires a status, unless it is 0.
func post(t *testing.T, route string, body any, status int) string {
	t.Helper()
	text, isText := body.(string)
	if !isText {
		encoded, _ := json.Marshal(body)
		text = string(encoded)
	}
	answer := httptest.NewRecorder()
	server.Handler(server.Config{DataDir: t.TempDir()}).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, route, strings.NewReader(text)))
	if status != 0 && answer.Code != status {
		t.Fatalf("%s: %d %.300s", route, answer.Code, answer.Body)
	}
	return answer.Body.String()
}

var (
	figureName = regexp.MustCompile(`<svg[^>]* data-figure="([^"]+)"`)
	nonsense   = regexp.MustCompile(`.{0,40}(\bNaN\b|[+-]Inf\b|%!|<nil>).{0,40}`)
	// pageOnly is what serves to be clicked, which no file may carry.
	pageOnly = regexp.MustCompile(`data-set=|data-edit=|data-handle=|\(now\)|>now<`)
)

func TestEveryModelInEveryTabAndExport(t *testing.T) {
	for _, spec := range models.Specs() {
		cellType, sources := notebook.Regression, []string{"outliers", "correlated"}
		if spec.Task == models.Classification {
			cellType, sources = notebook.SVM, []string{"moons", "penguins_all"}
		}
		if spec.OneInput {
			sources = sources[:1]
		}
		kernels := notebook.Kernels(spec.Name)
		if kernels == nil || testing.Short() {
			kernels = []string{"linear"}
		}
		for i, kernel := range kernels {
			for _, source := range sources[:max(1, len(sources)-i)] {
				t.Run(spec.Name+"/"+kernel+"/"+source, func(t *testing.T) {
					t.Parallel()
					checkCell(t, notebookOf(t, cellType, spec.Name, kernel, source), spec)
				})
			}
		}
	}
}

// notebookOf has one cell: the cell's usual fits, and the model in focus, on a few points of which some are held out.
func notebookOf(t *testing.T, cellType, model, kernel, source string) *notebook.Notebook {
	set, err := dataset.Load(source, 30, 0.4, 1)
	if err != nil {
		t.Fatal(err)
	}
	every := 1 + len(set.Points)/40
	var few []models.Point
	for i := 0; i < len(set.Points); i += every {
		few = append(few, set.Points[i])
	}
	set.Points = few
	data, _ := notebook.NewData(source, set)
	d := &edit.Edited{Cell: notebook.Cell{ID: "c", Type: cellType, Data: "d"}, Data: notebook.Sets{"d": data}}
	for _, change := range []edit.Edit{
		{Action: "set", Settings: models.Params{"kernel": kernel, "standardize": true}},
		{Action: "add_fit", Name: model}, {Action: "hold_out", To: 20.0},
	} {
		if d, err = change.Apply(t.Context(), d.Cell, d.Data); err != nil {
			t.Fatal(err)
		}
	}
	return &notebook.Notebook{Format: notebook.Format, Version: notebook.Version, Cells: []notebook.Cell{d.Cell}, Data: d.Data}
}

func checkCell(t *testing.T, n *notebook.Notebook, spec *models.Spec) {
	cell := &n.Cells[0]
	ask := func(route string) string {
		t.Helper()
		body := post(t, route, map[string]any{"cell": cell, "data": n.Data}, http.StatusOK)
		if found := nonsense.FindString(body); found != "" {
			t.Errorf("%s, %s: %s", route, cell.Tab, found)
		}
		return body
	}
	figure := func(name, format string) string {
		t.Helper()
		return post(t, "/api/v1/figure?format="+format, map[string]any{"notebook": n, "cell": "c", "panel": name}, http.StatusOK)
	}
	e, err := analysis.Evaluate(t.Context(), *cell, n.Data)
	if err != nil || !e.Focus.OK() {
		t.Fatal(err, e.Problem())
	}
	for _, cell.Tab = range tabview.TabNames() {
		panel := ask("/ui/panel")
		refused := strings.Contains(html.UnescapeString(panel), spec.Title+" does not offer")
		offered := slices.Contains(tabview.OfferedTabs(e), cell.Tab)
		if offered && refused || !offered && !refused && !strings.Contains(panel, "looks into one machine") {
			t.Errorf("the tab %s is offered: %v, and refused: %v", cell.Tab, offered, refused)
		}
		for _, match := range figureName.FindAllStringSubmatch(panel, -1) {
			if found := pageOnly.FindString(figure(match[1], "svg")); found != "" {
				t.Errorf("the file of %s has %s", match[1], found)
			}
		}
	}
	cell.Tab = "equations"
	for _, cell.Layout = range []string{notebook.Overlaid, notebook.SideBySide} {
		panes := map[string]int{notebook.SideBySide: len(cell.Fits)}[cell.Layout]
		for _, drawn := range []string{ask("/ui/cell"), figure("main", "svg"), post(t, "/ui/export", n, http.StatusOK)} {
			if !strings.Contains(drawn, `data-fit="`+e.Focus.Model+`"`) || strings.Count(drawn, " data-pane=") != panes {
				t.Errorf("%s lacks the fit, or has %d panes", cell.Layout, strings.Count(drawn, " data-pane="))
			}
		}
	}
	if !strings.HasPrefix(figure("main", "pdf"), "%PDF") || !testing.Short() && !strings.HasPrefix(figure("main", "png"), "\x89PNG") {
		t.Error("a file is not of its format")
	}
	header, _, _ := strings.Cut(ask("/ui/csv"), "\n")
	script := ask("/ui/python")
	for _, fit := range e.Fits {
		if !strings.Contains(header, fit.Stored.Model+"_") || !strings.Contains(script, fit.Label) {
			t.Errorf("%s is missing from the script or from %s", fit.Label, header)
		}
	}
}
