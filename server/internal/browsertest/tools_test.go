package browsertest

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models/notebook"
)

// hands are the ways to click and to drag.
var hands = map[string]struct {
	setup func(*tab)
	drag  func(b *tab, from, to xy)
}{
	"mouse": {func(*tab) {}, (*tab).drag},
	"touch": {phone, func(b *tab, from, to xy) { b.finger().stroke(from, to, 0) }},
}

func TestSprayIsOneStepInTheClassLastChosen(t *testing.T) {
	for name, hand := range hands {
		t.Run(name, func(t *testing.T) {
			b := serve(t).open(bookOf(marginCell), hand.setup)
			b.click(tool(margin, "add:1"), tool(margin, "spray"))
			frame := b.figure(margin)
			from, to := frame.pixel(-2, 2), frame.pixel(-2, -2)
			hand.drag(b, from, to)
			points := b.points("margin")
			equal(t, "the earlier points", points[:12], clouds().Points)
			equal(t, "the figure", b.axes(margin), frame)
			var across, along []float64
			for _, p := range points[12:] {
				equal(t, "a sprayed point's class", p.Class, 1)
				at := frame.pixel(p.X, p.Y)
				across, along = append(across, math.Abs(at.X-from.X)), append(along, at.Y)
			}
			equal(t, "many points", len(along) >= 10, true)
			equal(t, "they scatter, near the stroke", slices.Max(across) > 2 && slices.Max(across) < 80, true)
			equal(t, "they spread along it", slices.Max(along)-slices.Min(along) > (to.Y-from.Y)/2, true)
			b.click(action("undo"))
			equal(t, "the points after one undo", b.points("margin"), clouds().Points)
		})
	}
}

func TestEraseByDraggingIsOneStep(t *testing.T) {
	for name, hand := range hands {
		t.Run(name, func(t *testing.T) {
			data := ramp()
			data.Points = []notebook.Point{{X: 3, Y: 5}, {X: 4, Y: 8}, {X: 5, Y: 5}, {X: 6, Y: 2}, {X: 7, Y: 5}}
			b := serve(t).openWith(lineCell, data, hand.setup)
			b.click(tool(line, "erase"))
			frame := b.figure(line)
			hand.drag(b, frame.pixel(1, 5), frame.pixel(9, 5))
			equal(t, "the points left", b.points("line"), []notebook.Point{{X: 4, Y: 8}, {X: 6, Y: 2}})
			b.click(action("undo"))
			equal(t, "the points after one undo", b.points("line"), data.Points)
		})
	}
}

func TestErasedMarkIsNotTakenForANewPoint(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	frame := b.figure(margin)
	b.holdAnswers()
	b.clickAt(frame.pixel(3, 2))
	b.press(tool(margin, "erase"))
	b.clickAt(frame.pixel(2, -1))
	b.see(margin + "[data-echo=new]")
	b.until("all($1)[0].getAttribute('display') === 'none'", mark(margin, 1))
	b.near("a later point's mark", b.middles(mark(margin, 2))[0], frame.pixel(-1.5, -1.2))
}

func TestFlipGoesRoundTheClasses(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.click(tool(margin, "flip"))
	at := b.reach(mark(margin, 0))
	b.holdAnswers() // only the browser's part is on trial
	eval[bool](b, "(await module('cell/cell_view.js')).views.get('margin').set({'data.classes.2': 'C'})")
	for _, want := range []int{1, 2, 0} {
		b.clickAt(at)
		got := eval[int](b, "(await module('core/document.js')).notebook.data.clouds.points[0].class ?? 0")
		equal(t, "the class", got, want)
	}
}

func TestClickThatSlipsStillUsesItsTool(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	for _, name := range []string{"outlier", "erase"} {
		b.click(tool(line, name))
		at := b.reach(mark(line, map[string]int{"outlier": 7, "erase": 0}[name]))
		b.drag(at, at.plus(4, 4))
	}
	want := ramp().Points[1:]
	want[6].Outlier = true
	equal(t, "the points", b.points("line"), want)
}

func TestFingerNearAPointScrollsUnlessItRests(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell), phone)
	frame := b.figure(line)
	near := frame.pixel(5, 5.2).plus(0, 14)
	b.finger().stroke(near, near.plus(4, -120), 0)
	equal(t, "the points after a scroll", b.points("line"), ramp().Points)
	equal(t, "the page scrolled", b.axes(line).Top < frame.Top-60, true)

	frame = b.figure(line)
	near = frame.pixel(5, 5.2).plus(0, 14)
	b.finger().stroke(near, near.plus(0, -100), 400*time.Millisecond)
	equal(t, "the figure after a drag", b.axes(line), frame)
	b.near("the dragged point", b.middles(mark(line, 4))[0], frame.pixel(5, 5.2).plus(0, -100))
}

func TestTapAddsAPointBetweenOthers(t *testing.T) {
	b := serve(t).open(bookOf(lineCell), phone)
	frame := b.figure(line)
	between := frame.pixel(3.5, 3.85)
	equal(t, "the neighbours are within a finger's reach", between.X-frame.pixel(3, 0).X < 20, true)
	b.tap(between)
	equal(t, "points", len(b.points("line")), 9)
}

func TestKeyboardPlacesOnePointAfterAnother(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.click(tool(margin, "add:1"))
	b.focus(margin + ".plot")
	b.keys(kb.ArrowUp + kb.ArrowUp + kb.Enter)
	first := b.points("margin")[12]
	b.keys(kb.ArrowRight + kb.ArrowRight + kb.Enter)
	added := b.points("margin")[12:]
	equal(t, "the points added", added, []notebook.Point{first, {X: added[1].X, Y: first.Y, Class: 1}})
	equal(t, "the second is to the right", added[1].X > first.X, true)
}

func TestEnterUsesTheChosenTool(t *testing.T) {
	data := clouds()
	data.Points[0] = notebook.Point{} // where the cursor starts
	b := serve(t).openWith(marginCell, data)
	use := func(name string) []notebook.Point {
		b.click(tool(margin, name))
		b.focus(margin + ".plot")
		b.keys(kb.ArrowRight + kb.ArrowLeft + kb.Enter)
		return b.points("margin")
	}
	equal(t, "after Flip", use("flip")[0], notebook.Point{Class: 1})
	equal(t, "after Mark outlier", use("outlier")[0], notebook.Point{Class: 1, Outlier: true})
	equal(t, "after Erase", use("erase"), data.Points[1:])
	equal(t, "Spray adds several", len(use("spray")) > len(data.Points), true)
}

func TestCursorStaysInView(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.focus(line + ".plot")
	for range 4 {
		b.keys(kb.ArrowRight+kb.ArrowUp, chromedp.ModifierShift)
	}
	b.keys("++++")
	b.settle()
	b.see("[data-id=line][data-lit=cursor]")
	for range 5 {
		b.keys(kb.ArrowLeft, chromedp.ModifierAlt)
	}
	b.settle()
	b.see("[data-id=line][data-lit=cursor]")
	b.keys(kb.Enter)
	b.settle()
	b.see(mark(line, 8))
}

func TestHandleSetsTwoNumbers(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	frame := b.figure(line)
	b.holdAnswers() // an answer would take the handle's attributes away
	b.decorate(mark(line, 0), map[string]string{
		"data-handle": "data.points.3.x", "data-handle-y": "data.points.4.y", "data-axis": "xy",
		"data-at": "1 2.1", "data-says": "A trial handle.",
	})
	place := func() xy {
		points := b.points("line")
		return frame.pixel(points[3].X, points[4].Y)
	}
	to := frame.pixel(3, 8)
	b.pull(frame.pixel(1, 2.1), to)
	b.mouse(chromedp.MouseReleased, to)
	b.near("the dragged handle", place(), to)
	b.keys("p")
	b.see("#announcer|A trial handle.")
	b.keys(kb.ArrowRight+kb.ArrowDown, chromedp.ModifierShift)
	b.near("the nudged handle", place(), to.plus(0.025*frame.Width, 0.025*frame.Height))
}

func TestMarkThatSetsWorksByKeyboard(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	for _, key := range []string{kb.Enter, " "} {
		title := "Pressed" + asJSON(key)
		b.decorate(mark(line, 0), map[string]string{
			"tabindex": "0", "data-set": asJSON(map[string]string{"cell.title": title}),
		})
		b.focus(mark(line, 0))
		b.keys(key)
		b.settle()
		cell, data := b.cell("line")
		equal(t, "the title", cell.Title, title)
		equal(t, "the points", data.Points, ramp().Points)
	}
}
