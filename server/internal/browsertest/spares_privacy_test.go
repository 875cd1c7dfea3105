package browsertest

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"marginalia/models/notebook"
)

// switchTo has another Marginalia answer at the same address.
func (s *site) switchTo(dataDir string) {
	s.stop()
	s.config.DataDir = dataDir
	s.start()
}

// leave closes the page, so that none of its requests is cut off.
func (b *tab) leave() {
	b.t.Helper()
	b.tolerate("favicon.ico")
	check(b.t, chromedp.Do(b.ctx, chromedp.Navigate(b.root+"healthz")))
}

// pageState is what main.js exports.
const pageState = "(await module('keeping/storage.js'))"

func TestAVisitToAnotherPortCarriesNoCookie(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter("#title", "Private")
	b.spared()

	other := &site{t: t, config: b.config}
	other.config.Addr, other.config.DataDir = "127.0.0.1:0", t.TempDir()
	other.start()
	t.Cleanup(other.stop)
	var first sync.Once
	other.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		check := func() {
			if sent := r.Header.Get("Cookie"); sent != "" {
				t.Errorf("%s got %s", r.URL.Path, sent)
			}
		}
		if strings.HasSuffix(r.URL.Path, "/list") {
			first.Do(check) // later ones carry its own
		} else {
			check()
		}
		return false
	})
	b.navigate(other.server.URL)
	b.stayAway()
	b.navigate(b.root)
	b.see("#title|Private")
}

func TestANotebookGoesToAnotherStoreOnlyIfAgreed(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter("#title", "First")
	b.spared()
	b.navigate(b.link(bookOf(lineCell)))
	b.enter("#title", "Second")
	b.spared()
	b.leave()
	b.switchTo(t.TempDir())
	b.navigate(b.root)
	b.see("#saved|Saved in this browser only")
	b.click("#banner-spare button|No, thanks")
	b.enter("#title", "Second, edited")
	b.saved()
	b.navigate(b.link(bookOf(lineCell)))
	b.enter("#title", "Third")
	b.spared()
	b.spares(1)

	b.navigate(b.root + "?n=" + eval[string](b, "(await (await module('keeping/storage.js')).list())[2].id"))
	b.click("#banner-spare button|Keep a spare here")
	b.see("#saved|with a spare")
	b.gone("#banner-spare")
	b.spares(2)
	b.click(fileMenu, action("recent"), "[data-recent=allow]")
	b.spares(3)
}

type releasedBrowser struct {
	Cookie   string
	Contents map[string]struct {
		Notebook json.RawMessage
		Aside    struct{ Starts []json.RawMessage }
	}
}

// asReleased gives a site the spares, and a new browser the cookie and storage, that release 32854b7 left.
func (s *site) asReleased() (*tab, releasedBrowser) {
	const fixture = "../../testdata/32854b7"
	check(s.t, os.CopyFS(s.config.DataDir, os.DirFS(fixture)))
	text, err := os.ReadFile(filepath.Join(fixture, "browser.json"))
	check(s.t, err)
	var released releasedBrowser
	check(s.t, json.Unmarshal(text, &released))
	b := s.newTab(chromium(s.t), chromedp.WithNewBrowserContext())
	b.leave()
	name, value, _ := strings.Cut(released.Cookie, "=")
	call(b, network.SetCookie, network.SetCookieParams{Name: name, Value: value, URL: s.root, Path: s.prefix + "/"})
	b.storeAsSecondRelease(text)
	return b, released
}

// storeAsSecondRelease fills the storage of a browser that is on no page of the site.
func (b *tab) storeAsSecondRelease(stored json.RawMessage) {
	eval[bool](b, `(async ({summaries, contents, localStorage: preferences}) => {
		Object.assign(localStorage, preferences);
		const opening = indexedDB.open('marginalia', 1);
		opening.onupgradeneeded = () => {
			const [one, other] = [['summaries', {keyPath: 'id'}], ['contents']]
				.map((store) => opening.result.createObjectStore(...store));
			for (const summary of summaries) one.put(summary), other.put(contents[summary.id], summary.id);
		};
		await new Promise((resolve) => (opening.onsuccess = resolve));
		return !opening.result.close();
	})($1)`, stored)
}

func (b *tab) opensAsReleased(released releasedBrowser, id string) {
	b.t.Helper()
	b.navigate(b.root + "?n=" + id)
	want, err := notebook.Decode(released.Contents[id].Notebook)
	check(b.t, err)
	got := b.book()
	var copies []string
	for _, text := range released.Contents[id].Aside.Starts {
		start, err := notebook.Decode(text)
		check(b.t, err)
		copies = append(copies, takeStart(b.t, got, start)...)
	}
	for _, key := range copies {
		delete(got.Data, key)
	}
	equal(b.t, "the notebook", asJSON(got), asJSON(want))
}

// takeStart checks that a start which the release kept beside the notebook is now its figure's only step.
// It takes that step away, and returns the keys of the step's copies of the points.
func takeStart(t *testing.T, book notebook.Notebook, start *notebook.Notebook) (copies []string) {
	t.Helper()
	want := start.Cells[0]
	cell := &book.Cells[slices.IndexFunc(book.Cells, func(c notebook.Cell) bool { return c.ID == want.ID })]
	if len(cell.Steps) != 1 || cell.Step != 1 {
		t.Fatalf("%s is at step %d of %d", cell.ID, cell.Step, len(cell.Steps))
	}
	step := cell.Steps[0]
	for key, points := range start.Data {
		equal(t, "the start's points "+key, asJSON(book.Data[step.Sets[key]]), asJSON(points))
		copies = append(copies, step.Sets[key])
	}
	// A step saves all but these.
	figure := step.Figure.Cell
	figure.ID, figure.Type, figure.Title, figure.Text = want.ID, want.Type, want.Title, want.Text
	figure.Tasks, figure.Controls, figure.Activity = want.Tasks, want.Controls, want.Activity
	equal(t, "the start of "+cell.ID, asJSON(figure), asJSON(want))
	cell.Steps, cell.Step = nil, 0
	return copies
}

func TestReleasedStorageKeepsItsSparesAndAsksAboutTheRest(t *testing.T) {
	b, released := serveUnder(t, "/course").asReleased()
	b.opensAsReleased(released, "jun6xpaa")
	b.see("#banner-spare")
	b.spares(2)
	b.opensAsReleased(released, "lnv7obky")
	b.see("#saved|with a spare")
	b.enter("#title", "Carried on")
	b.spared()
	b.spares(2)
	equal(t, "cookies for the site's path", eval[string](b, "document.cookie"), "")
}

func TestReleasedSparesComeBackToErasedStorage(t *testing.T) {
	b, released := serve(t).asReleased()
	b.stayAway()
	b.opensAsReleased(released, "lnv7obky")
	b.opensAsReleased(released, "8oinvikl")
	b.click(action("undo"))
	b.see("#title|First draft")
}

func TestForgetThisBrowser(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter("#title", "Private")
	b.click(action("start-class"))
	b.spares(2)
	const classKeys = "(await " + pageState + ".listRecords('class')).map(({key}) => key)"
	keys := eval[[]string](b, classKeys)
	equal(t, "class keys", len(keys), 1)
	b.stayAway()
	b.navigate(b.root)
	equal(t, "the class keys that are back", eval[[]string](b, classKeys), keys)
	other := b.sibling(b.address())
	other.see("#title|Private")

	b.click(fileMenu, action("forget"))
	b.see("#forget|1 notebook will be deleted")
	b.see("#forget-classes|1 key to a class")
	b.click("#forget-now")
	b.see("#toast|are deleted")
	b.spares(0)
	other.until("location.search === '' && shown('#notebook[data-ready]') && !shown('#title|Private')")
	equal(t, "what is left", eval[int](b, "localStorage.length + "+classKeys+".length"), 0)
	equal(t, "stored notebooks", b.storedTitles(), []string{})
	b.enter("#title", "The next person's")
	b.spared()
}

func TestForgettingInAnOutageIsCarriedOutLater(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.agreeToEverything()
	b.enter("#title", "Private")
	b.spared()
	down := b.cutOffSpares()
	b.click(fileMenu, action("forget"), "#forget-now")
	b.until("location.search === '' && shown('#notebook[data-ready]')")
	b.stayAway()
	down.Store(false)
	b.navigate(b.root)
	b.spares(0)
	equal(t, "stored notebooks", b.storedTitles(), []string{})
}

func TestTheHeaderClaimsOnlyASpareOfThisRevision(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.resize(320, 740, true)
	b.enter("#title", "Old")
	b.see("#saved|with a spare")
	const fits = "shown('#saved').scrollWidth <= shown('#saved').clientWidth && shown('#saved').clientHeight < 44"
	b.until(fits + " && shown('#saved').innerText.includes('with a spare')")
	down := b.cutOffSpares()
	b.enter("#title", "New")
	b.gone("#saved[data-spare]")
	b.see("#saved|Saved in this browser only")
	b.until(fits)
	down.Store(false)
	eval[bool](b, "dispatchEvent(new Event('online'))")
	b.see("#saved|with a spare")
}

func TestANewerSpareComesBackBesideTheNotebook(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	first, second := b.config.DataDir, filepath.Join(b.config.DataDir, "second")
	b.enter("#title", "Older")
	b.spared()
	b.leave()
	b.switchTo(second)
	b.navigate(b.root)
	b.click("#banner-spare button|Keep a spare here")
	b.enter("#title", "Newer")
	b.spared()
	b.stayAway()
	b.switchTo(first)
	b.navigate(b.root)
	b.see("#title|Older")
	b.leave()
	b.switchTo(second)
	for range 2 {
		b.navigate(b.root)
		b.see("#saved|Saved in this browser only")
		equal(t, "stored notebooks", b.storedTitles(), []string{"Newer", "Older"})
	}
}

func TestADamagedSpareIsSentAgain(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter("#title", "Mine")
	b.spared()
	b.leave()
	check(t, os.Truncate(spareFiles(t, b.config.DataDir, "*")[0], 30))
	b.navigate(b.root)
	b.see("#saved|with a spare")
	b.stayAway()
	b.navigate(b.root)
	b.see("#title|Mine")
}

func TestADeletionInAnOutageOutlastsErasedStorage(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.agreeToEverything()
	b.enter("#title", "Unwanted")
	b.spared()
	down := b.cutOffSpares()
	b.click(fileMenu, action("recent"), "[data-recent=delete]")
	b.see("#toast|its spare will be deleted later")
	b.stayAway()
	down.Store(false)
	b.navigate(b.root)
	b.spares(0)
	equal(t, "stored notebooks", b.storedTitles(), []string{})
}
