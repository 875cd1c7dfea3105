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
)

// BenchmarkFigure is /api/v1/figure without the network.
func BenchmarkFigure(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			set, _ := dataset.Load("moons", n, 0.5, 1)
			params := models.Params{"kernel": "rbf", "gamma": 0.25}
			body, _ := json.Marshal(models.Request{Model: models.SVM, Params: params, Points: set.Points})
			site := Handler(Config{DataDir: b.TempDir()})
			defer runtime.KeepAlive(make([]byte, 32<<20)) // as Run does
			for b.Loop() {
				post := httptest.NewRequest(http.MethodPost, "/api/v1/figure", bytes.NewReader(body))
				post.Header.Set("Accept-Encoding", "gzip")
				answer := httptest.NewRecorder()
				if site.ServeHTTP(answer, post); answer.Code != http.StatusOK {
					b.Fatal(answer.Body)
				}
			}
		})
	}
}
