package browsertest

import (
	"fmt"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

// controlsInSight names everything on the screen that can be operated.
const controlsInSight = `all('a[href], button, input, select, textarea, summary, [contenteditable]').filter((control) => {
	const {top, width} = control.getBoundingClientRect();
	return control.checkVisibility({visibilityProperty: true}) && width > 0 && top >= 0 && top < innerHeight;
}).map((control) => control.ariaLabel || control.textContent.trim() || control.labels?.[0]?.textContent.trim())`

// releasedControls is what controlsInSight counts on the first release's home page, at 1280×800.
const releasedControls = 51

func TestFirstScreenStaysCalm(t *testing.T) {
	s := serve(t)
	if names := eval[[]string](s.visit(s.root), controlsInSight); len(names) > releasedControls {
		t.Errorf("%d controls, where there were %d: %q", len(names), releasedControls, names)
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
