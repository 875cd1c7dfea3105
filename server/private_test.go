package server

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"marginalia/models/notebook"
)

// Whatever holds "secret" or 7777 is a name, a column or a row that no figure shows.
const (
	privateCell = `{"id": "fit", "type": "regression", "data": "d", "tab": "points",
		"steps": [{"figure": {"data": "d"}, "sets": {"d": "saved"}}]}`
	privateSet = `{"name": "marks.csv", "x_label": "hours", "y_label": "pace",
		"from": {"table": "t", "x": "hours", "y": "pace", "where": [{"column": "school", "is": "=", "value": "north"}],
			"formulas": [{"name": "pace", "text": "secret_mark / 2", "uses": ["secret_mark"]},
				{"name": "secret_twice", "text": "hours * 2", "uses": ["hours"]}],
			"changes": {"entries": [{"row": 1, "column": "secret_age", "value": 77771}], "erased": [5]}},
		"points": [{"x": 1, "y": 2, "row": 1, "name": "secret Ada"}, {"x": 2, "y": 3, "row": 2, "name": "secret Ben"},
			{"x": 3, "y": 5, "row": 3, "name": "secret Cy"}]}`
	privateNotebook = `{"format": "marginalia", "version": 3, "title": "Marks", "cells": [` + privateCell + `],
		"data": {"d": ` + privateSet + `, "saved": ` + privateSet + `},
		"tables": {"t": {"named_by": "secret_name", "columns": [
			{"name": "secret_name", "kind": "text", "values": ["secret Ada", "secret Ben", "secret Cy", "secret", "secret"]},
			{"name": "hours", "kind": "number", "values": [1, 2, 3, 77772, 77773]},
			{"name": "secret_mark", "kind": "number", "values": [4, 6, 10, 77774, 77775]},
			{"name": "secret_age", "kind": "number", "values": [77776, 77776, 77776, 77776, 77776]},
			{"name": "school", "kind": "category", "levels": ["north", "secret south"], "values": [0, 0, 0, 1, 0]}]}}}`
)

func TestNothingSharedHoldsAnUnusedColumnRowOrName(t *testing.T) {
	dir := t.TempDir()
	site := openSite(t, Config{DataDir: dir})
	private := []string{"secret", "77771", "77772", "77773", "77774", "77775", "77776"}
	clean := func(r reply) { t.Helper(); r.has(http.StatusOK, "marks.csv, where school is north").lacks(private...) }

	site.post("/ui/open", privateNotebook).has(http.StatusOK, private...)
	for _, route := range []string{"/ui/export", "/ui/shared", "/ui/disclosures"} {
		clean(site.post(route, privateNotebook))
	}
	var link string
	site.post("/ui/link", privateNotebook).into(&link)
	unpacked, err := notebook.UnpackLink(link)
	check(t, err)
	clean(site.post("/ui/open", string(unpacked)))
	name := site.store(privateNotebook)
	clean(site.get("/s/" + name))
	clean(site.get("/embed/" + name))

	teacher := startClassOn(site, privateNotebook)
	student := teacher.newStudent().listen()
	teacher.does("decide", `{"slide": ["fit"]}`)
	student.hears("frame/fit", "data-point")
	student.hears("data/d", "marks.csv")
	teacher.does("drag", `{"cell": %s, "data": {"d": %s}}`, privateCell, privateSet)
	student.hears("drag", "data-point")
	student.soFar().lacks(private...)

	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), "secret") {
			t.Errorf("the server has stored something private in %s", entry.Name())
		}
		return err
	}))
}

func TestNamesAreSharedOnceTickedOrDrawn(t *testing.T) {
	site := openSite(t, Config{})
	for old, text := range map[string]string{
		`"table": "t"`: `"table": "t", "share_names": true`, `"tab": "points"`: `"show": ["names"]`,
	} {
		site.post("/ui/shared", strings.Replace(privateNotebook, old, text, 1)).
			has(http.StatusOK, "secret Ada").lacks("secret_", "7777", "secret south")
	}
}
