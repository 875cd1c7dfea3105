package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// BenchmarkCell is one edit without the network, for profiling. server/internal/bench measures the whole program.
func BenchmarkCell(b *testing.B) {
	for _, c := range []struct {
		cellType string
		points   int
		live     bool
	}{{notebook.Regression, 60, false}, {notebook.SVM, 60, false}, {notebook.SVM, 200, true}, {notebook.SVM, 2000, true}} {
		b.Run(fmt.Sprint(c.cellType, c.points), func(b *testing.B) {
			set, _ := dataset.Load("moons", c.points, 0.5, 1)
			request := drawRequest{Cell: notebook.Cell{ID: "c", Type: c.cellType}, Screen: ui.Screen{Live: c.live}}
			data, _ := notebook.NewData("", set)
			if request.Data = (notebook.Sets{"": data}); c.cellType == notebook.SVM {
				request.Cell.Params = models.Params{"kernel": "rbf", "gamma": 0.25}
			}
			site := Handler(Config{DataDir: b.TempDir()})
			ask := func(body []byte, encoding string) []byte {
				post, answer := httptest.NewRequest(http.MethodPost, "/ui/cell", bytes.NewReader(body)), httptest.NewRecorder()
				post.Header.Set("Accept-Encoding", encoding)
				if site.ServeHTTP(answer, post); answer.Code != http.StatusOK {
					b.Fatal(answer.Body)
				}
				return answer.Body.Bytes()
			}
			// As on the page, the request has the memo of the answer before, and a point has moved since.
			body, _ := json.Marshal(request)
			_, memo, _ := bytes.Cut(ask(body, ""), []byte("<!--memo "))
			request.Memo = string(bytes.TrimSuffix(memo, []byte("-->")))
			data.Points[0].X += 0.01
			body, _ = json.Marshal(request)
			defer runtime.KeepAlive(make([]byte, 32<<20)) // as Run does
			b.ReportAllocs()
			for b.Loop() {
				ask(body, "gzip")
			}
		})
	}
}
