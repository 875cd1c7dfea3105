//go:build linux

package browsertest

import (
	"fmt"
	"testing"
)

func TestCoreLoopInFirefoxAndWebKit(t *testing.T) {
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			s := serve(t)
			e.start(t).coreLoop(s.link(bookOf(proseCell, lineCell, marginCell)))
		})
		t.Run(e.name+"/published", func(t *testing.T) {
			s := published(t, bookOf(proseCell, lineCell, marginCell))
			e.start(t).coreLoop(s.root)
		})
		t.Run(e.name+"/file", func(t *testing.T) {
			s := publishedAsFile(t, bookOf(proseCell, lineCell, marginCell))
			e.start(t).coreLoop(s.root)
		})
	}
}

func (d driven) coreLoop(address string) {
	d.post("/url", object{"url": address})
	d.until("$('#notebook[data-ready] [data-cell=text] .katex')")
	regression := drivenCell{d, "[data-cell=regression]", "ridge"}
	svm := drivenCell{d, "[data-cell=svm]", "svm"}
	regression.addAndDrag(len(ramp().Points))
	regression.slide("λ")
	svm.addAndDrag(len(clouds().Points))
	svm.slide(`\bC\b`)

	d.stroke(d.middleOf("$(args[0])", action("share")))
	d.stroke(d.middleOf("$(args[0])", "dialog[open] "+action("copy")))
	d.until("/cop(y|ied)/i.test($('dialog[open] #toast')?.innerText) && $('#toast').offsetHeight > 0")

	curve, boundary := regression.fit(), svm.fit()
	d.until("$('#saved').textContent.startsWith('Saved')")
	d.post("/refresh", object{})
	d.until(fitOf+" === args[2]", regression.figure(), regression.model, curve)
	d.until(fitOf+" === args[2]", svm.figure(), svm.model, boundary)
	d.until("!$('#old-browser') && $('#banners').textContent === ''")
}

// drivenCell is a cell with a figure, and the model whose fit is watched.
type drivenCell struct {
	driven
	selector, model string
}

// fitOf is the outline of a model's fit in a figure, once no cell is waiting and if it has a colour.
const fitOf = `(!$('[aria-busy=true]') && $$(args[0] + ' [data-fit=' + args[1] + ']')
	.flatMap((fit) => [fit, ...fit.querySelectorAll('path')])
	.filter((path) => getComputedStyle(path).stroke.startsWith('rgb'))
	.map((path) => path.getAttribute('d') ?? '').join(''))`

func (c drivenCell) figure() string { return c.selector + " svg[data-figure=main]" }

func (c drivenCell) fit() string {
	c.t.Helper()
	return awaited[string](c.driven, fitOf, c.figure(), c.model)
}

func (c drivenCell) fitFollows(change func()) {
	c.t.Helper()
	before := c.fit()
	change()
	c.until("![false, '', args[2]].includes("+fitOf+")", c.figure(), c.model, before)
}

func (c drivenCell) addAndDrag(points int) {
	c.t.Helper()
	c.until("$$(args[0] + ' [data-point]').length === args[1]", c.figure(), points)
	added := fmt.Sprintf("%s [data-point='%d']", c.figure(), points)
	standsAt := func(at xy) {
		c.t.Helper()
		c.until(`$$(args[0]).map((mark) => mark.getBoundingClientRect())
			.some(({x, y, width, height}) => Math.hypot(x + width / 2 - args[1], y + height / 2 - args[2]) < 3)`, added, at.X, at.Y)
	}
	var from xy
	c.fitFollows(func() {
		from = c.middleOf("$(args[0])", c.figure()).plus(230, 70) // clear of every point, and among class B
		c.stroke(from)
	})
	standsAt(from)
	to := from.plus(-180, 50)
	c.fitFollows(func() { c.stroke(from, from.toward(to, 0.5), to) })
	standsAt(to)
	c.until("$$(args[0] + ' [data-point]').length === args[1]", c.figure(), points+1)
}

// slide moves the slider whose name matches a pattern.
func (c drivenCell) slide(name string) {
	c.t.Helper()
	c.fitFollows(func() {
		middle := c.middleOf(`$$(args[0] + ' input[type=range]').find((slider) =>
			RegExp(args[1]).test(slider.getAttribute('aria-label') ?? slider.labels[0]?.textContent))`, c.selector, name)
		c.stroke(middle, middle.plus(-20, 0), middle.plus(-45, 0))
	})
}
