package pure

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

var (
	slowFits atomic.Int32
	fitTakes time.Duration
	// From this λ on, a fit takes a minute more.
	stallsFrom = math.Inf(1)
)

// The model "slow" is a ridge that counts its fits. Each lasts for fitTakes, unless time runs out.
func init() {
	ridge, _ := models.Lookup(models.Ridge)
	slow := models.Spec{
		Name: "slow", Title: "Slow", Task: ridge.Task, Parameters: ridge.Parameters, Strength: ridge.Strength,
		Objective: ridge.Objective,
	}
	slow.Fit = func(ctx context.Context, r *models.Result) error {
		slowFits.Add(1)
		takes := fitTakes
		if r.Params.Number("lambda") >= stallsFrom {
			takes += time.Minute
		}
		select {
		case <-time.After(takes):
			return ridge.Fit(ctx, r)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	models.Register(slow)
}

const fivePoints = `[{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}, {"x": 4, "y": 6}, {"x": 5, "y": 6}]`

func slowCell(tab string, width int) string {
	return fmt.Sprintf(`{"cell": {"id": "a", "type": "regression", "data": "d", "tab": %q, "focus": 1,
		"fits": [{"model": "slow"}]}, "data": {"d": {"points": %s}},
		"screen": {"panel_width": %d}}`, tab, fivePoints, width)
}

func post(ctx context.Context, site http.Handler, path, body string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	site.ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodPost, path, strings.NewReader(body)))
	return answer
}

// fitsOf counts the fits of a fresh site, on a clock that costs no time.
func fitsOf(t *testing.T, each time.Duration, use func(*testing.T, http.Handler)) int32 {
	slowFits.Store(0)
	fitTakes = each
	synctest.Test(t, func(t *testing.T) { use(t, Handler(slog.Default())) })
	return slowFits.Load()
}

func TestACellAndItsTabAreFittedOnceUnlessTimeRanOut(t *testing.T) {
	for each, want := range map[time.Duration]int32{time.Second: 1, time.Minute: 3} {
		fits := fitsOf(t, each, func(t *testing.T, site http.Handler) {
			for _, path := range []string{"/ui/cell", "/ui/panel", "/ui/panel"} {
				answer := post(t.Context(), site, path, slowCell("residuals", 600))
				if answer.Code != http.StatusOK || strings.Contains(answer.Body.String(), "Time ran out") != (want > 1) {
					t.Errorf("%s: %d %.300s", path, answer.Code, answer.Body)
				}
			}
		})
		if fits != want {
			t.Errorf("a fit of %v was made %d times", each, fits)
		}
	}
}

// The first fits of the sweep end before a stage is due, and every later one outlasts the tab's time.
func TestQuickTilesAreShownWhileSlowOnesRun(t *testing.T) {
	fitsOf(t, 0, func(t *testing.T, site http.Handler) {
		stallsFrom = 100
		defer func() { stallsFrom = math.Inf(1) }()
		cell := strings.Replace(slowCell("sweep", 600), `"focus"`, `"study": {"values": {"lambda": [1, 2, 100, 200]}}, "focus"`, 1)
		stage, _, _ := strings.Cut(post(t.Context(), site, "/ui/panel", cell).Body.String(), `<div class="panel-body"`)
		_, stage, _ = strings.Cut(stage, "<!--stage ")
		stage, _, _ = strings.Cut(stage, "-->")
		if strings.Count(stage, "Fitting…") != 2 || !strings.Contains(stage, "RMSE") {
			t.Errorf("the first stage is %.300q", stage)
		}
	})
}

func TestAHundredReadersShareOneComputationThoughTheFirstLeaves(t *testing.T) {
	for path, c := range map[string]struct {
		body func(reader int) string
		want []string
	}{
		"/ui/panel": {
			func(reader int) string { return slowCell("crossval", 300+reader) },
			[]string{"<!--progress ", "crossval/errors"},
		},
		"/api/v1/fit": {
			func(int) string { return `{"model": "slow", "points": ` + fivePoints + `}` },
			[]string{`"objective"`},
		},
	} {
		const each = 40 * time.Millisecond
		alone := fitsOf(t, each, func(t *testing.T, site http.Handler) { post(t.Context(), site, path, c.body(0)) })
		together := fitsOf(t, each, func(t *testing.T, site http.Handler) {
			var readers sync.WaitGroup
			first, leave := context.WithCancel(t.Context())
			readers.Go(func() { post(first, site, path, c.body(0)) })
			synctest.Wait()
			for reader := range 100 {
				readers.Go(func() {
					answer := post(t.Context(), site, path, c.body(reader))
					for _, want := range c.want {
						if answer.Code != http.StatusOK || !strings.Contains(answer.Body.String(), want) {
							t.Errorf("%s lacks %s: %d %.300s", path, want, answer.Code, answer.Body)
						}
					}
				})
			}
			synctest.Wait()
			leave()
			readers.Wait()
		})
		if together != alone || alone == 0 {
			t.Errorf("%s: %d fits for all, and %d for one", path, together, alone)
		}
	}
}

// One site answers a series of cells that differ in one thing each, so nothing that it keeps may show.
func TestAKeptTabIsTheOneThatAFreshEvaluationDraws(t *testing.T) {
	site := Handler(slog.Default())
	for cellType, source := range map[string]string{notebook.Regression: "outliers", notebook.SVM: "moons"} {
		set, _ := dataset.Load(source, 24, 0.4, 1)
		data, _ := notebook.NewData(source, set)
		cell, sets := notebook.Cell{ID: "c", Type: cellType, Data: "d"}, notebook.Sets{"d": data}
		for _, o := range overlays.All {
			if o.Computes != nil && (o.In == "" || o.In == cellType) {
				cell.Show = append(cell.Show, o.Name)
			}
		}
		check := func(width float64) {
			t.Helper()
			screen := ui.Screen{PanelWidth: width}
			e, err := analysis.Evaluate(t.Context(), cell, sets)
			if err != nil {
				t.Fatal(err)
			}
			panel, _ := tabview.Open(t.Context(), e, cell.Tab, nil)
			want, _ := draw(t.Context(), panel, screen)
			got := post(t.Context(), site, "/ui/panel", ui.AsJSON(map[string]any{"cell": cell, "data": sets, "screen": screen}))
			if len(want) == 0 || !strings.HasSuffix(got.Body.String(), string(want)) {
				t.Errorf("%s, %s, %v wide: %.300s", cellType, cell.Tab, width, got.Body)
			}
		}
		for _, cell.Tab = range tabview.TabNames() {
			check(900)
			check(340)
		}
		cell.Tab = "points"
		for _, change := range []func(*notebook.Point){
			func(p *notebook.Point) { p.X += 0.5 },
			func(p *notebook.Point) { p.Y += 0.5 },
			func(p *notebook.Point) { p.Outlier = !p.Outlier },
			func(*notebook.Point) { cell.ExcludeOutliers = true },
			func(*notebook.Point) { cell.Params = models.Params{"standardize": true} },
			func(p *notebook.Point) { p.Outlier, p.Test = false, true },
			func(p *notebook.Point) { p.Test = false },
			func(p *notebook.Point) { p.Class = max(0, len(data.Classes)-1-p.Class) },
		} {
			change(&data.Points[0])
			check(900)
		}
	}
}
