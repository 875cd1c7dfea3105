package publish

import (
	"fmt"
	"html"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"marginalia/models/notebook"
	"marginalia/models/table/reader"
)

// The browser tests run the real engine.
var token = Engine{
	Light: []byte("light"), Whole: []byte("whole"), Glue: []byte("glue"), Licences: []byte("Free to all --> Ada\n"),
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func given(t *testing.T, name string) Notebook {
	t.Helper()
	n, err := notebook.Decode([]byte(`{"format": "marginalia", "version": 2, "lesson": "least-squares",
		"title": "</title><script>href=\"./\"", "cells": [
		{"id": "a", "type": "regression", "data": "one"}, {"id": "A", "type": "regression", "data": "two"}],
		"data": {"one": {"points": [{"x": 1, "y": 1.2345}, {"x": 2, "y": 3}]},
			"two": {"points": [{"x": 1, "y": 6.7891}, {"x": 2, "y": 3}]}}}`))
	check(t, err)
	return Notebook{name, n}
}

var addresses = regexp.MustCompile(`<(base|a|link|script)\b[^>]*? (?:href|src)="([^"]*)"`)

func TestEveryAddressLeadsToAFileOfTheSite(t *testing.T) {
	one, two := given(t, "Week 1"), given(t, "wéek-1")
	for _, books := range [][]Notebook{nil, {one}, {one, two}} {
		files, err := Site(t.Context(), token, books)
		check(t, err)
		for name, page := range files {
			for _, found := range addresses.FindAllSubmatch(page, -1) {
				target, _, _ := strings.Cut(html.UnescapeString(string(found[2])), "?")
				switch {
				case path.Base(name) != pageFile, strings.Contains(target, ":"):
				case target == "lessons/": // in a note that only a lesson shows
				case string(found[1]) == "base":
					if path.Join(path.Dir(name), target) != "." {
						t.Errorf("%s has the base %s", name, target)
					}
				case files[target] == nil && files[path.Join(target, pageFile)] == nil:
					t.Errorf("%s leads to %s, which is missing", name, target)
				}
			}
			if strings.Contains(name, "embed/") && !strings.Contains(string(page), `data-figure="main"`) {
				t.Errorf("%s has no figure drawn", name)
			}
		}
	}
}

func TestGivenNotebooksGetAPageEachAndAnEmbedForEachFigure(t *testing.T) {
	files, err := Site(t.Context(), token, []Notebook{given(t, "Week 1"), given(t, "wéek-1")})
	check(t, err)
	pages := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return path.Ext(name) != ".html" })
	want := "embeds/ ./ notebooks/week-1-2/embed/a-2/ notebooks/week-1-2/embed/a/ notebooks/week-1-2/ " +
		"notebooks/week-1/embed/a-2/ notebooks/week-1/embed/a/ notebooks/week-1/"
	if got := strings.ReplaceAll(strings.Join(pages, " "), pageFile, ""); got != strings.Replace(want, "./", "", 1) {
		t.Errorf("the pages are %s", got)
	}
	if embed := string(files["notebooks/week-1/embed/a/"+pageFile]); !strings.Contains(embed, "1.2345") ||
		strings.Contains(embed, "6.7891") {
		t.Error("an embed must hold its own points alone")
	}
	for _, name := range pages {
		if strings.Contains(string(files[name]), "</title><script>") {
			t.Errorf("a title became markup in %s", name)
		}
	}
}

func TestNoUnusedColumnNameOrPointIsPublished(t *testing.T) {
	file := "Pupil,Hours,Score,Ailment\nWilhelmina,1,52,dyslexia\nBartholomew,2,61,none\nCordelia,4,77,none\n"
	read, err := reader.Read(t.Context(), []byte(file), reader.Options{X: "Hours", Y: "Score", Whole: true})
	check(t, err)
	book := given(t, "marks")
	data, err := notebook.NewData("Marks", read.Set)
	check(t, err)
	data.From = &notebook.Origin{Table: "marks", Choice: read.Choice}
	book.Tables = notebook.Tables{"marks": read.Table}
	book.Data["one"], book.Data["unused"] = data, notebook.Data{Points: []notebook.Point{{X: 987654.25}}}
	check(t, book.Normalize())
	own, err := book.Encode()
	check(t, err)
	files, err := Site(t.Context(), token, []Notebook{book})
	check(t, err)
	files["single"], err = Single(t.Context(), token, book)
	check(t, err)
	for _, secret := range []string{"Wilhelmina", "Ailment", "dyslexia", "987654.25"} {
		if !strings.Contains(string(own), secret) {
			t.Fatalf("the notebook itself lacks %s", secret)
		}
		for name, content := range files {
			if strings.Contains(string(content), secret) {
				t.Errorf("%s holds %s", name, secret)
			}
		}
	}
}

func TestASingleFileNamesNoOther(t *testing.T) {
	page, err := Single(t.Context(), token, given(t, "lesson"))
	check(t, err)
	if found := regexp.MustCompile(`"(static|engine)/[^"]*`).Find(page); found != nil {
		t.Errorf("it names %s", found)
	}
	name := filepath.Join(t.TempDir(), "lesson.html")
	for content, mayGo := range map[string]bool{string(page): true, "<p>My own page": false} {
		check(t, os.WriteFile(name, []byte(content), 0o600))
		if err := CheckSingle(name); (err == nil) != mayGo {
			t.Errorf("over %.20q: %v", content, err)
		}
	}
}

func TestTheEnginesLicencesGoWithIt(t *testing.T) {
	text, err := licences(t.Context())
	check(t, err)
	for _, wanted := range []string{
		"go/LICENSE", "gonum.org/v1/gonum/LICENSE", "github.com/xuri/excelize/v2/LICENSE", "data/scikit-learn.LICENSE",
		"SIL OPEN FONT LICENSE", "Permission is hereby granted",
	} {
		if !strings.Contains(string(text), wanted) {
			t.Errorf("%s is missing", wanted)
		}
	}
	files, err := Site(t.Context(), token, []Notebook{given(t, "lesson")})
	check(t, err)
	held := files["engine/"+token.Files().digest()+"/licences.txt"]
	if held == nil || strings.Contains(string(files["sw.js"]), "licences") {
		t.Error("a site must hold them, and its readers need not fetch them")
	}
	page, err := Single(t.Context(), token, given(t, "lesson"))
	check(t, err)
	if !strings.HasSuffix(string(page), "<!--\nFree to all --› Ada\n-->\n") {
		t.Errorf("a single file ends in %q", page[len(page)-60:])
	}
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() && name != ledgerFile {
			var content []byte
			content, err = os.ReadFile(filepath.Join(folder, name))
			found[name] = string(content)
		}
		return err
	}))
	return found
}

// The folder's owner and publishing take turns at the same few names.
func TestPublishingLosesNothingOfTheOwnersAndLeavesNothingOfItsOwn(t *testing.T) {
	names := []string{"index.html", "CNAME", "a/index.html", "a/b/c.js", "d/e.css"}
	for seed := range uint64(30) {
		random, folder := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		owners := map[string]string{}
		for step := range 12 {
			if name := names[random.IntN(len(names))]; random.IntN(4) == 0 {
				owners[name] = fmt.Sprint("mine ", step)
				check(t, os.MkdirAll(filepath.Join(folder, path.Dir(name)), 0o750))
				check(t, os.WriteFile(filepath.Join(folder, name), []byte(owners[name]), 0o600))
			}
			files, want, clash := Files{}, maps.Clone(owners), false
			for _, i := range random.Perm(len(names))[:2] {
				clash = clash || owners[names[i]] != ""
				want[names[i]] = fmt.Sprint("published ", random.IntN(2))
				files[names[i]] = []byte(want[names[i]])
			}
			if clash {
				want = contents(t, folder)
			}
			if _, err := files.Write(folder); (err != nil) != clash || !maps.Equal(contents(t, folder), want) {
				t.Fatalf("seed %d, step %d: %v\n got %v\nwant %v", seed, step, err, contents(t, folder), want)
			}
		}
	}
}

func TestALedgerCannotReachOutsideItsFolder(t *testing.T) {
	above := t.TempDir()
	folder, outside := filepath.Join(above, "site"), filepath.Join(above, "notes.txt")
	check(t, os.Mkdir(folder, 0o750))
	check(t, os.WriteFile(outside, []byte("notes"), 0o600))
	check(t, os.WriteFile(filepath.Join(folder, ledgerFile), []byte(entry("../notes.txt", []byte("notes"))), 0o600))
	_, err := Files{pageFile: []byte("page")}.Write(folder)
	check(t, err)
	_, err = os.Stat(outside)
	check(t, err)
}
