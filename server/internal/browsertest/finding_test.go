package browsertest

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

func (b *tab) search(words string) {
	b.t.Helper()
	b.keys("/")
	b.fill("#search-words", words)
	b.see("#search-results li")
}

func TestWhatIsFoundIsShown(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	take := func(words string) {
		b.search(words)
		b.keys(kb.Enter)
		b.gone("#search")
	}
	take("residual plot tab")
	b.see(line + "[data-panel=residuals]")
	take("lasso model")
	b.see(line + "[data-row=lasso]")
	take("hard margin") // there is no SVM yet
	b.focused("[data-cell=svm] .slider-end input")
	take("moons")
	b.see("[data-cell=svm] summary|Moons")
	equal(t, "cells", len(b.book().Cells), 3)
	equal(t, "the points that were there", b.points("line"), ramp().Points)

	b.click(fileMenu, action("search"))
	b.fill("#search-words", "lasso path")
	b.see("#search-results li:first-child a[href='gallery/lasso-path']")
	b.keys(kb.ArrowDown)
	b.focused("#search-results a")
}

func TestAKeptTabFollowsItsFigure(t *testing.T) {
	const kept = "[data-cell=tab] "
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "crossval"), action("keep-tab"), tabButton(line, "crossval"))
	agree := func() string {
		t.Helper()
		b.settle()
		own := b.text(line + ".panel-result")
		equal(t, "the kept tab", b.text(kept+".panel-result"), own)
		return own
	}
	first := agree()
	b.clickAt(b.figure(line).pixel(9, 1))
	equal(t, "a new point changed it", agree() != first, true)
	b.click(kept + "button|Shuffle")
	cell, _ := b.cell("line")
	equal(t, "its controls act on the figure", cell.Study.FoldSeed != 0, true)
	last := agree()
	equal(t, "ids in use twice", eval[int](b, "all('[id]').length - new Set(all('[id]').map((part) => part.id)).size"), 0)

	b.click(tabChoice(line, "residuals"))
	b.saved()
	b.reload()
	b.see(line + "[data-panel=residuals]")
	equal(t, "after reloading", b.text(kept+".panel-result"), last)

	b.click(cellMenu(line), line+action("delete"))
	equal(t, "cells without the figure", len(b.book().Cells), 0)
	b.click(action("undo"))
	equal(t, "after Undo", b.text(kept+".panel-result"), last)
}

func TestPointsInABoxAreReachedByKeys(t *testing.T) {
	b := serve(t).twoInputs()
	eval[bool](b, "(await module('views.js')).views.get('line').set({'cell.show': [$1]})", notebook.ThreeD)
	b.see(line + "[data-turn]")
	b.tabTo(line + ".plot")
	b.keys("nn")
	b.see("#announcer|Point 2")
	b.see("#tip|Point 2")
	b.keys(kb.ArrowUp + kb.ArrowUp + "o")
	b.settle()
	point := b.points("line")[1]
	equal(t, "raised and marked", point.Y > ramp().Points[1].Y && point.Outlier, true)
	b.keys(kb.Delete)
	equal(t, "points", len(b.points("line")), 7)
}

func TestAPresentationPrintsASlideOrAStepAPage(t *testing.T) {
	words, staged := proseCell, lineCell
	words.ID, words.Beside = "beside", true
	for _, model := range []string{models.OLS, models.Ridge, models.Lasso} {
		figure := lineCell
		figure.Fits = []notebook.Fit{{Model: model}}
		staged.Steps = append(staged.Steps, notebook.Step{Text: model, Figure: figure.Figure()})
	}
	b := serve(t).open(bookOf(proseCell, words, staged, marginCell), windowed)
	pages := func() int {
		file := call(b, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)})
		return len(regexp.MustCompile(`/Type /Page\b`).FindAll(file.Data, -1))
	}
	equal(t, "the notebook's pages", pages(), 1)
	b.click(action("present"))
	b.eventually(func() error {
		if count := pages(); count != 5 {
			return fmt.Errorf("%d pages for two slides and three steps", count)
		}
		return nil
	})
	b.see(".presenting .current")
	b.counts(".step-page", 0)
}
