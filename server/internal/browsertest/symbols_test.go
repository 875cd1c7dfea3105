package browsertest

import (
	"math"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models/notebook"
)

func TestMyBoundaryByPointerAndKeys(t *testing.T) {
	const cell = "[data-cell=svm] "
	b := serve(t).open(bookOf(marginCell))
	b.click(showMenu(cell), cell+"[data-edit=my_boundary]")
	b.keys(kb.Escape)
	placed := func() notebook.Boundary {
		stored, _ := b.cell("margin")
		return *stored.MyBoundary
	}
	level, score, frame := placed(), b.text(cell+"[data-my-score]"), b.figure(cell)
	margin := cell + "[data-handle='cell.my_boundary.margin']"
	wider := frame.pixel((level.X[0]+level.X[1])/2, level.Y[0]+2*level.Margin)
	b.drag(b.reach(margin), wider)
	b.near("the margin", frame.pixel(0, level.Y[0]+placed().Margin), frame.pixel(0, level.Y[0]+2*level.Margin))
	equal(t, "the score changed", b.text(cell+"[data-my-score]") != score, true)

	dragged := placed().Margin
	b.keys("p" + kb.ArrowUp)
	b.settle()
	equal(t, "the keyboard moved the margin", math.Abs(placed().Margin-dragged) > 0, true)

	end := frame.pixel(level.X[0]+level.Margin, level.Y[0]-level.Margin)
	b.drag(b.reach(cell+"[data-handle='cell.my_boundary.x.0']"), end)
	b.near("a point of the line", frame.pixel(placed().X[0], placed().Y[0]), end)
}

func TestTheProbeFollowsADrag(t *testing.T) {
	const cell, probe = "[data-cell=svm] ", "[data-handle='cell.study.probe']"
	probed := marginCell
	probed.Show = []string{"probe"}
	b := serve(t).open(bookOf(probed))
	from := b.reach(probe)
	to := xy{from.X - 90, from.Y + 60}
	b.drag(from, to)
	b.near("the probe", b.middles(cell + probe)[0], to)
}

func TestTheLiftRisesWhenOpenedAndComesToRest(t *testing.T) {
	const cell = "[data-cell=svm] "
	inside := marginCell
	inside.Tab = "kernel"
	// The page notes whether it was ever shown points without a plane.
	b := serve(t).open(bookOf(inside), before(`
		const asked = matchMedia;
		window.matchMedia = (query) => asked(query.includes('reduced-motion') ? 'not all' : query);
		new MutationObserver(() => {
			window.rose ||= !!document.querySelector('[data-lifted]') && !document.querySelector('[data-plane]');
		}).observe(document, { childList: true, subtree: true, attributes: true });`))
	b.click(cell + "[data-bind='cell.tab'][value='" + strconv.Quote("lift") + "']")
	b.until("window.rose && document.querySelector('[data-film]').value === '100'")
	b.see(cell + "[data-fallen]")
	equal(t, "lifted points", b.count(cell+"[data-lifted]"), len(b.points("margin")))
}
