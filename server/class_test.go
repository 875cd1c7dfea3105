package server

import (
	"context"
	"encoding/csv"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/classroom/storage"
)

func TestNATSWaitsUntilAClassStarts(t *testing.T) {
	dir := t.TempDir()
	site := openSite(t, Config{DataDir: dir})
	page := site.get("/join").has(http.StatusOK, `id="join-code"`)
	site.get("/join/kp7-rwm").has(http.StatusOK, `id="join-code"`)
	stranger(site, "KP7RWM").say("join", "{}").refuses(http.StatusNotFound, room.CodeNoRoom, "No class")
	if _, err := os.Stat(filepath.Join(dir, "classes")); err == nil {
		t.Error("the data folder holds classes")
	}
	page.lacks("js/classroom/")
	site.get("/").has(http.StatusOK, `data-action="start-class"`).lacks("js/classroom/", "classroom.css")
}

func TestAPollFromStartToEnd(t *testing.T) {
	site := openSite(t, Config{})
	teacher := startClassOn(site, classNotebook)
	if !regexp.MustCompile(`^[^0OQD1IL2Z5S6G8BUV]{6}$`).MatchString(teacher.code) {
		t.Errorf("the code is %q", teacher.code)
	}
	teacher.start(classNotebook).has(http.StatusOK, teacher.code) // a proxy's repeat
	screen := teacher.listen()

	typed := strings.ToLower(teacher.code[:3] + "-" + teacher.code[3:])
	ann, bob, cy := stranger(site, typed), teacher.newStudent(), teacher.newStudent()
	ann.does("join", "{}")
	ann.does("join", "{}")
	screen.hears("room", `"students":3`)
	phone := ann.listen()

	teacher.does("decide", `{"slide": ["poll", "why"]}`)
	phone.hears("frame/poll", "Commit to my guess")
	for range 2 {
		ann.does("work", `{"cell": "poll", "guess": "Yes", "stamp": {"page": "a", "count": 1}}`)
		ann.does("work", `{"cell": "poll", "guess": "No", "stamp": {"page": "a", "count": 2}}`)
	}
	ann.does("work", `{"cell": "poll", "guess": "Yes", "stamp": {"page": "a", "count": 1}}`)
	bob.does("work", `{"cell": "poll", "guess": "No"}`)
	teacher.board("poll").has(http.StatusOK, `data-answered="2"`).lacks("data-count", "<rect", "BECAUSE", "✓")
	teacher.does("decide", `{"cell": "poll", "shown": true}`)
	teacher.board("poll").has(http.StatusOK, `data-count="2"`).lacks("BECAUSE", "✓")
	phone.soFar().lacks("BECAUSE", "HENCE", `"correct"`, `"guess":`, "MY OWN WORDS", "least-squares", "Your guess:")

	teacher.does("decide", `{"cell": "poll", "revealed": true}`)
	phone.hears("cell/poll", `"correct":2,"answer":"BECAUSE`)
	bob.say("work", `{"cell": "poll", "guess": "Yes"}`).refuses(http.StatusForbidden, room.CodeRefused, "stands")
	cy.does("work", `{"cell": "poll", "guess": "Sometimes"}`)
	teacher.board("poll").has(http.StatusOK, `data-answered="3"`, `data-count="0"`, `data-count="2"`, "BECAUSE")

	teacher.does("decide", `{"locked": true}`)
	stranger(site, teacher.code).say("join", "{}").refuses(http.StatusForbidden, room.CodeRefused, "closed the door")
	ann.does("join", "{}")
	reply{t: t, body: ann.listen().hears("work", `"guess":"No"`)}.lacks("Sometimes")
	teacher.does("decide", `{"end": true}`)
	phone.hears("room", `"ended":true`)
	phone.soFar().lacks("HENCE")
	ann.say("work", `{"cell": "why", "guess": "So"}`).refuses(http.StatusForbidden, room.CodeRefused, "ended")

	want := [][]string{
		{"1", "guess", "No", "true", ""}, {"2", "guess", "Sometimes", "false", "late"}, {"3", "guess", "No", "true", ""},
	}
	if got := resultsOf(teacher); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the results are %q, want %q", got, want)
	}
}

// resultsOf returns the columns from student to note.
func resultsOf(teacher person) (rows [][]string) {
	teacher.t.Helper()
	records, err := csv.NewReader(strings.NewReader(teacher.insist("results", "{}").has(http.StatusOK).body)).ReadAll()
	if err != nil {
		teacher.t.Fatal(err)
	}
	for _, record := range records[1:] {
		rows = append(rows, record[2:7])
	}
	return rows
}

func TestTypedAnswersStayTextAndAwaitThePick(t *testing.T) {
	teacher := startClassOn(openSite(t, Config{}), classNotebook)
	ann, bob, cy := teacher.newStudent(), teacher.newStudent(), teacher.newStudent()
	ann.does("work", `{"cell": "why", "guess": "<b>Bold</b> $x$"}`)
	bob.does("work", `{"cell": "why", "guess": " <B>bold</b>  $X$"}`)
	cy.does("work", `{"cell": "why", "guess": "=1+1"}`)
	teacher.does("decide", `{"cell": "why", "shown": true, "revealed": false}`)
	teacher.board("why").has(http.StatusOK, `data-answered="3"`).lacks("Bold", "1+1")

	list := teacher.does("board", `{"cell": "why", "picking": true}`)
	list.has(http.StatusOK, "&lt;b&gt;Bold&lt;/b&gt; $x$", "× 2")
	ids := regexp.MustCompile(`typed\.(\w+)`).FindAllStringSubmatch(list.body, -1)
	teacher.does("decide", `{"cell": "why", "pick": %q}`, ids[1][1])
	teacher.board("why").has(http.StatusOK, "=1+1").lacks("Bold")
	if got := resultsOf(teacher)[2][2]; got != "'=1+1" {
		t.Errorf("a spreadsheet gets %q", got)
	}
	cy.does("work", `{"cell": "why", "guess": "Something rude"}`)
	teacher.board("why").lacks("rude")
}

func TestOnlyTheTeachersKeyDecidesOrReads(t *testing.T) {
	var log logBook
	site := openSite(t, Config{Log: log.logger(slog.LevelDebug)})
	teacher, other := startClassOn(site, classNotebook), startClassOn(site, classNotebook)
	student, neighbour := teacher.newStudent(), other.newStudent()
	for _, route := range []string{"open", "decide", "notebook", "drag", "board", "points", "results", "summary", "seats", "delete"} {
		student.say(route, "{}").refuses(http.StatusForbidden, room.CodeRefused, "Only the teacher")
		for _, key := range []string{"", other.key, neighbour.key} {
			person{site, teacher.code, key}.say(route, "{}").refuses(http.StatusNotFound, room.CodeNoRoom, "No class")
		}
	}
	person{site, teacher.code, neighbour.key}.say("work", `{"cell": "poll", "guess": "No"}`).has(http.StatusNotFound)
	site.get("/ui/class/"+teacher.code+"/events", keyHeader, neighbour.key).has(http.StatusNotFound)
	for _, code := range []string{"*", ">", teacher.code + ".seat"} {
		stranger(site, code).say("join", "{}").has(http.StatusNotFound)
	}
	teacher.does("open", "{}").lacks(teacher.key)
	reply{t: t, body: log.String()}.lacks(teacher.key, student.key, teacher.code)
}

func TestClassMessagesAreBounded(t *testing.T) {
	site := openSite(t, Config{})
	teacher := startClassOn(site, classNotebook)
	student := teacher.newStudent()
	for body, cause := range map[string]string{
		`{"cell": "poll", "guess": "Perhaps"}`:                            "not an answer",
		`{"cell": "fit", "guess": "No"}`:                                  "not an answer",
		`{"cell": "fit", "solved": [1]}`:                                  "no such task",
		`{"cell": "poll", "points": [{"x": 1, "y": 1}]}`:                  "no figure",
		`{"cell": "fit", "points": [{"x": 1e99, "y": 1}]}`:                "coordinate",
		`{"cell": "fit", "line": {"x": [1, 1], "y": [0, 1]}}`:             "two different points",
		`{"cell": "a.b", "guess": "No"}`:                                  "not in the teacher",
		`{"cell": "why", "guess": "` + strings.Repeat("é", 1001) + `"}`:   "1000 characters",
		`{"cell": "why", "guess": "` + strings.Repeat("a", 20_000) + `"}`: "16 KB",
	} {
		if answer := student.say("work", body); answer.status/100 != 4 || !strings.Contains(answer.body, cause) {
			t.Errorf("%.60s got %d %s", body, answer.status, answer.body)
		}
	}
	many := strings.Repeat(`{"x": 1.2345678, "y": 2.3456789},`, 20_000)
	large := strings.Replace(classNotebook, `{"x": 1, "y": 2},`, many, 1)
	stranger(site, "").start(large).refuses(http.StatusRequestEntityTooLarge, "too_large", "500 KB")
	person{site, "", "short"}.start(classNotebook).has(http.StatusBadRequest)

	await(t, "a flood is refused", func() bool {
		return student.say("work", `{"cell": "poll", "guess": "No"}`).status == http.StatusTooManyRequests
	})
	teacher.newStudent().does("work", `{"cell": "poll", "guess": "No"}`)
}

func TestFollowersGetOnePictureOfADrag(t *testing.T) {
	teacher := startClassOn(openSite(t, Config{}), classNotebook)
	ann, bob := teacher.newStudent().listen(), teacher.newStudent().listen()
	teacher.does("decide", `{"slide": ["fit"]}`)
	whole := ann.hears("frame/fit", `data-point=\"3\"`)
	reply{t: t, body: whole}.lacks(`data-solved=\"true\"`, `data-point=\"4\"`)

	const moved = `{"points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}, {"x": 4, "y": 6}, {"x": 3, "y": 3}]}`
	teacher.does("drag", `{"cell": {"id": "fit", "type": "regression", "data": "d"}, "data": {"d": %s}}`, moved)
	if ann.hears("drag", `data-point=\"4\"`) != bob.hears("drag", `data-point=\"4\"`) {
		t.Error("two followers got different pictures")
	}
	settled := strings.Replace(classNotebook, `{"x": 4, "y": 6}`, `{"x": 4, "y": 6}, {"x": 3, "y": 3}`, 1)
	teacher.does("notebook", `{"notebook": %s, "handout": %s}`, settled, classNotebook)
	ann.hears("drag", "null")
	ann.hears("frame/fit", `"same":false`)
	reply{t: t, body: ann.hears("data/d", "points")}.lacks(`{"x":3,"y":3}`)
}

func TestAStalledListenerHoldsUpNobody(t *testing.T) {
	teacher := startClassOn(openSite(t, Config{}), classNotebook)
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	stalled, err := teacher.newStudent().openStream(ctx)
	if err != nil {
		t.Fatal(err)
	}
	defer stalled.Body.Close()
	got := stalled.Header.Get("Content-Type") + " " + stalled.Header.Get("X-Accel-Buffering")
	if got != "text/event-stream no" {
		t.Errorf("the stream's headers say %q", got)
	}
	phone := teacher.newStudent().listen()
	for round := range 24 { // 11 MB, which is more than the sockets between them hold
		var cells []string
		for i := range 48 {
			text := fmt.Sprintf("round %d.%s", round, strings.Repeat("x", 9900))
			cells = append(cells, fmt.Sprintf(`{"id": "t%d", "type": "text", "text": %q}`, i, text))
		}
		teacher.does("notebook", `{"notebook": {"format": "marginalia", "version": 1, "cells": [%s]}}`,
			strings.Join(cells, ","))
		phone.hears("cell/t0", fmt.Sprintf("round %d.", round))
	}
}

func TestSharingAFolderRulesOutClassesWithoutNATS(t *testing.T) {
	dir := t.TempDir()
	var sites []testSite
	var stops []func()
	for range 2 {
		ctx, stop := context.WithCancel(t.Context())
		out, ended := new(logBook), make(chan error, 1)
		go func() { ended <- Run(ctx, Config{Addr: "127.0.0.1:0", DataDir: dir}, out) }()
		sites, stops = append(sites, announced(t, out)), append(stops, func() {
			stop()
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
	}
	for _, site := range sites {
		stranger(site, "").start(classNotebook).refuses(http.StatusForbidden, room.CodeRefused, "--nats")
	}
	stops[1]()
	teacher := startClassOn(sites[0], classNotebook)
	teacher.newStudent().listen().hears("outline", "Lines")

	latecomer := openSite(t, Config{DataDir: dir})
	stranger(latecomer, teacher.code).say("join", "{}").
		refuses(http.StatusServiceUnavailable, room.CodeUnreachable, "Another copy")
	stops[0]() // it does not wait for the listener
	stranger(latecomer, teacher.code).does("join", "{}")
}

func TestAWrongNATSAddressIsRefusedWithoutBeingRepeated(t *testing.T) {
	for address, valid := range map[string]bool{
		"": true, "nats://a:4222, tls://user:hunter2@b": true, "localhost:4222": true,
		"http://user:hunter2@a": false, "nats://a,": false, "nats://user:hunter2@a:port": false,
	} {
		if err := storage.CheckURL(address); (err == nil) != valid || err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestActivitiesHideTheirResultsAndKeepTheirRules(t *testing.T) {
	asking := func(activity string) string {
		book := strings.Replace(classNotebook, `"version": 1`, `"version": 2`, 1)
		marked := `"data": "d", "my_line": {"x": [0, 1], "y": [0.123, 1]}, "activity": "` + activity + `",`
		return strings.Replace(book, `"data": "d",`, marked, 1)
	}
	site := openSite(t, Config{})
	stranger(site, "").start(asking("dance")).refuses(http.StatusBadRequest, "invalid", "lines, data, samples")
	teacher := startClassOn(site, asking("lines"))
	student := teacher.newStudent()
	reply{t: t, body: student.listen().hears("cell/fit", `"fits":[]`)}.lacks("0.123")
	student.does("work", `{"cell": "fit", "line": {"x": [0, 1e-300], "y": [-1e15, 1e15]}}`)
	teacher.board("fit").has(http.StatusOK, `data-answered="1"`).lacks("data-fit", "from the class")
	teacher.does("decide", `{"cell": "fit", "shown": true, "revealed": true}`)
	shown := teacher.board("fit").has(http.StatusOK, "1 line from the class", "data-fit")
	if _, err := checkDrawings(shown.body); err != nil {
		t.Error(err)
	}
	student.say("work", `{"cell": "fit", "line": {"x": [0, 1], "y": [0.5, 1.9]}}`).
		has(http.StatusForbidden, "optimum is out")

	teacher.does("notebook", `{"notebook": %s}`, asking("data"))
	const twice = `{"cell": "fit", "points": [{"x": 1, "y": 1}, {"x": 1, "y": 1}]}`
	student.say("work", twice).refuses(http.StatusForbidden, room.CodeRefused, "no more than 1")
	teacher.does("decide", `{"cell": "fit", "each": 2}`)
	student.does("work", twice)
	teacher.board("fit").has(http.StatusOK, `data-answered="1"`).lacks("data-point") // it was the lines that were shown
	teacher.does("decide", `{"cell": "fit", "shown": true}`)
	teacher.does("notebook", `{"notebook": %s}`, asking("data"))
	teacher.board("fit").has(http.StatusOK, "data-point")
	list := teacher.does("board", `{"cell": "fit", "picking": true}`)
	teacher.does("decide", `{"cell": "fit", "remove": %q}`, list.find(regexp.MustCompile(`given\.(\w+)`)))
	student.does("work", twice)
	teacher.does("points", `{"cell": "fit"}`).has(http.StatusOK, `"points":[{"x":1,"y":1}]`)

	teacher.does("notebook", `{"notebook": %s}`, asking("samples"))
	teacher.board("fit").has(http.StatusOK, "Only generated points")
}
