package browsertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func (b *tab) listClasses() { b.click(fileMenu, ".bar "+action("classes")) }

func TestATeacherLosesAClassOnlyBySayingSo(t *testing.T) {
	s := serve(t)
	teacher := s.open(shortLecture, catchCopies, outlivesProxy)
	teacher.agreeToEverything()
	s.join(teacher.startClass()).vote("poll", "No")
	teacher.see(poll + "[data-answered='1']")
	teacher.click(teacher.fromClassMenu("End the class"), "#class-end button|End the class")
	teacher.see("#class-bar span|Class ended")
	teacher.click(teacher.fromClassMenu("Put the results away"))
	teacher.gone("#class-bar")

	code := teacher.startClass()
	teacher.until("(await module('keeping/records.js')).listRecords('class').then((all) => all.length === 2)")
	eval[any](teacher, "(await module('keeping/spares.js')).syncSpares().then(() => true)")
	teacher.stayAway()
	teacher.navigate(s.root)
	teacher.see("[data-room-code='" + code + "']")
	link := teacher.privateLink()

	teacher.click(teacher.fromClassMenu("Sign off"), "#class-sign-off button|Copy", "#class-sign-off .primary")
	teacher.see("#toast|Signed off")
	teacher.reload()
	teacher.listClasses()
	teacher.see("#class-list small|1 student · 1 answer · ended · kept until")
	equal(t, "classes in the list", teacher.count("#class-list li"), 1)
	s.join(code).vote("poll", "Yes")
	s.visit(link).see(poll + "[data-answered='1']")

	teacher.click("#class-list [name=open]")
	teacher.see(poll + "[data-answered='1']")
	teacher.listClasses()
	teacher.click("#class-list [name=delete]")
	teacher.gone("#class-list li")
	teacher.gone("#class-bar")
}

func TestARemovedSeatTakesItsVotesAlong(t *testing.T) {
	s := serve(t)
	teacher := s.open(shortLecture)
	teacher.agreeToEverything()
	code := teacher.startClass()
	ann, bob := s.join(code), s.join(code, func(b *tab) { b.tolerate("403") })
	ann.vote("poll", "No")
	bob.vote("poll", "Yes")
	teacher.see(poll + "[data-answered='2']")
	teacher.see("[data-students='2'] [data-class-here]|2")
	ann.leave()
	teacher.see("[data-students='2'] [data-class-here]|1")
	teacher.click("[data-students]", "#class-seats label|Student 2", "#class-seats [name=remove]")
	teacher.see(poll + "[data-answered='1']")
	teacher.see("[data-students='1']")
	bob.see("#banners|removed your seat")
}

func TestGivenPointsOutlastSlips(t *testing.T) {
	s := serve(t)
	teacher, give, draw := s.open(shortLecture), slot("give"), slot("draw")
	student := s.join(teacher.startClass())
	teacher.click("#class-bar label|Own pace", give+"button|Show the points")
	teacher.choose(give+"[data-class=each]", "2 each")
	student.see(give + "[data-each]|2 points")
	for _, x := range []string{"1e99", "one", "1,5", "3"} {
		student.givePoint(x)
		if student.settle(); len(x) > 2 && x != "1,5" {
			student.see(give + ".problem")
		}
	}
	const typed = `[{"x":1.5,"y":4},{"x":3,"y":4}]`
	teacher.counts(give+"[data-point]", 2)
	teacher.choose(give+"[data-class=each]", "1 each")
	student.reach(give + ".plot")
	frame := student.figure(give)
	student.tap(frame.pixel(8, 8))
	student.see("#toast|does not replace")
	student.swipe([]xy{frame.pixel(3, 4)}, []xy{frame.pixel(7, 4)})
	student.settle()
	equal(t, "the student's points", asJSON(student.points("give")), typed)
	student.click(give + ".given button|1.5")
	teacher.counts(give+"[data-point]", 1)

	student.reach(draw + ".plot")
	frame, points := student.figure(draw), student.points("draw")
	student.swipe([]xy{frame.pixel(4, 3)}, []xy{frame.pixel(8, 3)})
	student.settle()
	equal(t, "the points under a finger", student.points("draw"), points)
}

func TestThePresentingDeviceLeads(t *testing.T) {
	s := serve(t)
	lectern := s.open(shortLecture, catchCopies)
	student := s.join(lectern.startClass())
	other := s.visit(lectern.privateLink(), phone)
	lectern.click(action("present"))
	lectern.turnTo("show", student)
	other.see("[data-class=lead]")
	other.settle()
	// A page that has just arrived holds its place until a hand scrolls it, and a script's scrolling is no hand.
	other.until("dispatchEvent(new WheelEvent('wheel'))")
	other.reach(slot("give") + ".class-plot")
	// Decisions go in order, so by the time that the door is closed the scrolling has been heard.
	other.click(other.fromClassMenu("Close the door"))
	lectern.see("#class-bar span|Door closed")
	student.see(slot("show") + ".plot")
	student.gone(slot("give"))
	other.click("#class-menu summary")
	other.until(`all('#class-menu summary, #class-menu .sheet').map((part) => part.getBoundingClientRect())
		.every(({left, right, top, bottom}) => left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight)`)
	other.click("#class-menu summary", "[data-class=lead]")
	student.see(slot("give") + ".class-prompt")
	lectern.turnTo("draw", student)
	student.gone(slot("give"))

	lectern.click("#class-bar label|Own pace")
	student.see("#class-pace|own pace")
	student.settle()
	student.until("scrollY > 500 && Math.abs(shown($1).getBoundingClientRect().top) < 200", slot("draw"))
}

func TestATappedChoiceDoesNotLookLikeAVote(t *testing.T) {
	s := serve(t)
	long := strings.Replace(string(shortLecture), `"Perhaps"`, `"`+strings.Repeat("Perhaps, or not. ", 11)+`"`+
		strings.Repeat(`, "`+strings.Repeat("Nor this one. ", 14)+`"`, 5), 1)
	student := s.join(s.open(json.RawMessage(long)).startClass())
	student.click(poll + "label|Yes")
	student.see("#class-status|Not counted until you commit")
	student.until("shown($1).getBoundingClientRect().bottom < shown('#class-bar').getBoundingClientRect().top",
		poll+"[type=submit]")
}

// The fixture is what release 32854b7 left in two browsers: the student had voted "Noo", given the point (3, 4), and
// added a point to the cell "mine". The class itself is made again from their keys.
func TestBrowsersOfTheSecondReleaseComeBackToTheirClass(t *testing.T) {
	s := serve(t)
	text, err := os.ReadFile("../../testdata/32854b7/class_browsers.json")
	check(t, err)
	var browsers map[string]json.RawMessage
	check(t, json.Unmarshal(text, &browsers))
	open := func(role string, posts ...string) *tab {
		var stored struct {
			releasedBrowser
			LocalStorage map[string]string
		}
		var pass struct{ Code, Key string }
		check(t, json.Unmarshal(browsers[role], &stored))
		id := stored.LocalStorage["marginalia.last"]
		check(t, json.Unmarshal([]byte(stored.LocalStorage["marginalia.class."+id]), &pass))
		fill := strings.NewReplacer("CODE", pass.Code, "BOOK", string(stored.Contents[id].Notebook))
		for _, post := range posts {
			route, body, _ := strings.Cut(fill.Replace(post), " ")
			request, err := http.NewRequest(http.MethodPost, s.root+"ui/class"+route, strings.NewReader(body))
			check(t, err)
			request.Header.Set("X-Class-Key", pass.Key)
			response, err := http.DefaultClient.Do(request)
			check(t, err)
			check(t, response.Body.Close())
			equal(t, fmt.Sprint("the status of ", route), response.StatusCode, http.StatusOK)
		}
		b := s.newTab(chromium(t), chromedp.WithNewBrowserContext())
		b.leave()
		b.storeAsSecondRelease(browsers[role])
		return b
	}
	teacher := open("teacher", ` {"notebook": BOOK}`, `/CODE/decide {"follow": false, "cell": "poll", "shown": true}`)
	student := open("student", "/CODE/join {}", `/CODE/work {"cell": "poll", "guess": "Noo"}`)

	teacher.navigate(s.root)
	teacher.see(poll + "[data-answered='1']")
	teacher.set("poll", map[string]any{"cell.choices.1": "No"})
	for _, id := range []string{"show", "mine"} {
		teacher.set(id, map[string]any{"cell.title": "Edited"})
	}
	teacher.until("all('.tally li')[1].textContent.replace(/\\s/g, '') === 'No1'")
	student.navigate(s.root)
	student.until("shown('.answer b')?.textContent === 'No'")
	student.see(slot("show") + ".intro|Edited")
	student.gone(slot("mine") + ".intro|Edited")
	equal(t, "points in the student's own cell", len(student.points("mine")), 5)
	teacher.see(slot("give") + "[data-answered='1']") // it had not been sent to this class
	teacher.listClasses()
	teacher.see("#class-list small|1 student · 2 answers · running")
}

func TestAStudentsTwoWindowsKeepEveryPointThroughTheTeachersEdits(t *testing.T) {
	s := serve(t)
	teacher, give := s.open(shortLecture), slot("give")
	one := s.join(teacher.startClass())
	teacher.click("#class-bar label|Own pace", give+"button|Show the points")
	one.see(give + ".class-prompt")
	one.saved()
	windows, want := []*tab{one, one.sibling(one.address())}, []map[string]int{}
	for x, each := range []string{"3", "6", "4", "5"} {
		teacher.enter("#title", "Edit "+each)
		teacher.choose(give+"[data-class=each]", each+" each")
		for _, window := range windows {
			window.see(give + "[data-each]|" + each + " points")
			window.settle()
			window.saved()
		}
		windows[x%2].givePoint(strconv.Itoa(x))
		want = append(want, map[string]int{"x": x, "y": 4})
		teacher.counts(give+"[data-point]", len(want))
		for _, window := range windows {
			window.see(give + ".given button|(" + strconv.Itoa(x) + ", 4)")
			equal(t, "a window's points", asJSON(window.points("give")), asJSON(want))
			equal(t, "notices", window.count("#banners > *"), 0)
		}
	}
}
