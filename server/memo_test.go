package server

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// completed puts the pieces of an earlier answer back into a later one, as the page does.
func completed(short, earlier string) string {
	parts, held := strings.Split(short, "<!--piece-->"), strings.Split(earlier, "<!--piece-->")
	for i := range parts {
		if number, err := strconv.Atoi(parts[i]); err == nil {
			parts[i] = held[number]
		}
	}
	return strings.Join(parts, "")
}

// dragged is a cell of 200 points and two fits, of which one point moves.
type dragged struct {
	testSite
	request drawRequest
}

type drawRequest struct {
	Cell   notebook.Cell `json:"cell"`
	Data   notebook.Sets `json:"data"`
	Screen ui.Screen     `json:"screen"`
	Memo   string        `json:"memo"`
}

// memoFields reads a memo.
func memoFields(t *testing.T, memo string) (fields struct {
	Pieces []uint32       `json:"pieces"`
	Hints  analysis.Hints `json:"hints,omitempty"`
}) {
	t.Helper()
	reply{t: t, body: memo}.into(&fields)
	return fields
}

func startDrag(t *testing.T) *dragged {
	t.Helper()
	set, _ := dataset.Load("moons", 200, 0.5, 1)
	data, _ := notebook.NewData("", set)
	data.View = &notebook.View{X: [2]float64{-5, 5}, Y: [2]float64{-4, 4}}
	cell := notebook.Cell{ID: "c", Type: notebook.SVM, Layout: notebook.SideBySide}
	cell.Params, cell.Fits = models.Params{"kernel": "rbf", "gamma": 0.25}, []notebook.Fit{{Model: "svm"}, {Model: "svm"}}
	cell.Fits[1].Set("c", 30.0)
	return &dragged{openSite(t, Config{}), drawRequest{Cell: cell, Data: notebook.Sets{"": data}}}
}

func (d *dragged) frame(live bool, memo string) (markup, next string) {
	d.t.Helper()
	d.request.Screen, d.request.Memo = ui.Screen{Live: live}, memo
	markup, next, _ = strings.Cut(d.post("/ui/cell", asJSON(d.t, d.request)).has(http.StatusOK).body, "<!--memo ")
	return markup, strings.TrimSuffix(next, "-->")
}

func TestAnAnswerLeavesOutWhatThePageHolds(t *testing.T) {
	for _, live := range [][2]bool{{false, false}, {false, true}, {true, true}, {true, false}} {
		d := startDrag(t)
		first, memo := d.frame(live[0], "")
		d.request.Data[""].Points[0].X += 0.05
		whole, _ := d.frame(live[1], "")
		short, _ := d.frame(live[1], asJSON(t, map[string]any{"pieces": memoFields(t, memo).Pieces})) // a hint would change the rounding
		if len(short) > len(whole)*2/3 || !strings.Contains(short, `data-point="0"`) {
			t.Errorf("%v: %d bytes, for %d", live, len(short), len(whole))
		}
		if completed(short, first) != completed(whole, "") {
			t.Errorf("%v: with its pieces back, the answer differs from a whole one", live)
		}
	}
}

func TestAMemoChangesNoResult(t *testing.T) {
	d := startDrag(t)
	atRest, _ := d.frame(false, "")
	moving, memo := d.frame(true, "")
	if hints := memoFields(t, memo).Hints; len(hints) != 2 || len(hints[1][0]) != 200 {
		t.Fatalf("the memo is %.200s", memo)
	}
	misleading := `{"hints": [[[` + strings.Repeat("1e300,-1,7,0,", 49) + `1,1,1,1]], [[1], [2]], null, [[3]]]}`
	for _, memo := range []string{memo, misleading, "{", `{"pieces": [-1]}`, `{"pieces": [1, 2, 3]}`} {
		if got, _ := d.frame(false, memo); completed(got, moving) != completed(atRest, "") {
			t.Errorf("%.40s changes the cell at rest", memo)
		}
		got, _ := d.frame(true, memo)
		roles := regexp.MustCompile(`data-point="\d+" data-role="\w+"`)
		if !slices.Equal(roles.FindAllString(completed(got, moving), -1), roles.FindAllString(moving, -1)) {
			t.Errorf("%.40s changes the support vectors", memo)
		}
	}
}

func TestAnswersSayHowLongTheServerTook(t *testing.T) {
	timing := openSite(t, Config{}).post("/api/v1/fit", lineRequest).has(http.StatusOK).header.Get("Server-Timing")
	if !regexp.MustCompile(`^app;dur=\d+\.\d`).MatchString(timing) {
		t.Errorf("got %q", timing)
	}
}
