package browsertest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// modelled is what the walk expects of one notebook. Each edit gives it a title that was never used before.
type modelled struct {
	// title is that of the browser's copy, and empty while the browser has none.
	title   string
	deleted bool
	// allowed holds the stores that it was made with or agreed for.
	allowed map[string]bool
	// spare is its title in each store.
	spare map[string]string
}

// spareWalk drives one browser between two stores that take turns at one address.
type spareWalk struct {
	*tab
	random *rand.Rand
	stores []string
	down   *atomic.Bool
	books  map[string]*modelled
	edits  int
}

func spareFiles(t *testing.T, dataDir, id string) []string {
	files, err := filepath.Glob(filepath.Join(dataDir, "spares", "*", id+".*.spare"))
	check(t, err)
	return files
}

func (w *spareWalk) store() string { return w.config.DataDir }

func (w *spareWalk) present() (ids []string) {
	for _, id := range slices.Sorted(maps.Keys(w.books)) {
		if w.books[id].title != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

func (w *spareWalk) openID() string {
	return eval[string](w.tab, "new URLSearchParams(location.search).get('n') ?? ''")
}

func (w *spareWalk) retitle() (id, title string) {
	w.edits++
	title = fmt.Sprintf("Edit %03d", w.edits)
	w.enter("#title", title)
	w.saved()
	return w.openID(), title
}

func (w *spareWalk) make() {
	w.leave()
	w.navigate(w.link(bookOf(lineCell)))
	id, title := w.retitle()
	w.books[id] = &modelled{title: title, allowed: map[string]bool{w.store(): true}, spare: map[string]string{}}
}

// openOne opens any stored notebook, and makes one if there is none.
func (w *spareWalk) openOne() *modelled {
	if len(w.present()) == 0 {
		w.make()
	}
	id := w.present()[w.random.IntN(len(w.present()))]
	w.navigate(w.root + "?n=" + id)
	return w.books[id]
}

func (w *spareWalk) edit() {
	book := w.openOne()
	_, book.title = w.retitle()
}

func (w *spareWalk) delete() {
	book := w.openOne()
	w.click(fileMenu, action("recent"))
	w.see("#recent-list li|open now")
	eval[bool](w.tab, "!shown('#recent-list li|open now').querySelector('[data-recent=delete]').click()")
	w.see("#saved|Deleted")
	book.title, book.deleted = "", true
}

func (w *spareWalk) agree() {
	if book := w.openOne(); !w.down.Load() && !book.allowed[w.store()] {
		w.click("#banner-spare button|Keep a spare here")
		book.allowed[w.store()] = true
	}
}

func (w *spareWalk) erase() {
	w.stayAway()
	for id, book := range w.books {
		book.title = ""
		// The stores would each bring back a version of their own, which has a test of its own.
		if len(book.allowed) > 1 && !book.deleted {
			for _, store := range w.stores {
				for _, file := range spareFiles(w.t, store, id) {
					check(w.t, os.Remove(file))
				}
			}
			clear(book.spare)
		}
	}
	w.navigate(w.root + "?example")
}

func (w *spareWalk) changeStore() {
	w.leave()
	w.switchTo(w.stores[1-slices.Index(w.stores, w.store())])
	w.navigate(w.root + "?example")
}

// exchange has the page talk to the server, and the model do what must follow from that.
func (w *spareWalk) exchange() {
	reached := eval[bool](w.tab, pageState+".syncSpares()")
	equal(w.t, "the server was reached", reached, !w.down.Load())
	if !reached {
		return
	}
	for _, book := range w.books {
		switch {
		case book.deleted:
			delete(book.spare, w.store())
		case book.title == "":
			book.title = book.spare[w.store()]
		case book.allowed[w.store()]:
			book.spare[w.store()] = book.title
		}
	}
}

func (w *spareWalk) check() {
	want := map[string]string{}
	for _, id := range w.present() {
		want[id] = w.books[id].title
	}
	equal(w.t, "the browser's notebooks", eval[map[string]string](w.tab,
		"Object.fromEntries((await (await module('keeping/storage.js')).list()).map(({id, title}) => [id, title]))"), want)
	for _, store := range w.stores {
		got, want := []string{}, []string{}
		for _, file := range spareFiles(w.t, store, "*") {
			id, _, _ := strings.Cut(filepath.Base(file), ".")
			got = append(got, id)
		}
		for id, book := range w.books {
			if book.spare[store] != "" {
				want = append(want, id)
			}
		}
		equal(w.t, "a store's spares", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	}
	if book := w.books[w.openID()]; book != nil {
		claimed, spared := w.count("#saved|with a spare") > 0, book.spare[w.store()] == book.title
		if claimed && !spared || !claimed && spared && !w.down.Load() {
			w.t.Fatalf("the header says %q of %+v", w.text("#saved"), book)
		}
	}
}

func TestAWalkLosesResurrectsLeaksAndClaimsNothing(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			second := t.TempDir() // made first, so that it outlasts the server
			s := serve(t)
			w := &spareWalk{
				tab: s.visit(s.root), random: rand.New(rand.NewPCG(seed, 22)), down: s.cutOffSpares(),
				stores: []string{s.config.DataDir, second}, books: map[string]*modelled{},
			}
			w.down.Store(false)
			w.agreeToEverything()
			steps := map[string]func(){
				"make": w.make, "edit": w.edit, "delete": w.delete, "agree": w.agree, "erase": w.erase,
				"change store": w.changeStore, "outage": func() { w.down.Store(!w.down.Load()) },
			}
			// Each round takes every kind of step, in an order of its own.
			for range 4 {
				names := append(slices.Sorted(maps.Keys(steps)), "make", "outage")
				w.random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
				for _, name := range names {
					t.Log(name)
					steps[name]()
					w.exchange()
					w.check()
				}
			}
		})
	}
}
