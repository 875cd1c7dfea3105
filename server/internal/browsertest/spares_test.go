package browsertest

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// spares waits until the data folder holds so many.
func (b *tab) spares(want int) {
	b.t.Helper()
	b.eventually(func() error {
		files, err := filepath.Glob(filepath.Join(b.config.DataDir, "spares", "*", "*.spare"))
		if len(files) != want {
			return fmt.Errorf("the spares are %v, want %d", files, want)
		}
		return err
	})
}

// spared waits until the server has the open notebook as it is.
func (b *tab) spared() {
	b.t.Helper()
	b.saved()
	name := eval[string](b, `(await module('keeping/storage.js')).list().then(([{id, revision}]) => id + '.' + revision)`)
	b.eventually(func() error {
		files, err := filepath.Glob(filepath.Join(b.config.DataDir, "spares", "*", name+".spare"))
		if len(files) == 0 {
			return fmt.Errorf("there is no spare %s", name)
		}
		return err
	})
}

// stayAway does what Safari does after seven days: it erases what scripts stored, and keeps the server's cookies.
func (b *tab) stayAway() {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, chromedp.Navigate(b.root+"healthz")))
	call(b, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{
		Origin: b.server.URL, StorageTypes: "indexeddb,local_storage",
	})
	equal(b.t, "what is left", eval[int](b, "(await indexedDB.databases()).length + localStorage.length"), 0)
	b.tolerate("favicon.ico")
}

func (b *tab) agreeToEverything() {
	questions := chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	go func() { // a click returns only once its question is answered
		for _, err := range questions {
			if err == nil { // the test's waits fail if this does
				_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	}()
}

func (b *tab) storedTitles() []string {
	b.t.Helper()
	return eval[[]string](b, "(await (await module('keeping/storage.js')).list()).map(({title}) => title)")
}

func TestErasedStorageComesBack(t *testing.T) {
	asked := before("navigator.storage.persist = async () => (window.askedToPersist = true)")
	b := serveUnder(t, "/course").open(bookOf(marginCell), asked)
	b.enter("#title", "Last week")
	b.until("window.askedToPersist")
	b.navigate(b.link(bookOf(lineCell)))
	b.see(line)
	start := b.book()
	b.clickAt(b.figure(line).pixel(9, 1))
	clicked := b.book()
	b.enter(box(line, "lambda"), "30")
	edited := b.book()
	b.spared()
	b.spares(2)
	b.see("#saved[data-spare]")
	equal(t, "cookies that scripts see", eval[string](b, "document.cookie"), "")

	b.stayAway()
	b.navigate(b.root)
	equal(t, "the notebook", b.book(), edited)
	b.see("#toast|2 notebooks are back")
	equal(t, "stored notebooks", b.storedTitles(), []string{"Trial", "Last week"})
	b.click(action("undo"))
	equal(t, "one step back", b.book(), clicked)
	b.click(action("undo"))
	equal(t, "two steps back", b.book(), start)
	b.click(fileMenu, action("recent"))
	b.see("#recent|encrypted spare")
	equal(t, "another browser's notebooks", b.visit(b.root).storedTitles(), []string{})
}

func TestTheLastEditBeforeLeavingIsSpared(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	// No timer fires, so only leaving can send it.
	eval[bool](b, "Boolean(window.setTimeout = () => 1)")
	b.clickAt(b.figure(line).pixel(9, 1))
	b.saved()
	edited, address := b.book(), b.address()
	b.stayAway()
	b.spares(1)
	b.navigate(address)
	equal(t, "the notebook", b.book(), edited)
}

// cutOffSpares makes the spares' routes fail while the flag is set.
func (s *site) cutOffSpares() *atomic.Bool {
	var down atomic.Bool
	down.Store(true)
	s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !down.Load() || !strings.Contains(r.URL.Path, "/ui/spares") {
			return false
		}
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	return &down
}

func TestASpareNeverReplacesNewerWork(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter("#title", "Old")
	b.spared()
	down := b.cutOffSpares()
	b.enter("#title", "New")
	b.saved()
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(b.root+"lessons")))
	down.Store(false)
	b.navigate(b.root)
	b.spared()
	b.stayAway()
	b.navigate(b.root)
	equal(t, "stored notebooks", b.storedTitles(), []string{"New"})
}

func TestDeletingOfflineDeletesTheSpare(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.agreeToEverything()
	b.enter("#title", "Unwanted")
	b.spared()
	down := b.cutOffSpares()
	b.click(fileMenu, action("recent"), "[data-recent=delete]")
	b.see("#recent-list|None yet")
	b.spares(1)
	down.Store(false)
	b.navigate(b.root + "?example")
	b.spares(0)
	equal(t, "stored notebooks", b.storedTitles(), []string{})
}

func TestWithoutSparesThePageClaimsNone(t *testing.T) {
	s := serve(t)
	s.stop()
	s.config.NoSpares = true
	s.start()
	b := s.open(bookOf(lineCell))
	b.enter("#title", "Mine")
	b.saved()
	b.click(fileMenu, action("recent"))
	b.see("#recent-list input")
	b.gone("#spares-note, #saved[data-spare]")
}

func TestDeletedInAnotherTab(t *testing.T) {
	one := serve(t).open(bookOf(lineCell))
	one.enter("#title", "Mine")
	one.saved()
	two := one.sibling(one.address())
	two.agreeToEverything()
	two.click(fileMenu, action("recent"), "[data-recent=delete]")
	one.see("#saved|Deleted")
	one.see("#banners|deleted in another tab")
	one.enter("#title", "Wanted after all")
	one.saved()
	one.gone("#banners > *")
	equal(t, "stored notebooks", one.storedTitles(), []string{"Wanted after all"})
}
