package browsertest

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"

	"marginalia/models"
	"marginalia/models/notebook"
)

// coreLoop works on lineCell and marginCell, and holds each fit to the served API's.
func (b *tab) coreLoop() {
	b.t.Helper()
	b.clickAt(b.figure(line).pixel(9, 1))
	b.settle()
	frame := b.figure(line)
	b.drag(frame.pixel(1, 2.1), frame.pixel(1.5, 8))
	b.click(tool(line, "outlier"), mark(line, 8))
	b.enter(box(line, "lambda"), "40")
	equal(b.t, "the dropped point is marked", b.points("line")[8].Outlier, true)
	b.matchesAPI("line", "ridge", models.Params{"lambda": 40})

	b.enter(box(margin, "c"), "20")
	b.click(kernel(margin, "rbf"))
	b.enter(box(margin, "gamma"), "0.2")
	b.matchesAPI("margin", "svm", models.Params{"kernel": "rbf", "gamma": 0.2, "c": 20})
	b.saved()
	worked := b.book()
	b.reload()
	equal(b.t, "the notebook after a reload", b.book(), worked)
	b.matchesAPI("line", "ridge", models.Params{"lambda": 40})
}

func (b *tab) importGrowth(path string) {
	b.t.Helper()
	b.drop(path, line+".plot")
	b.see(usePoints + "|3 points")
	b.click(usePoints)
	equal(b.t, "the slope", b.slope("ols"), 2)
}

func (b *tab) exported(format string) string {
	b.t.Helper()
	b.openExport(line)
	_, content := b.download(exportAs(format))
	b.click(closeExport)
	return content
}

// lessonsFound searches for what is a model, and a lesson too where there are any.
func (b *tab) lessonsFound() int {
	b.t.Helper()
	b.click("#file-menu summary", action("search"))
	b.fill("#search-words", "ridge")
	b.see("#search-results button")
	defer b.click("#search button|Close")
	return b.count("#search-results a")
}

func TestAPublishedSiteWorksUnderASubPathAndThenOffline(t *testing.T) {
	h := published(t)
	var wholeFetched atomic.Bool
	h.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		wholeFetched.CompareAndSwap(false, strings.Contains(r.URL.Path, "whole.wasm"))
		return false
	})
	b := h.visit(h.root)
	b.see("#where-kept|this browser")
	equal(t, "offers of a server", b.count(action("start-class")+","+action("embed")), 0)
	for _, lesson := range []string{"least-squares", "margins-and-slack"} {
		b.navigate(h.root + "lessons")
		b.press("a[href='lessons/" + lesson + "']")
		b.see("[data-cell] .katex")
		b.settle()
		b.see("[data-figure=main] [data-point]")

		b.navigate(h.link(bookOf(lineCell, marginCell)))
		b.coreLoop()
		b.openTab(line, "residuals")
		b.see(line + "[role=tabpanel] svg")
		equal(t, "the search finds lessons", b.lessonsFound() > 0, true)
		contains(t, "the figure", b.exported("svg"), "λ = 40")
		b.importGrowth(b.file("growth.csv", "Week,Height\n1,3.5\n2,5.5\n4,9.5\n"))

		b.click(action("share"))
		link := b.value("#full-link")
		contains(t, "the link", link, h.root+"#notebook=")
		equal(t, "offers of a short link", b.count(action("short-link")), 0)
		b.navigate(h.root + "gallery/spirals")
		b.navigate(link)
		equal(t, "the linked points", b.points("line"), []notebook.Point{{X: 1, Y: 3.5}, {X: 2, Y: 5.5}, {X: 4, Y: 9.5}})

		b.keptForOffline()
		h.unplug()
	}
	equal(t, "the whole engine was fetched", wholeFetched.Load(), false)

	b.tolerate("whole.wasm")
	b.click("#file-menu summary")
	b.press(action("export-html"))
	b.see("#hand-in-disclosures|3 rows") // it pushes the button down as it comes
	b.press("#hand-in-form button[type=submit]")
	b.see("#toast|not been fetched")
	b.keys("\u001b")
	b.enter(box(line, "lambda"), "3")
	b.matchesAPI("line", "ridge", models.Params{"lambda": 3})
}

func TestTheEngineThatEveryVisitorFetchesIsAtMostSevenMB(t *testing.T) {
	serve(t)
	engine, err := buildEngine()
	check(t, err)
	if len(engine.Light) > 7e6 {
		t.Errorf("it has %d bytes; package heavy says how to leave code out", len(engine.Light))
	}
}

func TestHeavyPartsOfAPublishedSiteComeOnDemand(t *testing.T) {
	h := published(t, bookOf(lineCell))
	b := h.visit(h.root)
	b.keptForOffline()
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "growth.xlsx")
	for i, row := range [][]any{{"Week", "Height"}, {1, 3.5}, {2, 5.5}, {4, 9.5}} {
		check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	check(t, book.SaveAs(path))
	b.importGrowth(path)
	b.saved()
	b.until("(await (await caches.open((await caches.keys())[0])).keys()).some(({url}) => url.includes('whole.wasm'))")
	h.unplug()
	b.reload()
	contains(t, "the PDF", b.exported("pdf"), "%PDF")
	contains(t, "the PNG", b.exported("png"), "\x89PNG")
}

func TestAPublishedFigureShowsAndKeepsADragBeforeItsEngineArrives(t *testing.T) {
	withTab := lineCell
	withTab.Tab = "residuals"
	h := published(t, bookOf(withTab, marginCell))
	release := h.hold(func(path string) bool { return strings.Contains(path, ".wasm") })
	b := h.newTab(chromium(t), chromedp.WithNewBrowserContext())
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(h.root)))
	b.see("#notebook[data-ready] " + line + "[data-fit=ridge]")
	b.see(line + "[role=tabpanel] svg")
	b.see("#engine-status progress")

	frame := b.figure(line)
	b.pull(frame.pixel(1, 2.1), frame.pixel(1.5, 8))
	b.mouse("mouseReleased", frame.pixel(1.5, 8))
	b.see(".slow" + line)
	equal(t, "untouched figures that have faded", b.count(".slow"+margin), 0)
	release()
	b.settle()
	b.gone("#engine-status")
	equal(t, "the dragged point went up", b.points("line")[0].Y > 7.9, true)
	b.matchesAPI("line", "ridge", models.Params{"lambda": 1})
}

func titled(title string, book notebook.Notebook) notebook.Notebook {
	book.Title = title
	return book
}

func TestANewPublicationReplacesTheOld(t *testing.T) {
	h := published(t, titled("One", bookOf(lineCell)), titled("Two", bookOf(marginCell)))
	b := h.visit(h.root + "notebooks/one")
	b.enter(box(line, "lambda"), "7")
	b.saved()
	kept := b.address()
	b.keptForOffline()
	old := eval[[]string](b, "await caches.keys()")

	h.publish("a/course", titled("One", bookOf(proseCell, lineCell)), titled("Three", bookOf(marginCell)))
	b.navigate(h.root + "notebooks/one")
	b.see("[data-cell=text]")
	b.see("#earlier-note a")
	b.until("await (await navigator.serviceWorker.getRegistration()).update() && !(await caches.has($1))", old[0])
	b.keptForOffline()
	_, err := os.Stat(filepath.Join(h.folder, "a/course/notebooks/two"))
	equal(t, "the dropped notebook has gone", os.IsNotExist(err), true)

	h.unplug()
	b.navigate(h.root + "notebooks/three")
	b.matchesAPI("margin", "svm", models.Params{"kernel": "linear", "c": 1})
	check(t, chromedp.Do(b.ctx, chromedp.Navigate(kept)))
	b.see(line + "[data-fit=ridge]")
	b.settle()
	b.matchesAPI("line", "ridge", models.Params{"lambda": 7})
}

func TestSitesOnOneHostShowTheirOwnNotebooks(t *testing.T) {
	h := published(t, bookOf(lineCell))
	h.publish("other", bookOf(marginCell))
	b := h.visit(h.root)
	b.enter(box(line, "lambda"), "7")
	b.saved()
	b.navigate(h.files.URL + "/other/")
	b.see(margin + "[data-fit]")
	b.gone("#earlier-note")
	equal(t, "lessons that the search finds", b.lessonsFound(), 0)
}

func TestAPublishedEmbedIsLiveInACoursePage(t *testing.T) {
	words, figure := proseCell, lineCell
	words.Text, figure.Text = `$\newcommand{\slope}{w_{17}}$ Words.`, `Watch $\slope$.`
	h := published(t, bookOf(words, figure, marginCell))
	b := h.visit(h.root + "embeds/")
	code := b.value("[data-embed-code]")
	address := h.root + "notebooks/trial/embed/line/"
	contains(t, "the code", code, `src="`+address+`"`)
	check(t, os.WriteFile(filepath.Join(h.folder, "page.html"), []byte(`<link rel="icon" href="data:,">`+code), 0o600))
	b.navigate(h.files.URL + "/page.html")
	b.until("frames[0].marginaliaEngine?.started && frames[0].document.querySelector('[data-fit]')")

	b.navigate(address)
	equal(t, "cells", b.count("[data-cell]"), 1)
	b.see(".katex-html|17")
	b.enter(box(line, "lambda"), "9")
	b.until("shown('#open-embed').href.includes('#notebook=')")
	b.navigate(eval[string](b, "shown('#open-embed').href"))
	b.matchesAPI("line", "ridge", models.Params{"lambda": 9})
}

func TestASingleFileIsLive(t *testing.T) {
	s := publishedAsFile(t, bookOf(proseCell, lineCell, marginCell))
	b := s.visit(s.root)
	b.see("[data-cell=text] .katex")
	b.coreLoop()
	contains(t, "the address", b.address(), "lesson.html?n=")
	contains(t, "the PDF", b.exported("pdf"), "%PDF")
	b.navigate(s.root)
	b.press("#earlier-note a")
	b.until("shown($1)?.value === '40'", box(line, "lambda"))
}

// No solver finishes this fit in its ten seconds, so it must stop by itself, and hold up no other cell meanwhile.
func TestAPublishedFitThatRunsTooLongStops(t *testing.T) {
	book, random := bookOf(lineCell, marginCell), rand.New(rand.NewPCG(1, 2))
	noise := clouds()
	for i := range 6000 {
		noise.Points = append(noise.Points, notebook.Point{X: random.NormFloat64(), Y: random.NormFloat64(), Class: i % 2})
	}
	book.Data["clouds"] = noise
	book.Cells[1].Params = models.Params{"kernel": "rbf", "gamma": 30}
	book.Cells[1].Fits = fitsAt(models.SVM, "c", 0.01)
	h := published(t, book)
	b := h.visit(h.root)
	b.fill(box(margin, "c"), "1000000")
	b.keys("\r")
	b.see(".slow" + margin)
	before := b.text(line + "[data-equation=ridge]")
	b.fill(box(line, "lambda"), "40")
	b.keys("\r")
	b.until("all($1).map((part) => part.textContent).join(' ') !== $2", line+"[data-equation=ridge]", before)
	b.see(margin[:len(margin)-1] + "[aria-busy=true]")
	b.settle()
	b.see(margin + ".notice")
	equal(t, "cells that failed", b.count(".failed"), 0)
}
