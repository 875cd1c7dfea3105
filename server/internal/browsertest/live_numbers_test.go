package browsertest

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
)

const liveWords = "[data-id=words] "

// liveBook is of the second format, whose words are as live as any.
func liveBook(words string) map[string]any {
	var points []map[string]float64
	for i, y := range []float64{2.1, 2.4, 3.9, 3.6, 5.5, 5.2, 7.1, 6.8} {
		points = append(points, map[string]float64{"x": float64(i + 1), "y": y})
	}
	return map[string]any{
		"format": "marginalia", "version": 2, "title": "Live",
		"cells": []map[string]any{
			{"id": "words", "type": "text", "beside": true, "text": words},
			{"id": "line", "type": "regression", "data": "d", "focus": 1, "text": "R² is {{r2}}.", "fits": []map[string]any{
				{"model": "ols"}, {"model": "ridge", "params": map[string]any{"lambda": 10}},
			}},
		},
		"data": map[string]any{"d": map[string]any{
			"points": points, "view": map[string]any{"x": []int{0, 10}, "y": []int{0, 10}},
		}},
	}
}

// readsAsAPI waits until a live number is the API's RMSE or R², to the three digits that it shows.
func (b *tab) readsAsAPI(s *site, selector, model string, params models.Params, r2 bool) {
	b.t.Helper()
	_, data := b.cell("line")
	metrics := s.fit(map[string]any{"model": model, "params": params, "points": data.ModelPoints(false)}).Metrics
	want := *metrics.RMSE
	if r2 {
		want = *metrics.R2
	}
	b.eventually(func() error {
		text := b.text(selector)
		got, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
		if err != nil || math.Abs(got-want) > 0.005*math.Abs(want) {
			return fmt.Errorf("%s reads %q, and the API gives %v", selector, text, want)
		}
		return nil
	})
}

func TestLiveNumbersEqualTheAPIs(t *testing.T) {
	s := serve(t)
	b := s.open(liveBook(`OLS {{rmse}}, ridge $e = \live{rmse:2}$, at λ = {{lambda:2}}; {{rmse:3}} {{nothing}}.`))
	check := func(lambda float64) {
		t.Helper()
		b.readsAsAPI(s, liveWords+"[data-mention=rmse]", "ols", nil, false)
		b.readsAsAPI(s, liveWords+".katex [data-measure=rmse]", "ridge", models.Params{"lambda": lambda}, false)
		b.readsAsAPI(s, line+"[data-measure=r2]", "ols", nil, true)
	}
	b.see(liveWords + ".katex [data-measure]")
	check(10)
	contains(t, "the words", b.text(liveWords+".prose"), "; – {{nothing}}.")

	frame := b.figure(line)
	b.pull(frame.pixel(8, 6.8), frame.pixel(8, 1))
	check(10) // while the point is still held
	b.mouse(chromedp.MouseReleased, frame.pixel(8, 1))

	const dial = liveWords + "[role=slider]"
	b.focus(dial)
	b.keys(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	b.see(dial + "|20")
	check(20)
	at := b.reach(dial)
	b.drag(at, xy{at.X + 63, at.Y})
	b.see(dial + "|200")
	check(200)
	b.click(action("undo"))
	check(20)

	b.edit(liveWords)
	b.fill(liveWords+"textarea", "It is $r = ")
	b.until(`Object.assign(shown($1), {value: 'rmse'}).dispatchEvent(new Event('change', {bubbles: true}))`,
		liveWords+action("insert-number"))
	b.until(`shown($1).value === 'It is $r = \\live{rmse}'`, liveWords+"textarea")
}

func TestLiveNumbersFollowTheTeacherOnAPhone(t *testing.T) {
	s := serve(t)
	teacher := s.open(liveBook("OLS misses by {{rmse}}."))
	student := s.join(teacher.startClass())
	teacher.click(action("present"))
	agree := func() {
		t.Helper()
		teacher.readsAsAPI(s, liveWords+"[data-measure]", "ols", nil, false)
		student.see(liveWords + "[data-measure]|" + teacher.text(liveWords+"[data-measure]"))
		student.see(line + "[data-measure]|" + teacher.text(line+"[data-measure]"))
	}
	agree()
	frame := teacher.figure(line)
	teacher.pull(frame.pixel(8, 6.8), frame.pixel(8, 1))
	agree() // while the point is still held
	teacher.mouse(chromedp.MouseReleased, frame.pixel(8, 1))
	agree()

	teacher.set("line", map[string]any{"cell.fits.0.hidden": true, "cell.fits.1.hidden": true})
	teacher.see(liveWords + "[data-measure]|–")
	student.see(liveWords + "[data-measure]|–")
}
