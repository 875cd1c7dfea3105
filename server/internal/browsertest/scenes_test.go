package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"marginalia/models/notebook"
	"marginalia/static"
)

var (
	besideWords = notebook.Cell{ID: "words", Type: notebook.Text, Beside: true, Text: "Slack has a price."}
	tryFirst    = notebook.Cell{
		ID: "ask", Type: notebook.Question, Beside: true, TryFirst: true,
		Text: "What does the margin do?", Choices: []string{"It narrows", "It widens"}, Correct: 2, Answer: "Slack is cheap.",
	}
)

type edges struct{ Left, Top, Right, Bottom float64 }

func (b *tab) edges(selector string) edges {
	b.t.Helper()
	b.see(selector)
	return eval[edges](b, "shown($1).getBoundingClientRect().toJSON()", selector)
}

func TestWordsStandBesideTheirFigure(t *testing.T) {
	alone := besideWords
	alone.Beside = false
	b := serve(t).open(bookOf(alone, tryFirst, marginCell, lineCell))
	b.click(slot("words")+".cell-menu summary", slot("words")+action("beside"))
	inOneColumn := func(where string) {
		b.settle()
		words, question := b.edges(slot("words")), b.edges(slot("ask"))
		controls, plot := b.edges(margin+".margin"), b.edges(margin+".plot")
		equal(t, where+": the question is under the words", question.Top >= words.Bottom-1, true)
		equal(t, where+": the controls are right under that", controls.Top > question.Bottom-1 && controls.Top < question.Bottom+20, true)
		equal(t, where+": the figure is beside them", plot.Left >= controls.Right && plot.Top < question.Bottom, true)
	}
	inOneColumn("the notebook")
	b.click(action("present"))
	b.see("#slide-number|1 of 2")
	inOneColumn("a slide")
	equal(t, "the slide's cells", eval[[]string](b, "all('.slot').filter((one) => one.getClientRects().length).map((one) => one.dataset.id)"), []string{"words", "ask", "margin"})
}

func TestAPhoneKeepsTheFigureOverItsWords(t *testing.T) {
	long := besideWords
	long.Text = strings.Repeat("A line.\n\n", 40) + "The end."
	b := serve(t).open(bookOf(long, marginCell), phone)
	b.until("shown($1).getBoundingClientRect().top > shown($2).getBoundingClientRect().bottom", slot("words"), margin+".plot")
	eval[any](b, "shown('p|The end.').scrollIntoView({block: 'end'}) && null || 0")
	plot, end := b.edges(margin+".plot"), b.edges("p|The end.")
	equal(t, "the figure is in sight above the last words", plot.Top >= 0 && plot.Bottom < end.Top, true)
	equal(t, "the controls follow the words", b.edges(margin+".margin").Top >= end.Bottom-1, true)
}

func TestAnAnswerWaitsUntilItIsTried(t *testing.T) {
	// The wait for a reader who tries nothing is held here, and let run at the end.
	b := serve(t).open(bookOf(tryFirst, marginCell), before(`{
		const real = setTimeout;
		window.setTimeout = (run, wait) => (wait === 15000 ? (window.runOut = run, 0) : real(run, wait));
	}`))
	b.vote("ask", "It narrows")
	b.see(".try-it|Your guess is in. Now try it.")
	b.gone(action("show-answer"))
	equal(t, "the answer is in the page", strings.Contains(b.text(slot("ask")), "widens"), false)
	b.enter(margin+".settings .box", "0.05")
	b.click(action("show-answer"))
	b.see(".answer|Slack is cheap.")
	b.saved()
	b.reload()
	b.see(".answer|Slack is cheap.")

	clean := eval[notebook.Cell](b, "(await module('core/steps.js')).cleanCopy((await module('core/document.js')).notebook).cells[0]")
	equal(t, "the clean copy", clean, tryFirst)

	b.click(action("reset-figure"))
	b.set("ask", map[string]any{"cell.revealed": nil})
	b.see(".try-it")
	b.gone(action("show-answer"))
	eval[bool](b, "!runOut()")
	b.see(action("show-answer"))
}

func TestATryBeforeTheGuessCounts(t *testing.T) {
	b := serve(t).open(bookOf(tryFirst, marginCell), before(`{
		const real = setTimeout;
		window.setTimeout = (run, wait) => (wait === 15000 ? 0 : real(run, wait));
	}`))
	b.enter(margin+".settings .box", "0.05")
	b.vote("ask", "It narrows")
	b.click(action("show-answer"), action("undo"))
	b.gone(action("reset-figure"))
	b.see(".answer|Slack is cheap.")
}

func TestAnOverfullSlideIsMeasuredAndScrolled(t *testing.T) {
	long := besideWords
	long.Text = strings.Repeat("A line.\n\n", 40) + "The end."
	b := serve(t).open(bookOf(long, marginCell, lineCell))
	b.click(action("present"))
	contains(t, "the measurement", strings.Join(eval[[]string](b, overflows), ""), "px too tall (words")
	seen := false
	for b.text("#slide-number") == "1 of 2" {
		seen = b.edges(margin+".reading").Bottom <= eval[float64](b, "innerHeight")
		b.keys(kb.ArrowRight)
	}
	equal(t, "→ showed the end of the slide", seen, true)
}

func TestLeavingASlide(t *testing.T) {
	film, third := marginCell, lineCell
	film.Tab, third.ID = "sgd", "third"
	b := serve(t).open(bookOf(lineCell, film, third, proseCell))
	b.click(action("present"), action("next-slide"))
	b.press(margin + action("play"))
	b.see(action("play") + "[aria-pressed=true]")
	b.keys(kb.PageDown)
	b.see("#slide-number|3 of 4")
	equal(t, "films that still play", b.count(action("play")+"[aria-pressed=true]"), 0)

	// The browser keeps Esc to itself in full screen, and only ends that.
	b.until("document.fullscreenElement")
	eval[bool](b, "!await document.exitFullscreen()")
	b.see(".bar")
	b.settle()
	plot := b.edges(slot("third") + ".plot")
	equal(t, "the slide's figure is in sight", plot.Top > 0 && plot.Bottom < eval[float64](b, "innerHeight"), true)
	b.click(action("present"))
	b.see("#slide-number|3 of 4")
}

func TestTheGalleryIsReachedFromTheLessons(t *testing.T) {
	gallery, err := static.Gallery()
	check(t, err)
	s := serveUnder(t, "/course")
	b := s.visit(s.root + "lessons")
	b.press("main a|the gallery")
	b.until("all('.gallery li svg').length === $1", len(gallery))
	b.press(".gallery a|Anscombe")
	b.until("all('.with-words .pane').length === 4")
}
