package pure

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// CI also runs this as WebAssembly, under Node.
func TestASiteWithoutAServerWorksAndOffersNothingThatNeedsOne(t *testing.T) {
	const (
		// The least-squares line is y = 1.4x + 0.5.
		points = `"points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}, {"x": 4, "y": 6}]`
		cell   = `{"cell": {"id": "a", "type": "regression", "data": "d", "tab": "residuals"}, "data": {"d": {` + points + `}}}`
		book   = `{"format": "marginalia", "version": 1, "title": "Mine", "cells": [{"id": "a", "type": "text"}]}`
	)
	site := Handler(slog.Default())
	for _, c := range []struct{ request, body, want string }{
		{"GET /", "", `data-store=""`},
		{"GET /lessons/least-squares", "", `data-action="share"`},
		{"GET /static/any/icon.svg", "", "<svg"},
		{"POST /api/v1/fit", `{"model": "ols", ` + points + `}`, `"weights"`},
		{"POST /api/v1/import", "a,b\n1,2\n3,4\n", `"rows":2`},
		{"POST /ui/cell", cell, "1.4"},
		{"POST /ui/panel", cell, "<svg"},
		{"POST /ui/export", book, "Mine"},
		{"POST /ui/share?root=https://example.org/course/", book, "https://example.org/course/#notebook="},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		answer := httptest.NewRecorder()
		site.ServeHTTP(answer, httptest.NewRequest(method, path, strings.NewReader(c.body)))
		if answer.Code != http.StatusOK || !strings.Contains(answer.Body.String(), c.want) {
			t.Errorf("%s lacks %s: %d %.300s", c.request, c.want, answer.Code, answer.Body)
		}
		for _, action := range []string{"start-class", "short-link", "embed"} {
			if strings.Contains(answer.Body.String(), ` data-action="`+action+`"`) {
				t.Errorf("%s offers %s", c.request, action)
			}
		}
	}
}
