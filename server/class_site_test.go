package server

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

// classNotebook has a poll that the teacher has tried, a typed question and a figure with a task.
const classNotebook = `{"format": "marginalia", "version": 1, "title": "Lines", "lesson": "least-squares", "cells": [
	{"id": "poll", "type": "question", "text": "Can a line beat OLS?", "choices": ["Yes", "No", "Sometimes"],
		"correct": 2, "answer": "BECAUSE it is the minimum", "guess": "Sometimes"},
	{"id": "why", "type": "question", "text": "Why?", "answer": "HENCE the name", "guess": "MY OWN WORDS"},
	{"id": "fit", "type": "regression", "data": "d",
		"tasks": [{"text": "Fit well", "conditions": [{"measure": "rmse", "is": "at_most", "value": 9}]}]}],
	"data": {"d": {"points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 3, "y": 5}, {"x": 4, "y": 6}]}}}`

const keyHeader = "X-Class-Key"

// person is a teacher's or a student's browser.
type person struct {
	testSite
	code, key string
}

func stranger(site testSite, code string) person {
	return person{site, code, rand.Text() + rand.Text()}
}

func (p person) start(book string) reply {
	p.t.Helper()
	return p.post("/ui/class", `{"notebook": `+book+`}`, keyHeader, p.key)
}

func startClassOn(site testSite, book string) person {
	site.t.Helper()
	teacher := stranger(site, "")
	var opening struct{ Code string }
	teacher.start(book).has(http.StatusOK).into(&opening)
	teacher.code = opening.Code
	return teacher
}

func (p person) say(route, body string, args ...any) reply {
	p.t.Helper()
	if len(args) > 0 {
		body = fmt.Sprintf(body, args...)
	}
	return p.post("/ui/class/"+p.code+"/"+route, body, keyHeader, p.key)
}

func (p person) does(route, body string, args ...any) reply {
	p.t.Helper()
	return p.say(route, body, args...).has(http.StatusOK)
}

// insist repeats a post until it is answered, as the page does.
func (p person) insist(route, body string) (answer reply) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var err error
		answer, err = p.try(http.MethodPost, "/ui/class/"+p.code+"/"+route, strings.NewReader(body), keyHeader, p.key)
		if err == nil && answer.status < http.StatusBadGateway && answer.status != http.StatusTooManyRequests {
			break
		}
	}
	answer.t = p.t
	return answer
}

func (p person) newStudent() person {
	p.t.Helper()
	student := stranger(p.testSite, p.code)
	student.does("join", "{}")
	return student
}

func (p person) board(cell string) reply {
	p.t.Helper()
	return p.does("board", `{"cell": %q}`, cell)
}

func (r reply) lacks(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.body, part) {
			r.t.Errorf("%q is in %.900s", part, r.body)
		}
	}
	return r
}

// ear listens to a room, and connects again when its stream breaks.
type ear struct {
	t      *testing.T
	mutex  sync.Mutex
	parts  map[string]json.RawMessage
	all    strings.Builder
	hangUp func()
	// replies has, by cell, what the server has answered to posts since the present stream was asked for.
	replies map[string]json.RawMessage
}

func (p person) openStream(ctx context.Context) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.url+"/ui/class/"+p.code+"/events", nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set(keyHeader, p.key)
	return http.DefaultClient.Do(request)
}

func (p person) listen() *ear { return p.listenUntil(p.t.Context()) }

func (p person) listenUntil(ctx context.Context) *ear {
	e := &ear{t: p.t, parts: map[string]json.RawMessage{}, replies: map[string]json.RawMessage{}}
	go func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			e.mutex.Lock()
			clear(e.replies)
			e.mutex.Unlock()
			if response, err := p.openStream(ctx); err == nil {
				e.read(bufio.NewReader(response.Body))
				_ = response.Body.Close()
			}
		}
	}()
	return e
}

func (e *ear) read(stream *bufio.Reader) {
	for {
		line, err := stream.ReadString('\n')
		if err != nil {
			return
		}
		var parts map[string]json.RawMessage
		if data, isData := strings.CutPrefix(line, "data: "); isData && json.Unmarshal([]byte(data), &parts) == nil {
			e.mutex.Lock()
			maps.Copy(e.parts, parts)
			e.applyReplies()
			e.all.WriteString(data)
			e.mutex.Unlock()
		}
	}
}

// hears waits until a part holds a text, and returns the part.
func (e *ear) hears(part, text string) (value string) {
	e.t.Helper()
	await(e.t, fmt.Sprintf("%s holds %s", part, text), func() bool {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		value = string(e.parts[part])
		return strings.Contains(value, text)
	})
	return value
}

// soFar returns all that was ever received.
func (e *ear) soFar() reply {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return reply{t: e.t, status: http.StatusOK, body: e.all.String()}
}
