package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"marginalia/server"
)

func TestCompareGivesTheSameFromAFileANotebookAndTheAPI(t *testing.T) {
	const table = "x,y\n0,1\n1,3\n2,2\n3,5\n4,4\n5,8\n"
	const points = `[{"x":0,"y":1},{"x":1,"y":3},{"x":2,"y":2},{"x":3,"y":5},{"x":4,"y":4},{"x":5,"y":8}]`
	const fits = `"fits":[{"model":"ols"},{"model":"ridge","params":{"lambda":4}}]`
	const request = `{"points":` + points + `,` + fits + `,"folds":3,"seed":2}`
	const book = `{"format":"marginalia","version":3,"title":"","data":{"d":{"points":` + points + `}},` +
		`"cells":[{"id":"c","type":"regression","data":"d",` + fits + `,"study":{"folds":3,"fold_seed":2}}]}`
	answer := httptest.NewRecorder()
	server.Handler(server.Config{DataDir: t.TempDir()}).ServeHTTP(answer,
		httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1/api/v1/compare", strings.NewReader(request)))
	want := answer.Body.String()
	mustHold(t, want, `"difference":0,"interval":[0,0]`, `"verdict"`)
	for file, flags := range map[string]string{
		table: "--fit ols --fit ridge,lambda=4 --folds 3 --seed 2", book: "", request: "",
	} {
		if got := run(t, file, "compare - --json "+flags); strings.TrimSpace(got.stdout) != strings.TrimSpace(want) {
			t.Errorf("%.20q gives %+v, and the API %s", file, got, want)
		}
	}
	mustHold(t, run(t, table, "compare - --fit ols --fit ridge,4").stderr, "NAME=VALUE")
}
