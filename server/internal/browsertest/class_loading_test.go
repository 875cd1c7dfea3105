package browsertest

import (
	"net/http"
	"path"
	"testing"
)

func TestAClassIsNeverShownWithoutItsStyles(t *testing.T) {
	b := serve(t).open(bookOf(lineCell), before(`new MutationObserver(() => {
		const bar = document.getElementById('class-bar');
		if (bar) window.firstPosition ??= getComputedStyle(bar).position;
	}).observe(document, {subtree: true, childList: true})`))
	b.startClass()
	equal(t, "the bar's position as it appears", eval[string](b, "firstPosition"), "fixed")
	b.reload()
	b.see("#class-bar")
	equal(t, "and after a reload", eval[string](b, "firstPosition"), "fixed")
}

func TestAClassWhoseFileIsLostSaysSoAndStartsLater(t *testing.T) {
	for _, pattern := range []string{"classroom.css", "classroom-*.js"} {
		t.Run(pattern, func(t *testing.T) {
			s := serve(t)
			b := s.open(bookOf(lineCell))
			b.tolerate("502")
			s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
				lost, _ := path.Match(pattern, path.Base(r.URL.Path)) // the patterns are sound
				if lost {
					w.WriteHeader(http.StatusBadGateway)
				}
				return lost
			})
			b.press(action("start-class"))
			b.see("#toast|The class could not be loaded")
			equal(t, "bars", b.count("#class-bar"), 0)

			s.filter.Store(nil)
			if path.Ext(pattern) == ".js" {
				b.reload() // a browser may remember that a module failed
			}
			b.startClass()
			equal(t, "the bar's position", eval[string](b, "getComputedStyle(shown('#class-bar')).position"), "fixed")
		})
	}
}

// holdStreams keeps back each stream that opens while window.holding is set, until window.release is called.
var holdStreams = before(`const promptFetch = fetch;
	window.fetch = async (address, options) => {
		const response = await promptFetch(address, options);
		if (window.holding && String(address).includes('/events')) await new Promise((go) => (window.release = go));
		return response;
	}`)

func TestASlowStreamDoesNotBringBackAnEarlierAnswer(t *testing.T) {
	s := serve(t)
	teacher, give := s.open(shortLecture), slot("give")
	student := s.join(teacher.startClass(), holdStreams)
	teacher.click("#class-bar label|Own pace")
	deliver := func(x string) {
		student.givePoint(x)
		student.see("#class-status|The teacher has it")
	}
	deliver("1")
	student.reload()
	student.see(give + ".given button|1")
	student.until("(window.holding = true) && dispatchEvent(new Event('online'))")
	student.until("!!window.release")
	deliver("3")
	teacher.choose(give+"[data-class=each]", "2 each")
	student.until("release() ?? true")
	student.see(give + "[data-each]|2 points")
	student.settle()
	equal(t, "the student's points", asJSON(student.points("give")), `[{"x":3,"y":4}]`)
}
