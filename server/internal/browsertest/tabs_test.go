package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
	"marginalia/models/notebook"
)

func (b *tab) tabs(cell string) []string {
	b.t.Helper()
	return eval[[]string](b, "all($1).map((tab) => tab.dataset.tab)", cell+"[role=tab]")
}

func (b *tab) params(id string) models.Params {
	b.t.Helper()
	cell, _ := b.cell(id)
	return cell.Params
}

func TestEveryTabForEveryKernel(t *testing.T) {
	for cell, kernels := range map[*notebook.Cell][]string{&lineCell: {"linear", "poly", "rbf"}, &marginCell: {"linear", "poly", "rbf", "sigmoid"}} {
		t.Run(cell.Type, func(t *testing.T) {
			in := "[data-id=" + cell.ID + "] "
			b := serve(t).open(bookOf(*cell))
			openEach := func(state string) {
				t.Helper()
				names := b.tabs(in)
				equal(t, "tabs", len(names), 8)
				for _, name := range names {
					b.click(tabButton(in, name))
					b.see(in + "[data-panel=" + name + "] .panel-result :is(p, table, svg, .katex)")
					if fault := eval[string](b, `all('#toast, .tex-error').map((e) => e.textContent).join('') + (/NaN|Inf\b|undefined|%!/.exec(shown($1).innerHTML) ?? '')`, in); fault != "" {
						t.Fatalf("%s, tab %s: %s", state, name, fault)
					}
				}
			}
			for _, name := range kernels {
				b.click(kernel(in, name))
				openEach(name)
			}
			b.click(kernel(in, "linear"), dataMenu(in), in+action("clear"))
			eval[string](b, "all('#toast')[0].textContent = ''")
			openEach("no points")
			b.clickAt(b.figure(in).pixel(1, 1))
			openEach("one point")
		})
	}
}

func TestWhatOpensComesIntoSight(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell))
	b.resize(1280, 720, false)
	b.settle()
	b.click(tabButton(line, "sweep"))
	b.until("shown($1).getBoundingClientRect().top < innerHeight / 2", line+".panel")
	eval[bool](b, "!shown($1).scrollIntoView({block: 'end'})", dataMenu(margin))
	b.click(dataMenu(margin))
	b.until("shown($1).getBoundingClientRect().bottom < innerHeight", margin+".sheet")
}

func TestAdoptFromSweepAndCrossValidation(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(tabButton(line, "sweep"))
	tile := line + ".panel svg [data-set]"
	want := eval[float64](b, "JSON.parse(shown($1).dataset.set)['cell.params.lambda']", tile)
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

func TestPins(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter(box(line, "lambda"), "80")
	b.click(line+action("pin"), kernel(line, "rbf"))
	frame := b.figure(line)
	b.drag(frame.pixel(1, 2.1), frame.pixel(1, 9))
	var points []xy
	for _, p := range b.points("line") {
		points = append(points, xy{p.X, p.Y})
	}
	b.followsLevel(line+"[data-pin]", b.axes(line), map[string]any{"model": "ridge", "params": models.Params{"lambda": 80}, "points": points}, 0)
	b.click(line + "button|Restore")
	b.matchesAPI("line", "ridge", models.Params{"lambda": 80})
	b.click(line + "button|Unpin")
	equal(t, "pinned lines", b.count("[data-pin]"), 0)
}

func TestHandles(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(line+".more summary", line+"[data-edit=my_line]")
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

	b.click(tabButton(line, "kernel"), mark(line, 4))
	equal(t, "the selected point", b.value("[aria-label='Selected point']"), "5")
}

func TestSGDStepsAndPlays(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	step := func() int {
		cell, _ := b.cell("margin")
		return cell.Study.Step
	}
	b.click(tabButton(margin, "sgd"), margin+"[data-by='1']", margin+"[data-by='1']", margin+"[data-by='-1']")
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
	b.click(tabButton(margin, "test"))
	b.enter(margin+".box[data-edit=hold_out]", "50")
	equal(t, "points left out of the fit", b.count(margin+"[data-figure=main] [data-role=excluded]"), 6)
	b.see(margin + ".panel svg")
}
