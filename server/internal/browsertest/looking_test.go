package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models/notebook"
)

func TestDoubleTapThatWandersAddsOnePoint(t *testing.T) {
	b := serve(t).open(bookOf(lineCell), phone)
	f, at := b.finger(), b.figure(line).pixel(8, 2)
	for _, place := range []xy{at, at.plus(8, 0)} {
		f.after(100*time.Millisecond, "touchStart", place)
		f.after(30*time.Millisecond, "touchEnd")
		b.settle()
	}
	equal(t, "points", len(b.points("line")), len(ramp().Points)+1)
}

func TestDoubleClickTogglesOnce(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	for _, name := range []string{"flip", "outlier"} {
		b.click(tool(margin, name))
		b.doubleClick(mark(margin, 0))
	}
	want := clouds().Points
	want[0].Class, want[0].Outlier = 1-want[0].Class, true
	equal(t, "the points", b.points("margin"), want)
}

func TestLookingSideBySideChangesNothing(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	expect := func(when string, wantInFocus, added int) {
		t.Helper()
		b.settle()
		_, inFocus := b.styles("line")
		equal(t, "the focus and the points "+when, []int{inFocus, len(b.points("line"))},
			[]int{wantInFocus, len(ramp().Points) + added})
	}
	first := paneOf(line, 1)
	b.click(line+sideBySide, paneOf(line, 2)+".pane-heading b")
	b.doubleClickAt(b.figure(first).pixel(1, 9))
	expect("after choosing a pane", 1, 0)

	b.click(moreMenu(line))
	b.clickAt(b.figure(first).pixel(1, 9))
	b.gone(".more[open]")
	expect("after closing More", 1, 0)

	b.focus(first + ".plot")
	b.tabTo(line + "[role=tab]")
	expect("after Tab", 1, 0)

	b.focus(paneOf(line, 2) + ".plot")
	b.keys(kb.Enter)
	expect("after Enter", 2, 0)
	b.clickAt(b.figure(paneOf(line, 2)).pixel(1, 9))
	expect("after a click in the pane in focus", 2, 1)
}

func TestWhatAStudyHasSoFarCanBeAdopted(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	// The whole tab comes as a stage of an answer that never ends.
	s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/ui/panel" {
			return false
		}
		whole := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		s.handler.ServeHTTP(whole, r)
		_, html, _ := strings.Cut(whole.Body.String(), `<div class="panel-body"`)
		fmt.Fprintf(w, "<!--progress 0.5--><!--stage %s-->", asJSON(`<div class="panel-body"`+html))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
		return true
	})
	b.press(tabButton(line, "sweep"))
	const tile = line + "[data-figure='sweep/tiles'] [aria-current=false]"
	b.see(tile)
	caption := eval[string](b, "shown($1).getAttribute('aria-label')", tile)
	b.press(tile)
	b.until("$2.startsWith(`Use λ = ${shown($1).value}. `)", box(line, "lambda"), caption)
	equal(t, "refusals", b.count("#toast|out of date"), 0)
}

func TestOldResultsAreNeitherShownAsCurrentNorAdopted(t *testing.T) {
	const best = line + "button|Use best"
	s := serve(t)
	b := s.open(bookOf(lineCell))
	b.tolerate("500")
	b.click(tabButton(line, "crossval"))
	start := b.params("line")

	release := s.hold(func(path string) bool { return path == "/ui/panel" })
	b.clickAt(b.figure(line).pixel(9, 1))
	b.press(best)
	b.see("#toast|out of date")
	const faded = "getComputedStyle(shown('.panel-result')).opacity < 1"
	b.until(faded)
	b.clickAt(b.figure(line).pixel(9, 3)) // a new request takes the late one's place
	equal(t, "faded still", eval[bool](b, faded), true)
	release()
	b.until("!(" + faded + ")")
	equal(t, "the settings", b.params("line"), start)

	s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		fails := r.URL.Path == "/ui/panel" || r.URL.Path == "/ui/cell"
		if fails {
			w.WriteHeader(http.StatusInternalServerError)
		}
		return fails
	})
	b.clickAt(b.figure(line).pixel(1, 9))
	b.see(line + ".panel .notice|500")
	b.gone(best)
	b.until("getComputedStyle(shown($1)).opacity < 1", line+".fits tbody td")
	s.filter.Store(nil)
	b.click(line+action("repeat-panel"), best)
	equal(t, "λ was adopted", b.params("line")["lambda"] != start["lambda"], true)
}

func TestEmbedHasItsMacrosAndOpensLinksBesideIt(t *testing.T) {
	cell := marginCell
	cell.Text = `See [the lessons](lessons) on $\w$.`
	author := serve(t).open(bookOf(notebook.Cell{ID: "notes", Type: notebook.Text, Text: `\def\w{W}`}, cell))
	author.click(cellMenu(margin), margin+action("embed"))
	address := strings.Split(author.value("#embed-code"), `"`)[1]
	b := author.visit(address)
	b.see(".prose .katex-html|W")
	arrived, release := b.holdNext("/lessons")
	release()
	b.press(".prose a")
	<-arrived
	b.see(margin + ".plot")
	equal(t, "the embed's address", b.address(), address)
}

func TestMacrosHoldAcrossCellsAndInAnExportedPage(t *testing.T) {
	const defines, uses = "[data-id=defines] ", "[data-id=uses] "
	b := serve(t).open(bookOf(
		notebook.Cell{ID: "defines", Type: notebook.Text, Text: `Notes. \newcommand{\R}{Q} $\def\lambda{Z}$`},
		notebook.Cell{ID: "uses", Type: notebook.Text, Text: `$\R\lambda$`},
	))
	b.see(uses + ".katex-html|QZ")
	b.gone(defines + ".tex")
	b.edit(defines)
	b.fill(defines+"textarea", `Notes. $$\newcommand{\R}{P}$$`)
	b.see(uses + ".katex-html|Pλ")
	b.click(defines+"button|Done", cellMenu(defines), defines+action("delete"))
	b.see(uses + ".katex-html|Rλ")
	b.click(action("undo"))
	b.see(uses + ".katex-html|Pλ")
	b.navigate("file://" + b.handIn(""))
	b.see(".katex-html|Pλ")
}

func TestMacrosThatSwellAreShownAsTyped(t *testing.T) {
	swells := `\verb\x\\def\a#1{` + strings.Repeat("#1", 400) + `}\edef\b{\a{xx}}\a{\a{\a{\a{xx}}}}`
	b := serve(t).open(textBook("$$" + swells + "$$ $y$"))
	b.see(".tex-error[title*=expand]")
	b.see(".katex-html|y")
}
