package server

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/server/internal/web"
)

func awaitIdle(t *testing.T, l *web.Lanes) {
	t.Helper()
	await(t, "no lane or byte is held", func() bool { return len(l.QuickLane)+len(l.SlowLane) == 0 && l.HeldBytes.Load() == 0 })
}

// crowdedSite has one lane of each kind, and at /heavy a small request that works until it is released or stopped.
type crowdedSite struct {
	testSite
	*web.Lanes
	release          chan struct{}
	started, stopped atomic.Int32
}

func openCrowdedSite(t *testing.T, adjust func(*web.Lanes)) *crowdedSite {
	c := &crowdedSite{Lanes: patientLanes(), release: make(chan struct{})}
	c.QuickLane, c.SlowLane, c.QuickTime = make(chan struct{}, 1), make(chan struct{}, 1), time.Hour
	adjust(c.Lanes)
	e := routes(Config{DataDir: t.TempDir()}, c.Lanes)
	e.POST("/heavy", c.Quick(func(j *web.Job) error {
		c.started.Add(1)
		select {
		case <-c.release:
			return web.SendJSON(j, http.StatusOK, "done")
		case <-j.Ctx.Done():
			c.stopped.Add(1)
			return j.Ctx.Err()
		}
	}))
	c.testSite = siteOf(t, e)
	return c
}

func TestHeavyWorkTakesTurnsAndLeavesTheQuickLanesFree(t *testing.T) {
	site := openCrowdedSite(t, func(l *web.Lanes) { l.QuickTime = time.Millisecond })
	var answers []<-chan reply
	for range 4 {
		answers = append(answers, site.postLater("/heavy", "{}"))
	}
	await(t, "one runs on and three wait", func() bool { return site.stopped.Load() == 3 && len(site.SlowLane) == 1 && len(site.QuickLane) == 0 })
	// A refusal takes no time, so it cannot overrun here however busy the machine is.
	site.post("/api/v1/fit", "{}").refuses(http.StatusBadRequest, "invalid", "model")
	if n := site.started.Load(); n != 4 {
		t.Errorf("work started %d times before any had ended", n)
	}
	close(site.release)
	for _, answer := range answers {
		(<-answer).has(http.StatusOK, "done")
	}
	awaitIdle(t, site.Lanes)
}

func TestOnlySlowWorkWaitsForSlowLanes(t *testing.T) {
	site := openCrowdedSite(t, func(l *web.Lanes) { l.SlowWait = time.Millisecond })
	large := strings.Repeat(" ", web.QuickBody)
	site.SlowLane <- struct{}{}
	const crossval = `{"cell": {"id": "a", "type": "svm", "tab": "crossval"}, "data": {"": {"points": []}}}`
	for path, body := range map[string]string{
		"/api/v1/fit": lineRequest + large, "/api/v1/crossval": lineRequest, "/api/v1/figure?format=png": lineRequest, "/api/v1/import": "1,2\n" + large,
		"/ui/panel": crossval, "/ui/export": titledNotebook("A"), "/ui/open?link": packLink(titledNotebook("A") + strings.Repeat(large, 6)),
	} {
		if site.post(path, body).refuses(http.StatusServiceUnavailable, web.CodeBusy, "Try again").header.Get("Retry-After") == "" {
			t.Errorf("%s does not say when to try again", path)
		}
	}
	for path, body := range map[string]string{"/api/v1/fit": lineRequest, "/api/v1/figure": lineRequest, "/api/v1/import": "1,2\n3,4\n", "/ui/cell": crossval} {
		site.post(path, body).has(http.StatusOK)
	}
	<-site.SlowLane
	awaitIdle(t, site.Lanes)
}

func TestAnOverloadedServerSaysSoAndStaysHealthy(t *testing.T) {
	site := openCrowdedSite(t, func(l *web.Lanes) { l.QuickWait = time.Millisecond })
	site.QuickLane <- struct{}{}
	site.post("/api/v1/fit", lineRequest).refuses(http.StatusServiceUnavailable, web.CodeBusy, "busy")
	if site.get("/", "Accept", "text/html").has(http.StatusServiceUnavailable, "busy").header.Get("Refresh") == "" {
		t.Error("the page would not load itself again")
	}
	site.get("/healthz").has(http.StatusOK)
}

// begin sends the head of a request and the start of its body.
func (s testSite) begin(path string, length int, start string) net.Conn {
	s.t.Helper()
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	if err == nil {
		s.t.Cleanup(func() { _ = connection.Close() })
		_, err = fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n%s", path, length, start)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return connection
}

func (s testSite) replyOn(connection net.Conn) reply {
	s.t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // what is missing fails the test anyway
	return reply{s.t, response.StatusCode, response.Header, string(body)}
}

func TestAClosedConnectionStopsItsWork(t *testing.T) {
	site := openCrowdedSite(t, func(l *web.Lanes) { l.QuickTime = time.Millisecond })
	running := site.begin("/heavy", 2, "{}")
	await(t, "the first runs", func() bool { return len(site.SlowLane) == 1 })
	waiting := site.begin("/heavy", 2, "{}")
	await(t, "the second waits", func() bool { return site.stopped.Load() == 1 })
	_ = waiting.Close()
	await(t, "the second has left", func() bool { return site.HeldBytes.Load() == 2 })
	_ = running.Close()
	awaitIdle(t, site.Lanes)
	if started, stopped := site.started.Load(), site.stopped.Load(); started != 2 || stopped != 2 {
		t.Errorf("%d started, and %d were stopped", started, stopped)
	}
}

func TestSlowClientsHoldNoLane(t *testing.T) {
	site := openCrowdedSite(t, func(*web.Lanes) {})
	var slow []net.Conn
	for range 20 {
		slow = append(slow, site.begin("/api/v1/fit", len(lineRequest), lineRequest[:10]))
	}
	await(t, "all have begun", func() bool { return site.HeldBytes.Load() == 200 })
	site.post("/api/v1/fit", lineRequest).has(http.StatusOK)
	fmt.Fprint(slow[0], lineRequest[10:])
	site.replyOn(slow[0]).has(http.StatusOK, `"weights"`)
	for _, connection := range slow {
		_ = connection.Close()
	}
	awaitIdle(t, site.Lanes)
}

func TestSmallWorkPassesWhenMemoryIsFull(t *testing.T) {
	site := openCrowdedSite(t, func(*web.Lanes) {})
	site.HeldBytes.Add(web.MaxHeldBytes)
	site.post("/api/v1/fit", lineRequest+strings.Repeat(" ", web.QuickBody)).refuses(http.StatusServiceUnavailable, web.CodeBusy, "busy")
	site.post("/api/v1/fit", lineRequest+strings.Repeat(" ", web.QuickBody/2)).has(http.StatusOK)
	site.post("/ui/export", fullNotebook(t)).refuses(http.StatusServiceUnavailable, web.CodeBusy, "busy") // a large answer
	site.HeldBytes.Add(-web.MaxHeldBytes)
	awaitIdle(t, site.Lanes)
}

func TestBodiesPastTheLimit(t *testing.T) {
	site := openCrowdedSite(t, func(*web.Lanes) {})
	padded := func(size int) string { return lineRequest + strings.Repeat(" ", size-len(lineRequest)) }
	site.post("/api/v1/fit", padded(20<<20)).has(http.StatusOK)
	chunked := io.MultiReader(strings.NewReader(padded(20<<20 + 1)))
	site.do(http.MethodPost, "/api/v1/fit", chunked).refuses(http.StatusRequestEntityTooLarge, "too_large", "20 MB")
	site.do(http.MethodPost, "/api/v1/fit", io.MultiReader(strings.NewReader(lineRequest))).has(http.StatusOK)
	// The length alone is enough to refuse.
	site.replyOn(site.begin("/api/v1/import", 20<<20+1, "")).refuses(http.StatusRequestEntityTooLarge, "too_large", "20 MB")
	site.post("/api/v1/import", padded(9<<20)).has(http.StatusOK, `"rows":4`)
	awaitIdle(t, site.Lanes)
}

func packLink(text string) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = io.WriteString(packer, text) // a Buffer never fails
	_ = packer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestJSONThatWouldFillTheMemoryIsNeverDecoded(t *testing.T) {
	site := openSite(t, Config{})
	const head = `{"format": "marginalia", "version": 1, "notebook": 1, "cells": [`
	for _, c := range []struct {
		body        string
		status      int
		code, cause string
	}{
		{head + strings.Repeat("{},", 200_000) + "{}]}", 413, "too_large", "too many items"},
		{head + strings.Repeat("0,", 200_000) + "0]}", 413, "too_large", "too many items"},
		{head + `], "data": {` + strings.Repeat(`"a": null,`, 3000) + `"b": null}}`, 413, "too_large", "2000 fields"},
		{strings.Repeat("[", 200_000), 400, "invalid", "nested"},
	} {
		for path := range strings.FieldsSeq("/api/v1/fit /api/v1/figure /api/v1/crossval /ui/cell /ui/panel /ui/edit /ui/csv /ui/python /ui/open /ui/share /ui/export") {
			site.post(path, c.body).refuses(c.status, c.code, c.cause)
		}
		site.post("/ui/open?link", packLink(c.body)).refuses(c.status, c.code, c.cause)
	}
	site.post("/ui/open?link", packLink(titledNotebook("A")+strings.Repeat(" ", 21<<20))).refuses(http.StatusRequestEntityTooLarge, "too_large", "20 MB")
}

func TestTheFullestNotebookIsNotTooBulky(t *testing.T) {
	task := notebook.Task{Conditions: make([]notebook.Condition, notebook.MaxConditions)}
	settings := notebook.Settings{Params: models.Params{"c": 1}, Suggested: models.Params{"c": 1}}
	cell := notebook.Cell{
		Text: `\"` + strings.Repeat("[{,", 50), Settings: settings, Controls: make([]string, 40), Show: make([]string, 12),
		Fits: slices.Repeat([]notebook.Fit{{Settings: settings}}, notebook.MaxFits), MyLine: &notebook.Line{},
		Study: notebook.Study{Folds: 5, Values: map[string][]float64{"c": make([]float64, notebook.MaxSweepValues)}},
	}
	for range notebook.MaxTasks {
		cell.Tasks = append(cell.Tasks, task)
	}
	n := notebook.Notebook{Data: map[string]notebook.Data{}}
	for i := range notebook.MaxCells {
		n.Cells = append(n.Cells, cell)
		n.Data[fmt.Sprint(i)] = notebook.Data{
			Points: make([]notebook.Point, notebook.MaxPoints/notebook.MaxCells), Classes: make([]string, 2), View: &notebook.View{}, Source: &notebook.Source{},
		}
	}
	if err := notebook.CheckBulk([]byte(asJSON(t, map[string]any{"notebook": n}))); err != nil {
		t.Error(err)
	}
}
