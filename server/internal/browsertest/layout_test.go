package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

// firstControls names all that can be operated in the header, the first figure's cell, and between them.
const firstControls = `all('a[href], button, input, select, textarea, summary').filter((control) =>
	control.checkVisibility({visibilityProperty: true}) &&
	control.getBoundingClientRect().top < shown('[data-cell=regression]').getBoundingClientRect().bottom,
).map((control) => control.ariaLabel || control.textContent.trim() || control.labels?.[0]?.textContent.trim())`

func TestFirstScreenStaysCalm(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root, sized(1366, 768, false))
	if names := eval[[]string](b, firstControls); len(names) > 36 {
		t.Errorf("%d controls: %q", len(names), names)
	}
	b.see("a[href=gallery]")
	b.see("a[href=lessons]")
	b.gone("th|unmarked")
	b.click(showMenu(slot("regression")), "label|Scores without the outliers")
	b.see("th|R² unmarked")
}

func TestAPhonesFirstScreenHoldsTheWholeLoop(t *testing.T) {
	s := serve(t)
	b := s.visit(s.root, phone, sized(390, 664, true))
	for _, part := range []string{"[data-cell=text] p", ".plot", ".with-list", ".slider"} {
		b.inSight(part, wholly)
	}
	// OLS comes last: a tap on it also chooses that fit, which has no λ.
	for _, term := range []struct{ word, meaning string }{
		{"RMSE", "root mean square"}, {"R²", "variance"}, {"λ", "large weights"}, {"OLS", "squar"},
	} {
		b.tap(b.reach("[data-term]|" + term.word))
		b.see("#meaning|" + term.meaning)
	}
	b.gone(action("present"))
	b.click(fileMenu)
	b.see("#tucked " + action("start-class"))
	b.see("#tucked " + action("present"))
}

func TestNoSliderMovesAsItsResultsGrow(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(kernel(line, "poly"))
	for range 2 {
		b.enter(box(line, "degree"), "1")
		start := b.edges(slider(line, "degree"))
		b.enter(box(line, "degree"), "7")
		equal(t, "the slider's place", b.edges(slider(line, "degree")), start)
		b.see(line + "summary|a polynomial of degree 7")
		b.click(tabButton(line, "sweep"))
	}
}

func TestTheHardMarginEndsTheSliderOfC(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	hard := func() bool { return b.params("margin").Bool("hard_margin") }
	knob := b.reach(slider(margin, "c"))
	b.drag(knob, knob.plus(200, 0))
	equal(t, "hard at the end", hard(), true)
	b.keys(kb.ArrowLeft + kb.ArrowLeft + kb.PageDown)
	b.settle()
	equal(t, "hard short of the end", hard(), false)
	b.click(margin + "label|Hard margin")
	equal(t, "hard by its box", hard(), true)
	b.enter(box(margin, "c"), "2")
	b.enter(box(margin, "c"), "inf")
	equal(t, "hard by typing", hard(), true)
	b.enter(box(margin, "c"), "2")
	b.matchesAPI("margin", "svm", models.Params{"c": 2})

	b.click(kernel(margin, "rbf"))
	b.enter(box(margin, "gamma"), "2")
	b.see(margin + ".slider-name|σ = 0.5") // 1/√(2γ)
	b.see(margin + ".kernel-formula .katex|exp")
	b.enter(box(margin, "gamma"), "-1")
	b.see("#toast|Kernel γ must be above 0.")
	b.click("#toast")
	b.gone("#toast")
}

func TestAnOverlayOffersWhatItNeeds(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.click(showMenu(margin), margin+"[value=width]", showMenu(margin), kernel(margin, "rbf"))
	b.see(margin + ".reading .lacking|The margin’s width")
	b.click(showMenu(margin), margin+".sheet button|Needs the linear kernel")
	b.see(margin + "[value=width]:checked")
	b.gone(margin + ".lacking")
}

func TestMenusLeaveTheFigureInSight(t *testing.T) {
	const covers = `((a, b) => a.left < b.right && a.right > b.left && a.top < b.bottom - 1 && a.bottom > b.top)(
		...['.menu[open] .sheet', '.plot'].map((part) => shown(part).getBoundingClientRect()))`
	words := proseCell
	words.Beside = true
	s := serve(t)
	for name, book := range map[string]notebook.Notebook{
		"alone": bookOf(marginCell), "with words": bookOf(words, marginCell), "panes": bookOf(costsSideBySide(2)),
	} {
		b := s.open(book)
		for range 2 {
			for _, menu := range []string{dataMenu(margin), showMenu(margin)} {
				b.click(menu)
				equal(t, name+": "+menu+" covers the figure", eval[bool](b, covers), false)
				b.keys(kb.Escape)
			}
			b.click(tabButton(margin, "sweep"))
		}
	}
}

// inSight waits until the top of an element, up to so many pixels, is in the window with nothing over it.
func (b *tab) inSight(selector string, pixels float64) {
	b.t.Helper()
	b.until(`((part) => {
		const {left, top, width, height} = part.getBoundingClientRect();
		return [4, Math.min(height, $2) - 4].every((down) => part.contains(document.elementFromPoint(left + width / 2, top + down)));
	})(shown($1))`, selector, pixels)
}

const wholly = 1e4

func costsSideBySide(count int) notebook.Cell {
	cell := marginCell
	cell.Layout, cell.Params = notebook.SideBySide, models.Params{"kernel": "rbf"}
	cell.Fits = fitsAt(models.SVM, "c", []float64{0.3, 1, 3, 10, 30, 100, 300, 1000}[:count]...)
	return cell
}

func TestEachTabIsInViewWithItsFigure(t *testing.T) {
	for name, cell := range map[string]notebook.Cell{"regression": lineCell, "svm": marginCell, "panes": costsSideBySide(3)} {
		t.Run(name, func(t *testing.T) {
			in := "[data-id=" + cell.ID + "] "
			b := serve(t).open(bookOf(proseCell, cell))
			b.eachTab(in, func(string) {
				b.inSight(in+".plot", wholly)
				b.inSight(in+".panel", 270)
				eval[bool](b, "!scrollBy(0, 200)") // the next tab must still show its start
			})
		})
	}
}

func TestPanesFitALaptopAndWrapOnAPhone(t *testing.T) {
	for _, count := range []int{3, notebook.MaxFits} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			b := serve(t).open(bookOf(costsSideBySide(count)))
			if height := eval[int](b, "shown('.bar').offsetHeight + shown('.cell').offsetHeight"); height > 800 {
				t.Errorf("the bar and the cell take %d pixels", height)
			}
			narrowPhone(b)
			b.settle()
			equal(t, "the page's width", eval[int](b, "document.documentElement.scrollWidth"), 360)
			equal(t, "rows", eval[int](b, "new Set(all('.pane').map((pane) => pane.offsetTop)).size"), (count+1)/2)
			b.drawnAsAPI(paneOf(margin, 3), "[data-fit]", clouds(), false, "svm",
				models.Params{"kernel": "rbf", "c": 3, "gamma": b.params("margin")["gamma"]})
		})
	}
}

func TestFigureStaysInSightOfItsControlsOnAPhone(t *testing.T) {
	b := serve(t).open(bookOf(proseCell, lineCell, marginCell), narrowPhone)
	eval[bool](b, "!scrollBy(0, shown($1).getBoundingClientRect().bottom + 80 - innerHeight)", slider(line, "lambda"))
	knob := b.reach(slider(line, "lambda"))
	b.finger().stroke(knob, knob.plus(60, 0), 0)
	equal(t, "λ changed", b.params("line").Number("lambda") != 1, true)
	b.inSight(line+".plot", wholly)
	b.inSight(line+".slider", wholly)
}

func TestMenusAreWholeBesideAnOpenTab(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "sweep"))
	for _, menu := range []string{addFit(line), dataMenu(line), showMenu(line), cellMenu(line)} {
		b.click(menu)
		b.inSight(line+".menu[open] .sheet", wholly)
		b.click(menu)
	}
}

func TestNoNumberBoxCutsItsNumber(t *testing.T) {
	cell := lineCell
	cell.Layout, cell.Fits = notebook.SideBySide, fitsAt(models.Ridge, "lambda", 800000, 1.23456e-5, 1e6, 123456, 0.00079)
	s := serve(t)
	for _, screen := range []func(*tab){sized(1280, 800, false), phone} {
		b := s.open(bookOf(cell), screen)
		b.counts(".pane .box", len(cell.Fits))
		const cut = "all('.pane .box').filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.value).join()"
		equal(t, "numbers that are cut", eval[string](b, cut), "")
	}
}
