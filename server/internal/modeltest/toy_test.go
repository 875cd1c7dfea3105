package modeltest

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"marginalia/models"
	"marginalia/models/flags"
)

// The toy predicts the mean y of the k points nearest in x. This file is all that there is of it.
func init() {
	models.Register(models.Spec{
		Name: "toy", Title: "Neighbours", Help: "a local mean", Task: models.Regression, Strength: "neighbours",
		Parameters: []models.Parameter{{
			Name: "neighbours", Label: "Neighbours k", Symbol: "k", Kind: "integer", Default: 2.0,
			Min: 1, Max: 20, SliderMin: 1, SliderMax: 20, Low: "jagged", High: "level", Smoother: +1, Own: true,
		}},
		Fit: func(_ context.Context, r *models.Result) error {
			sample := r.Sample()
			k := min(int(r.Params.Number("neighbours")), len(sample))
			r.Adopt(func(at models.Point) (mean float64) {
				for _, p := range slices.SortedStableFunc(slices.Values(sample), func(a, b models.Point) int {
					return cmp.Compare(math.Abs(a.X-at.X), math.Abs(b.X-at.X))
				})[:k] {
					mean += p.Y / float64(k)
				}
				return mean
			})
			return nil
		},
	})
}

const toyPoints = `[{"x": 0, "y": 0}, {"x": 1, "y": 2}, {"x": 3, "y": 4}, {"x": 7, "y": 10}, {"x": 12, "y": 6}]`

func toyCell(tab string) string {
	return `{"data": {"d": {"points": ` + toyPoints + `}},
		"cell": {"id": "c", "type": "regression", "data": "d", "fits": [{"model": "toy"}], "tab": "` + tab + `"}}`
}

func TestAToyModelGetsWhatItsDeclarationImplies(t *testing.T) {
	for _, c := range []struct {
		route, body string
		has, lacks  []string
	}{
		{
			"/ui/cell", toyCell(""),
			[]string{`data-fit="toy"`, "Neighbours k", `data-bind="cell.fits.0.params.neighbours"`, "jagged", "a local mean"},
			[]string{"Penalty λ", `aria-label="Kernel"`, `data-tab="weights"`, `data-tab="kernel"`},
		},
		{"/ui/panel", toyCell("sweep"), []string{"sweep/tiles", "k = 3", "sweep/error"}, []string{"λ", "sweep/weights"}},
		{"/ui/panel", toyCell("crossval"), []string{"crossval/errors", "lowest at <b>k = "}, []string{"λ"}},
		// The point at x = 3 and its neighbour have y = 4 and 2.
		{"/ui/csv", toyCell(""), []string{"toy_fitted,toy_residual\n", "\n3,4,false,3,1\n"}, []string{"alpha", "leverage"}},
		{"/api/v1/fit", `{"model": "toy", "predict": [{"x": 9}], "points": ` + toyPoints + `}`, []string{`"predictions":[8]`}, []string{"alpha"}},
		{"/api/v1/crossval", `{"model": "toy", "points": ` + toyPoints + `}`, []string{`"parameter":"neighbours"`}, nil},
		{"/ui/panel", toyCell("kernel"), []string{"Neighbours does not offer “Kernel”"}, []string{"<svg"}},
		{"/ui/panel", toyCell("weights"), []string{"Neighbours does not offer “Weight space”"}, []string{"<svg"}},
	} {
		body := post(t, c.route, c.body, http.StatusOK)
		for _, part := range c.has {
			if !strings.Contains(body, part) {
				t.Errorf("%s lacks %q", c.route, part)
			}
		}
		for _, part := range c.lacks {
			if strings.Contains(body, part) {
				t.Errorf("%s has %q", c.route, part)
			}
		}
	}
}

func TestAToyModelBorrowsNothing(t *testing.T) {
	for route, body := range map[string]string{
		"/ui/python":  toyCell(""),
		"/api/v1/fit": `{"model": "toy", "interval": 0.95, "points": ` + toyPoints + `}`,
	} {
		var answer struct{ Error models.Error }
		if text := post(t, route, body, 0); json.Unmarshal([]byte(text), &answer) != nil || answer.Error.Message == "" || answer.Error.Code == "internal" {
			t.Errorf("%s gives %.200s", route, text)
		}
	}
}

func TestAToyModelsParameterIsAFlag(t *testing.T) {
	cli := struct {
		Parameters kong.Plugins `embed:""`
	}{kong.Plugins{flags.Parameters()}}
	if _, err := kong.Must(&cli).Parse([]string{"--neighbours", "3"}); err != nil {
		t.Fatal(err)
	}
	if given := flags.Given(cli.Parameters[0]); len(given) != 1 || given["neighbours"] != 3.0 {
		t.Errorf("the flag gives %v", given)
	}
}
