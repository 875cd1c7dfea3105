package server

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"marginalia/models"
	"marginalia/server/internal/web"
)

// lineRequest has the least-squares line y = 1.4x + 0.5.
const lineRequest = `{"model": "ols", "points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}, {"x": 4, "y": 6}]}`

// testSite is a server on loopback.
type testSite struct {
	t   *testing.T
	url string
}

// patientLanes never time out, however busy the machine is.
func patientLanes() *web.Lanes {
	l := web.NewLanes()
	l.QuickWait, l.SlowWait = time.Hour, time.Hour
	return l
}

func openSite(t *testing.T, config Config) testSite {
	t.Helper()
	if config.DataDir == "" {
		config.DataDir = t.TempDir()
	}
	site := routes(config, patientLanes())
	defer t.Cleanup(site.Close) // first of the clean-ups, since an event stream would hold up the server's own
	return siteOf(t, site)
}

func siteOf(t *testing.T, handler http.Handler) testSite {
	running := httptest.NewServer(handler)
	t.Cleanup(running.Close)
	return testSite{t, running.URL}
}

type reply struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

// try takes headers as names and values in turn.
func (s testSite) try(method, path string, body io.Reader, headers ...string) (reply, error) {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, body)
	if err != nil {
		return reply{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return reply{s.t, response.StatusCode, response.Header, string(content)}, err
}

func (s testSite) do(method, path string, body io.Reader, headers ...string) reply {
	s.t.Helper()
	answer, err := s.try(method, path, body, headers...)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer
}

func (s testSite) get(path string, headers ...string) reply {
	s.t.Helper()
	return s.do(http.MethodGet, path, nil, headers...)
}

func (s testSite) post(path, body string, headers ...string) reply {
	s.t.Helper()
	return s.do(http.MethodPost, path, strings.NewReader(body), headers...)
}

// postLater posts in the background. A failure to get any answer has the status 0.
func (s testSite) postLater(path, body string) <-chan reply {
	answered := make(chan reply, 1)
	go func() {
		answer, err := s.try(http.MethodPost, path, strings.NewReader(body))
		if err != nil {
			answer = reply{t: s.t, body: err.Error()}
		}
		answered <- answer
	}()
	return answered
}

// has checks the status, and that the body holds each part.
func (r reply) has(status int, parts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("status %d, want %d: %.300s", r.status, status, r.body)
	}
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			r.t.Errorf("%q is not in %.600s", part, r.body)
		}
	}
	return r
}

func (r reply) into(value any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.body), value); err != nil {
		r.t.Fatalf("%v in %.300s", err, r.body)
	}
}

func (r reply) refuses(status int, code, cause string) reply {
	r.t.Helper()
	var answer struct{ Error models.Error }
	r.has(status).into(&answer)
	if answer.Error.Code != code || !strings.Contains(answer.Error.Message, cause) {
		r.t.Errorf("got %s, want the code %s and the cause %q", r.body, code, cause)
	}
	return r
}

// fullNotebook uses every field. Its figure cells are line, same-points and margin.
func fullNotebook(t *testing.T) string {
	t.Helper()
	file, err := os.ReadFile("../models/notebook/testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func titledNotebook(title string) string {
	return fmt.Sprintf(`{"format": "marginalia", "version": 1, "title": %q, "cells": [{"id": "a", "type": "text", "text": "Hello"}]}`, title)
}

var (
	svgElement = regexp.MustCompile(`(?s)<svg[^>]* data-figure=.*?</svg>`)
	notANumber = regexp.MustCompile(`NaN|[-+]Inf`)
)

// checkDrawings returns the number of figures in a text, or the first fault in it.
func checkDrawings(text string) (int, error) {
	if at := notANumber.FindStringIndex(text); at != nil {
		return 0, fmt.Errorf("not a number in %s", text[max(0, at[0]-150):min(len(text), at[1]+50)])
	}
	figures := svgElement.FindAllString(text, -1)
	for _, figure := range figures {
		decoder := xml.NewDecoder(strings.NewReader(figure))
		var err error
		for err == nil {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) {
			return 0, err
		}
	}
	return len(figures), nil
}

// logBook keeps what a server logs.
type logBook struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (b *logBook) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(p)
}

func (b *logBook) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

func (b *logBook) logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: level}))
}

// await waits for a state that is bound to come. Its deadline only keeps a failure from hanging.
func await(t *testing.T, what string, reached func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !reached(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
