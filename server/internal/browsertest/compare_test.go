package browsertest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

const (
	sideBySide = ".comparing .switch"
	removeFit  = "[data-edit=remove_fit]"
)

func addFit(cell string) string { return cell + "summary|Add a fit" }

func owns(cell, parameter string) string {
	return cell + "[data-edit=own][data-name=" + parameter + "]"
}

// fitRow and paneOf find a fit by its style, which counts from 1 in the order of adding.
func fitRow(cell string, style int) string {
	return fmt.Sprintf("%s.fits tbody[id$='.fit.%d'] .name", cell, style)
}

func paneOf(cell string, style int) string {
	return fmt.Sprintf("%s.pane[data-style='%d'] ", cell, style)
}

func (b *tab) styles(id string) (styles []int, inFocus int) {
	b.t.Helper()
	cell, _ := b.cell(id)
	for _, fit := range cell.Fits {
		styles = append(styles, fit.Style)
	}
	return styles, styles[cell.Focus-1]
}

// withTable returns a published file, or where that is absent a table of the same shape.
func withTable(b *tab, name, header string, row func(i float64) string) (path string) {
	path = filepath.Join(os.Getenv("MARGINALIA_FILES"), name)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	for i := range 40 {
		header += row(float64(i)) + "\n"
	}
	return b.file(name, header)
}

func TestOLSTwoRidgesAndHuberInOneCell(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(withTable(b, "starsCYG.csv", "rownames,log.Te,log.light\n", func(i float64) string {
		if i < 4 {
			return fmt.Sprintf("%g,%.2f,%.2f", i+1, 3.5+i/100, 5.8+i/7) // giants
		}
		return fmt.Sprintf("%g,%.2f,%.2f", i+1, 4.2+i/100, 4+i/30+math.Sin(7*i)/4)
	}), line+".plot")
	b.click(usePoints)
	b.enter(box(line, "lambda"), "0.5")
	b.click(addFit(line), line+"button|again")
	b.enter(box(line, "lambda"), "20")
	b.click(addFit(line), line+".comparing [data-name=huber]")

	names := eval[[]string](b, "all($1).map((name) => name.textContent)", line+".fits .name")
	equal(t, "different names", len(slices.Compact(slices.Sorted(slices.Values(names)))), 4)
	_, data := b.cell("line")
	equal(t, "the axes", []string{data.XLabel, data.YLabel}, []string{"log.Te", "log.light"})
	fits := slices.Concat([]notebook.Fit{{Model: "ols"}}, fitsAt("ridge", "lambda", 0.5, 20), []notebook.Fit{{Model: "huber"}})
	for i, fit := range fits {
		b.drawnAsAPI(line, fmt.Sprintf("[data-fit][data-style='%d']", i+1), data, false, fit.Model, fit.Params)
	}
	b.click(line + sideBySide)
	for i, fit := range fits {
		b.drawnAsAPI(paneOf(line, i+1), "[data-fit]", data, false, fit.Model, fit.Params)
	}
}

func TestThreeValuesOfCFollowOneDrag(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.drop(withTable(b, "ex2data2.txt", "", func(i float64) string {
		radius, inner := 0.1+i/42, 0
		if radius+math.Sin(5*i)/6 < 0.6 {
			inner = 1
		}
		return fmt.Sprintf("%.3f,%.3f,%d", radius*math.Cos(2.4*i), radius*math.Sin(2.4*i), inner)
	}), margin+".plot")
	b.click(usePoints, margin+".tools label:has([value=add])", kernel(margin, "rbf")) // a table starts with Inspect
	b.enter(box(margin, "gamma"), "2")
	b.click(addFit(margin), margin+"button|again", addFit(margin), margin+"button|again", margin+sideBySide)
	costs := []float64{1, 10, 100}
	for i, c := range costs {
		b.enter(box(paneOf(margin, i+1), "c"), asJSON(c))
	}
	allMatch := func() {
		t.Helper()
		_, data := b.cell("margin")
		for i, c := range costs {
			params := models.Params{"kernel": "rbf", "gamma": 2, "c": c}
			b.drawnAsAPI(paneOf(margin, i+1), "[data-fit]", data, false, "svm", params)
		}
	}
	allMatch()

	first, start := paneOf(margin, 1), b.points("margin")
	to := b.figure(first).pixel(0.9, -0.6)
	b.pull(b.middles(mark(first, 0))[0], to)
	b.settle()
	b.near("the held point", b.middles(mark(first, 0))[0], to)
	allMatch()
	b.mouse(chromedp.MouseReleased, to)
	b.settle()
	equal(t, "the other points", b.points("margin")[1:], start[1:])
	allMatch()
}

func TestAddFocusAndRemoveFits(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	expect := func(when string, want []int, wantInFocus int) {
		t.Helper()
		styles, inFocus := b.styles("line")
		equal(t, "the fits "+when, styles, want)
		equal(t, "the focus "+when, inFocus, wantInFocus)
	}
	b.click(addFit(line))
	b.doubleClick(line + "button|again")
	b.click(addFit(line), line+".comparing [data-name=huber]")
	expect("after adding", []int{1, 2, 3, 4}, 4)
	b.see(line + ".subject|Huber")

	b.click(fitRow(line, 1))
	b.see(line + ".subject|OLS")
	b.gone(box(line, "lambda"))
	b.click(fitRow(line, 2))
	equal(t, "the first ridge's λ", b.value(box(line, "lambda")), "1")
	b.click(fitRow(line, 1))
	b.hover(b.reach(line + ".fits .focused"))
	b.doubleClick(line + removeFit) // the next fit's button comes to stand in the same place
	expect("after a double click on Remove", []int{2, 3, 4}, 2)

	b.click(line+sideBySide, paneOf(line, 3)+".pane-heading b")
	expect("after a click on a pane", []int{2, 3, 4}, 3)
	b.see(paneOf(line, 3) + removeFit)
	b.doubleClick(line + removeFit)
	styles, _ := b.styles("line")
	equal(t, "the fits after removing a pane", styles, []int{2, 4})
	equal(t, "the points", b.points("line"), ramp().Points)
	b.click(action("undo"))
	equal(t, "panes after undo", b.count(line+".pane"), 3)
}

func TestFitWithItsOwnPoints(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(moreMenu(line), line+"[data-edit=own_points]")
	b.clickAt(b.figure(paneOf(line, 2)).pixel(1, 9))
	b.settle()
	book := b.book()
	own := book.Data[book.Cells[0].Fits[1].Data]
	equal(t, "its points", len(own.Points), 9)
	b.drawnAsAPI(paneOf(line, 1), "[data-fit]", ramp(), false, "ols", nil)
	b.drawnAsAPI(paneOf(line, 2), "[data-fit]", own, false, "ridge", models.Params{"lambda": 1})
}

func TestAnscombesQuartetIsOneCell(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(fitRow(line, 1), dataMenu(line), line+"[data-name=anscombe]")
	sets := func() (sets []notebook.Data, panes []string) {
		book := b.book()
		for _, fit := range book.Cells[0].Fits {
			sets, panes = append(sets, book.Data[book.Cells[0].DataOf(fit)]), append(panes, paneOf(line, fit.Style))
		}
		return sets, panes
	}
	start, panes := sets()
	equal(t, "panes", b.count(line+".pane"), 4)
	for _, pane := range panes {
		frame := b.axes(pane)
		for _, pixel := range b.trace(pane + "[data-fit]") {
			b.near("the line that all four share", pixel, frame.pixel(frame.data(pixel).X, 3+frame.data(pixel).X/2))
		}
	}
	frame := b.figure(panes[2])
	b.drag(frame.pixel(13, 12.74), frame.pixel(16, 5))
	moved, _ := sets()
	for i, pane := range panes {
		equal(t, fmt.Sprint("set ", i+1, " is as it was"), slices.Equal(moved[i].Points, start[i].Points), i != 2)
		b.drawnAsAPI(pane, "[data-fit]", moved[i], false, "ols", nil)
	}
	b.click(dataMenu(line), line+action("clear"))
	b.gone(line + ".pane")
	b.gone(line + "[data-point]")
	equal(t, "the fit that is back", b.book().Cells[0].Fits[1].Model, models.Ridge)
}

func TestSweepTilesAreTypedGriddedAdoptedAndKept(t *testing.T) {
	const tile = margin + "[data-figure='sweep/tiles'] [data-set]"
	b := serve(t).open(bookOf(marginCell))
	b.click(kernel(margin, "rbf"), tabButton(margin, "sweep"))
	b.enter(margin+"[aria-label='Values of C']", "0.5, 4, 30")
	equal(t, "tiles", b.count(tile), 3)
	gamma := b.params("margin")["gamma"]
	b.tabTo(tile + "[aria-label^='Use C = 4']")
	b.keys(kb.Enter)
	b.settle()
	b.focused(tile + "[aria-current=true]")
	b.matchesAPI("margin", "svm", models.Params{"kernel": "rbf", "c": 4, "gamma": gamma})

	b.choose(margin+".panel select", "γ")
	b.enter(margin+"[aria-label='Values of γ']", "0.1, 0.7")
	equal(t, "tiles in the grid", b.count(tile), 6)
	b.doubleClick(margin + "[data-edit=keep][aria-label*='C = 30'][aria-label*='γ = 0.7']")
	equal(t, "fits", b.count(margin+".fits tbody"), 2)
	b.click(tabButton(margin, "sweep"), margin+sideBySide)
	b.drawnAsAPI(paneOf(margin, 1), "[data-fit]", clouds(), false, "svm", models.Params{"kernel": "rbf", "c": 4, "gamma": gamma})
	b.drawnAsAPI(paneOf(margin, 2), "[data-fit]", clouds(), false, "svm", models.Params{"kernel": "rbf", "c": 30, "gamma": 0.7})
}

func TestRBFBendsTheCurveOnTheHomePage(t *testing.T) {
	const first = "[data-id=regression] "
	s := serve(t)
	b := s.visit(s.root)
	b.click(kernel(first, "rbf"))
	curve := b.trace(first + "[data-fit=kernel_ridge]")
	from, to, bend := curve[0], curve[len(curve)-1], 0.0
	for _, pixel := range curve {
		bend = max(bend, math.Abs(pixel.Y-from.toward(to, (pixel.X-from.X)/(to.X-from.X)).Y))
	}
	if height := b.axes(first).Height; bend < height/20 {
		t.Errorf("the curve leaves its chord by %.0f of %.0f pixels", bend, height)
	}
}
