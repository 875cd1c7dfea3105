package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// homework starts from (0, 0), (1, 1), (2, 8), and asks for an RMSE of at most 0.1. Only y = 2 puts them in a line.
func homework(author, guess string, lastY float64) string {
	const points = `{"points": [{"x": 0, "y": 0}, {"x": 1, "y": 1}, {"x": 2, "y": %v}]}`
	return fmt.Sprintf(`{"format": "marginalia", "version": 3, "title": "Homework", "author": %q, "cells": [
		{"id": "q", "type": "question", "title": "Why", "choices": ["Luck", "Squares"], "correct": 2, "guess": %q},
		{"id": "w", "type": "text", "beside": true, "text": "The slope is {{slope}}, or $\\live{slope}$."},
		{"id": "f", "type": "regression", "data": "d", "fits": [{"model": "ols"}],
		 "tasks": [{"text": "Flatten it", "conditions": [{"measure": "rmse", "is": "at_most", "value": 0.1}]}],
		 "steps": [{"figure": {"data": "d", "fits": [{"model": "ols"}]}, "sets": {"d": "start"}}]}],
		"data": {"d": `+points+`, "start": `+points+`}}`, author, guess, lastY, 8)
}

func TestHandedInPagesAreExportedAndTabulated(t *testing.T) {
	t.Chdir(t.TempDir())
	if got := run(t, homework("Zoë", "Squares", 2), "export - -o zoe.html"); got.status != 0 {
		t.Fatal(got.stderr)
	}
	for name, content := range map[string]string{"sum.json": homework("=1+1", "Luck", 8), "other.html": "<p>Hello"} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	mustHold(t, run(t, "", "export zoe.html").stdout, "Handed in by <b>Zoë</b>",
		`is <span data-measure="slope" data-mention="slope">1.00</span>`, `&#34;tex&#34;:&#34;1.00&#34;`)
	mustHold(t, run(t, "", "export zoe.html --cell f").stdout, `data-fit="ols"`)

	got := run(t, "", "results zoe.html sum.json")
	rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
	want := [][]string{
		{"name", "file", "notebook", "right answers", "tasks solved", "points changed", "Q1: Why", "Q1 right",
			"Task 1: Flatten it", "Figure 1 points changed: Slide 2"},
		{"Zoë", "zoe.html", "Homework", "1", "1", "yes", "Squares", "yes", "yes", "yes"},
		{"'=1+1", "sum.json", "Homework", "0", "0", "no", "Luck", "no", "no", "no"},
	}
	if err != nil || got.status != 0 || !slices.EqualFunc(rows, want, slices.Equal) {
		t.Errorf("the results are %q (%v, %s)", rows, err, got.stderr)
	}

	got = run(t, "", "results other.html zoe.html -o "+filepath.Join(".", "all.csv"))
	if mustHold(t, got.stderr, "other.html: This is a web page"); got.status != 1 {
		t.Errorf("with an unreadable file, the status is %d", got.status)
	}
	mustHold(t, readFile(t, "all.csv"), ",other.html,\"This is a web page", "Zoë,zoe.html,,Homework,1,1")
}

func TestALessonWithoutSavedStepsIsJudgedByItsOriginal(t *testing.T) {
	const copied = `{"format": "marginalia", "version": 2, "title": "Outliers", "lesson": "outliers-and-ridge",
		"cells": [{"id": "stray", "type": "regression", "data": "stray"}], "data": {"stray": {"points": [
		{"x": 1, "y": 2.3}, {"x": 2, "y": 2.2}, {"x": 3, "y": 3.3}, {"x": 4, "y": 3.2}, {"x": 5, "y": 4.1},
		{"x": 6, "y": 4.4}, {"x": 7, "y": 5.3}, {"x": 8, "y": 5.2}, {"x": 9, "y": 6}, {"x": 9, "y": %d, "outlier": true}]}}}`
	mustHold(t, run(t, fmt.Sprintf(copied, -2), "results -").stdout, ",0,0,no,no\n")
	mustHold(t, run(t, fmt.Sprintf(copied, 5), "results -").stdout, ",0,0,yes,yes\n")
}
