package browsertest

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"marginalia/models/notebook"
)

// storeAsReleased fills the storage as the first release did. Each step differs by its title, "Step 0" and so on,
// and the present one by a further point too. The steps' points are multiplied up to so many.
const storeAsReleased = `(async (book, steps, points) => {
	const key = Object.keys(book.data)[0];
	const some = book.data[key].points;
	book.data[key].points = Array.from({length: points || some.length}, (_, i) => ({...some[i % some.length]}));
	const past = Array.from({length: steps}, (_, i) => ({...book, title: 'Step ' + i}));
	const more = {...book.data[key], points: [{x: 1, y: 1}, ...book.data[key].points]};
	const notebook = {...book, title: 'Step ' + steps, data: {...book.data, [key]: more}};
	const opening = indexedDB.open('marginalia', 1);
	await new Promise((resolve) => (opening.onsuccess = resolve));
	const transaction = opening.result.transaction(['summaries', 'contents'], 'readwrite');
	transaction.objectStore('summaries').put({id: 'old', title: notebook.title, updated: 1, revision: 7});
	transaction.objectStore('contents').put({notebook, past}, 'old');
	return new Promise((resolve) => (transaction.oncomplete = () => resolve(notebook)));
})($1, $2, $3)`

const storedOld = "(await (await module('keeping/storage.js')).read('old'))"

func version1(t *testing.T) json.RawMessage {
	t.Helper()
	file, err := os.ReadFile("../../../models/notebook/testdata/version1.json")
	check(t, err)
	return file
}

func TestStoredVersion1OpensWithItsHistory(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root)
	b.tolerate("status of 502")
	eval[any](b, storeAsReleased, version1(t), 6, 0)
	untouched := eval[string](b, "JSON.stringify("+storedOld+")")

	// The server goes away with the present step migrated, and the history half done.
	var left atomic.Int32
	left.Store(3)
	s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/ui/open") || left.Add(-1) >= 0 {
			return false
		}
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	b.navigate(s.root + "?n=old")
	b.see("#banners|“Step 6” is still in this browser")
	equal(t, "what is stored", eval[string](b, "JSON.stringify("+storedOld+")"), untouched)

	// From its spare, and with an edit that a closing tab of the first release left behind.
	left.Store(100)
	b.click(fileMenu, action("recent"), "[data-recent=allow]")
	b.spares(1)
	rescued := eval[map[string]any](b, "{revision: 7, notebook: {..."+storedOld+".notebook, title: 'Step 7'}}")
	b.stayAway()
	eval[bool](b, "!localStorage.setItem('marginalia.unsaved.old', $1)", asJSON(rescued))
	b.navigate(s.root + "?n=old")
	want, err := notebook.Decode(version1(t))
	check(t, err)
	for step := '7'; step > '0'; step-- {
		b.see("#title|Step " + string(step))
		b.press(action("undo"))
	}
	b.see("#title|Step 0")
	want.Title = "Step 0"
	equal(t, "the oldest step", asJSON(b.book()), asJSON(want))
	equal(t, "stored notebooks", len(b.storedTitles()), 1)
}

func TestALongHistoryOfVersion1StaysSmall(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root)
	book := json.RawMessage(`{"format": "marginalia", "version": 1, "title": "", "cells": [{"id": "a", "type": "text"}],
		"data": {"d": {"points": [{"x": 0.12345678901234568, "y": 0.9876543210987654, "outlier": true}]}}}`)
	eval[any](b, storeAsReleased, book, 30, 11000)
	equal(t, "the steps pass the limit together",
		eval[int](b, "JSON.stringify("+storedOld+".past).length") > notebook.MaxBytes, true)
	b.navigate(s.root + "?n=old")
	b.see("#title|Step 30")
	equal(t, "steps, their versions, and distinct points", eval[[]int](b, `(({notebook, past}) => [
		past.length, ...new Set(past.map((step) => step.version)),
		new Set([notebook, ...past].flatMap((step) => step.data.d.points)).size,
	])(`+storedOld+`)`), []int{30, notebook.Version, 11001})
}
