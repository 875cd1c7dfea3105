package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"marginalia/models/notebook"
)

// openWith shows one cell with points of the test's own.
func (s *site) openWith(cell notebook.Cell, data notebook.Data, setups ...func(*tab)) *tab {
	s.t.Helper()
	book := bookOf(cell)
	book.Data[cell.Data] = data
	return s.open(book, setups...)
}

// clickAgain is the second click of a double click.
func (b *tab) clickAgain(at xy) {
	b.t.Helper()
	event := input.DispatchMouseEventParams{X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 2}
	event.Type, event.Buttons = chromedp.MousePressed, 1
	call(b, input.DispatchMouseEvent, event)
	event.Type, event.Buttons = chromedp.MouseReleased, 0
	call(b, input.DispatchMouseEvent, event)
}

// doubleClickAt lets the page answer between the two clicks, as a fast server does.
func (b *tab) doubleClickAt(at xy) {
	b.t.Helper()
	b.clickAt(at)
	b.settle()
	b.clickAgain(at)
	b.settle()
}

func (b *tab) doubleClick(selector string) {
	b.t.Helper()
	b.doubleClickAt(b.reach(selector))
}

// finger stamps its touches with times of its own, so that a busy machine cannot turn a flick into a long press.
type finger struct {
	*tab
	now time.Time
}

func (b *tab) finger() *finger { return &finger{b, time.Now()} }

func (f *finger) after(wait time.Duration, kind input.DispatchTouchEventType, at ...xy) {
	f.t.Helper()
	f.now = f.now.Add(wait)
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, place := range at {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: place.X, Y: place.Y})
	}
	event.Timestamp = input.TimeSinceEpoch(float64(f.now.UnixMicro()) / 1e6)
	call(f.tab, input.DispatchTouchEvent, event)
}

// stroke lands, rests, moves, and stops before it lifts, so that the page does not glide on.
func (f *finger) stroke(from, to xy, rest time.Duration) {
	f.t.Helper()
	f.after(0, "touchStart", from)
	f.now = f.now.Add(rest)
	for step := 1.0; step <= 6; step++ {
		f.after(10*time.Millisecond, "touchMove", from.toward(to, step/6))
	}
	f.after(200*time.Millisecond, "touchEnd")
	f.settle()
}

func (f *finger) doubleTap(at xy) {
	f.t.Helper()
	for range 2 {
		f.after(100*time.Millisecond, "touchStart", at)
		f.after(30*time.Millisecond, "touchEnd")
		f.settle()
	}
}

// decorate sets attributes on an element, until the server next draws it.
func (b *tab) decorate(selector string, attributes map[string]string) {
	b.t.Helper()
	eval[bool](b, "!Object.entries($2).forEach(([name, value]) => all($1)[0].setAttribute(name, value))",
		selector, attributes)
}

func (b *tab) focus(selector string) {
	b.t.Helper()
	eval[bool](b, "!all($1)[0].focus()", selector)
}
