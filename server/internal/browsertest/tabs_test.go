package browsertest

import (
	"maps"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

// firstOfGroup names the button behind which a tab is, where that is not its own.
var firstOfGroup = map[string][]string{
	"paths": {"weights"}, "kernel": {"weights", "paths"}, "sgd": {"weights", "paths", "kernel"},
	"test": {"crossval"}, "roc": {"crossval"}, "variance": {"crossval"},
	"learning": {"crossval"}, "residuals": {"crossval"},
}

func tabChoice(cell, name string) string { return cell + `.tab-bar input[value='"` + name + `"']` }

// openTab opens a tab's group, and then the tab.
func (b *tab) openTab(cell, name string) {
	b.t.Helper()
	for _, first := range append([]string{name}, firstOfGroup[name]...) {
		if button := tabButton(cell, first) + "[aria-selected=false]"; b.count(button) > 0 {
			b.click(button)
			break
		}
	}
	if b.count(tabChoice(cell, name)) > 0 {
		b.click(tabChoice(cell, name))
	}
	b.see(cell + "[data-panel=" + name + "]")
}

// eachTab opens every tab of a cell in turn, closes the last, and returns their names.
func (b *tab) eachTab(cell string, visit func(name string)) (names []string) {
	b.t.Helper()
	for _, first := range eval[[]string](b, "all($1).map((tab) => tab.dataset.tab)", cell+"[role=tab]") {
		b.click(tabButton(cell, first))
		visit(first)
		others := eval[[]string](b, "all($1).map((choice) => JSON.parse(choice.value))", cell+".tab-bar input:not(:checked)")
		for _, name := range others {
			b.click(tabChoice(cell, name))
			visit(name)
		}
		names = append(append(names, first), others...)
	}
	b.click(cell + "[role=tab][aria-selected=true]")
	return names
}

// params returns the settings of the fit in focus, its own and the shared.
func (b *tab) params(id string) models.Params {
	b.t.Helper()
	cell, _ := b.cell(id)
	params := maps.Clone(cell.Params)
	maps.Copy(params, cell.Fits[cell.Focus-1].Params)
	return params
}

func TestEveryTabForEveryKernel(t *testing.T) {
	for cell, kernels := range map[*notebook.Cell][]string{
		&lineCell: {"linear", "poly", "rbf"}, &marginCell: {"linear", "poly", "rbf", "sigmoid"},
	} {
		t.Run(cell.Type, func(t *testing.T) {
			in := "[data-id=" + cell.ID + "] "
			b := serve(t).open(bookOf(*cell))
			openEach := func(state string) {
				t.Helper()
				equal(t, "at most six buttons", b.count(in+"[role=tab]") <= 6, true)
				names := b.eachTab(in, func(name string) {
					b.see(in + "[data-panel=" + name + "] .panel-result :is(p, table, svg, .katex)")
					if fault := eval[string](b, `all('#toast, .tex-error').map((e) => e.textContent).join('') +
						(/NaN|Inf\b|undefined|%!/.exec(shown($1).innerHTML) ?? '')`, in); fault != "" {
						t.Fatalf("%s, tab %s: %s", state, name, fault)
					}
				})
				for _, name := range []string{"points", "equations", "kernel", "sweep", "crossval", "test"} {
					equal(t, state+" has the tab "+name, slices.Contains(names, name), true)
				}
			}
			for _, name := range kernels {
				b.chooseKernel(in, name)
				eval[string](b, "all('#toast')[0].textContent = ''")
				openEach(name)
			}
			b.click(kernel(in, "linear"), dataMenu(in), in+action("clear"))
			eval[string](b, "all('#toast')[0].textContent = ''")
			openEach("no points")
			b.clickAt(b.figure(in).pixel(1, 1))
			b.settle()
			openEach("one point")
		})
	}
}

func TestWhatOpensComesIntoSight(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell))
	b.resize(1280, 720, false)
	b.settle()
	b.click(tabButton(line, "sweep"))
	b.until("shown($1).getBoundingClientRect().bottom < innerHeight", line+".panel svg")
	eval[bool](b, "!shown($1).scrollIntoView({block: 'end'})", dataMenu(margin))
	b.click(dataMenu(margin))
	b.until("shown($1).getBoundingClientRect().bottom < innerHeight", margin+".sheet")
}

func TestAdoptFromSweepAndCrossValidation(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "sweep"))
	tile := line + ".panel svg [data-set]"
	want := eval[float64](b, "JSON.parse(shown($1).dataset.set)['cell.fits.1.params.lambda']", tile)
	b.click(tile)
	equal(t, "λ changed", want != 1, true)
	b.matchesAPI("line", "ridge", models.Params{"lambda": want})

	b.click(kernel(line, "rbf"), tabButton(line, "crossval"))
	start := b.params("line")
	b.click(line + "[data-pick-y]")
	picked := b.params("line")
	equal(t, "λ and γ changed", picked["lambda"] != start["lambda"] && picked["gamma"] != start["gamma"], true)
	best := b.text(line + ".panel-result .line > span:first-child b")
	b.click(line + "button|Use best")
	b.see(line + "[data-figure=main] text|" + best)
	b.matchesAPI("line", "kernel_ridge", models.Params{"kernel": "rbf", "lambda": b.params("line")["lambda"], "gamma": picked["gamma"]})
}

func TestCrossValidationCanBeCancelledAndNeverHoldsUpADrag(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.holdNext("/ui/panel")
	b.press(tabButton(line, "crossval"))
	b.press(line + action("cancel-panel"))
	b.see(line + ".panel|Cancelled")

	arrived, _ := b.holdNext("/ui/panel")
	b.press(line + action("repeat-panel"))
	<-arrived
	frame := b.figure(line)
	b.drag(frame.pixel(1, 2.1), frame.pixel(1, 9))
	b.matchesAPI("line", "ols", models.Params{})
	b.see(line + "button|Use best")
}

func TestFitWithItsOwnKernelStaysAndFollowsThePoints(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter(box(line, "lambda"), "80")
	b.click(addFit(line), line+"button|again", fitRow(line, 2), moreMenu(line), owns(line, "kernel"))
	b.click(fitRow(line, 3), kernel(line, "rbf"))
	b.see(line + "[data-fit=kernel_ridge][data-style='3']")
	frame := b.figure(line)
	b.drag(frame.pixel(1, 2.1), frame.pixel(1, 9))
	b.matchesAPI("line", "ridge", models.Params{"lambda": 80})
	b.click(fitRow(line, 2))
	b.see(kernel(line, "linear") + ":checked")
	equal(t, "its λ", b.value(box(line, "lambda")), "80")
	b.hover(b.reach(line + ".fits .focused"))
	b.click(line + removeFit)
	equal(t, "its lines", b.count("[data-fit=ridge]"), 0)
}

func TestHandles(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(showMenu(line), line+"[data-edit=my_line]", showMenu(line))
	level, frame := b.text(line+".my-line"), b.figure(line)
	left := line + "[data-handle='cell.my_line.y.0']"
	b.drag(b.reach(left), frame.pixel(1, 8))
	b.near("my line's end", b.middles(left)[0], frame.pixel(1, 8))
	equal(t, "my line's error changed", b.text(line+".my-line") != level, true)
	b.keys("pp" + kb.ArrowUp)
	b.settle()
	equal(t, "the keyboard raised it", b.middles(left)[0].Y < frame.pixel(1, 8).Y-1, true)

	b.click(tabButton(line, "equations"))
	frame = b.figure(line)
	probe := line + "[data-handle='cell.study.probe']"
	b.drag(b.reach(probe), frame.pixel(3, 5))
	cell, _ := b.cell("line")
	b.near("the x to predict at", frame.pixel(*cell.Study.Probe, 0), frame.pixel(3, 0))
	equal(t, "its box", b.value("[aria-label='Predict at x']"), asJSON(cell.Study.Probe))

	b.openTab(line, "kernel")
	b.click(mark(line, 4))
	equal(t, "the selected point", b.value("[aria-label='Selected point']"), "5")
}

func TestSGDStepsAndPlays(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	step := func() int {
		cell, _ := b.cell("margin")
		return cell.Study.Step
	}
	b.openTab(margin, "sgd")
	b.click(margin+"[data-by='1']", margin+"[data-by='1']", margin+"[data-by='-1']")
	equal(t, "the step", step(), 1)
	story := b.text(margin + ".step-story")
	b.press(margin + action("play"))
	b.until("shown($1).textContent !== $2", margin+".step-story", story)
	b.click(margin + "button|Pause")
	b.see(margin + action("play") + "[aria-pressed=false]")
	equal(t, "playing moved on", step() > 1, true)
	b.click(action("undo"))
	equal(t, "the step after one undo", step(), 1)
}

func TestHeldOutPoints(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.openTab(margin, "test")
	b.enter(margin+".box[data-edit=hold_out]", "50")
	equal(t, "points left out of the fit", b.count(margin+"[data-figure=main] [data-role=excluded]"), 6)
	b.see(margin + ".panel svg")
}
