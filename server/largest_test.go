package server

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

// These tables have every point, and as many digits as the limit on a notebook allows their inputs.
func TestTheLargestTablesCanBeFittedSavedAndOpened(t *testing.T) {
	if testing.Short() {
		t.Skip("under the race detector, this work outlasts its time budget")
	}
	random := rand.New(rand.NewPCG(1, 1))
	t.Run("20 inputs at full precision", func(t *testing.T) {
		fitSaveAndOpen(t, 20, func() float64 { return -1e-6 * (1 + random.Float64()) })
	})
	t.Run("the most inputs at seven digits", func(t *testing.T) {
		fitSaveAndOpen(t, models.MaxInputs, func() float64 { return -float64(1e6+random.IntN(9e6)) / 1e6 })
	})
}

func fitSaveAndOpen(t *testing.T, count int, long func() float64) {
	data := notebook.Data{Points: make([]notebook.Point, models.MaxPoints)}
	for i := range data.Points {
		inputs := make([]float64, count-1)
		for j := range inputs {
			inputs[j] = long()
		}
		data.Points[i] = notebook.Point{X: long(), Y: long(), Inputs: models.NewInputs(inputs...), Outlier: true}
	}
	text := func(value any) string {
		encoded, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		return string(encoded)
	}
	cell := notebook.Cell{ID: "c", Type: notebook.Regression, Data: "d", Fits: []notebook.Fit{{Model: models.OLS}}}
	sets := notebook.Sets{"d": data}
	book := text(notebook.Notebook{Format: notebook.Format, Version: notebook.Version, Cells: []notebook.Cell{cell}, Data: sets})
	// A saved file has a space after each comma and colon, and a line for each point.
	file := strings.NewReplacer(",", ", ", ":", ": ", "{", "\n        {").Replace(book)

	site := openSite(t, Config{})
	site.post("/api/v1/fit", `{"model": "ols", "points": `+text(data.Points)+"}").has(http.StatusOK, `"converged":true`)
	site.post("/ui/cell", text(drawRequest{Cell: cell, Data: sets})).has(http.StatusOK, `data-fit="ols"`)
	site.spareClient().put(site, "a", 1, book).has(http.StatusOK, "true")
	var opened notebook.Notebook
	site.post("/ui/open", file).has(http.StatusOK).into(&opened)
	if points := opened.Data["d"].Points; len(points) != models.MaxPoints || points[len(points)-1] != data.Points[len(points)-1] {
		t.Errorf("%d points came back, or they changed", len(points))
	}
}
