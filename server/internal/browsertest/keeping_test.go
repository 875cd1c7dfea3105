package browsertest

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"marginalia/models"
)

func TestEditReloadUndo(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	start, frame := b.book(), b.figure(line)
	b.drag(frame.pixel(1, 2.1), frame.pixel(2, 8))
	dragged := b.book()
	knob := b.reach(slider(line, "lambda"))
	b.drag(knob, knob.plus(50, 0))
	slid := b.book()
	b.enter("#title", "Élan")
	edited, reading := b.book(), b.text(shownNumbers)
	b.saved()

	b.reload()
	equal(t, "the notebook after a reload", b.book(), edited)
	b.navigate(b.root)
	equal(t, "the results on the home page", b.text(results), "Élan "+reading)

	b.click(action("undo"))
	equal(t, "one step back", b.book(), slid)
	b.keys("z", chromedp.ModifierCtrl)
	equal(t, "two steps back", b.book(), dragged)
	b.click(action("undo"))
	equal(t, "three steps back", b.book(), start)
	equal(t, "λ as shown", b.value(box(line, "lambda")), "1")
	b.see(action("undo") + "[aria-disabled=true]")
	b.matchesAPI("line", "ridge", models.Params{"lambda": 1})
	b.click(action("redo"), action("redo"), action("redo"))
	equal(t, "after redoing", b.book(), edited)
}

func TestEditSurvivesLeavingAtOnce(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	frame := b.figure(line)
	b.clickAt(frame.pixel(9, 1))
	b.saved()
	// A transaction that never ends keeps the next save from getting through before the page goes.
	eval[bool](b, `new Promise((resolve) => {
		indexedDB.open('marginalia').onsuccess = ({target}) => {
			const store = target.result.transaction('summaries', 'readwrite').objectStore('summaries');
			const hold = () => (store.get('').onsuccess = hold);
			resolve(Boolean(hold()));
		};
	})`)
	b.clickAt(frame.pixel(9, 2))
	edited := b.book()
	b.reload()
	equal(t, "the notebook", b.book(), edited)
	b.saved()
	b.click(fileMenu, action("recent"))
	b.see("#recent-list input")
	equal(t, "stored notebooks", b.count("#recent-list li"), 1)
}

func TestRecentNotebooks(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.enter("#title", "First")
	first := b.book()
	b.click(fileMenu, action("new"))
	b.gone(line)
	b.enter("#title", "Second")
	b.click(fileMenu, action("recent"))
	b.fill("#recent-list li:nth-child(2) input", "Renamed")
	b.click("#recent-list li:nth-child(2) [data-recent=open]")
	b.see("#title|Renamed")
	first.Title = "Renamed"
	equal(t, "the reopened notebook", b.book(), first)

	b.gone("#recent")
	b.click(fileMenu, action("recent"))
	equal(t, "the other notebook", b.value("#recent-list li:nth-child(2) input"), "Second")
	at := b.reach("#recent-list li:nth-child(2) [data-recent=delete]")
	questions := chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	go func() { // the click returns only once the question is answered
		for _, err := range questions {
			if err == nil {
				_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // the wait below fails if this does
			}
		}
	}()
	b.clickAt(at)
	b.until("all('#recent-list input').map((name) => name.value).join() === 'Renamed'")
}

func TestTwoTabsFollowEachOther(t *testing.T) {
	one := serve(t).open(bookOf(lineCell))
	one.clickAt(one.figure(line).pixel(9, 1))
	one.saved()
	two := one.sibling(one.address())
	two.clickAt(two.figure(line).pixel(1, 9))
	one.see(mark(line, 9))
	one.settle()
	one.enter(box(line, "lambda"), "30")
	two.until("shown($1).value === '30'", box(line, "lambda"))
	equal(t, "the second tab's notebook", two.book(), one.book())
	equal(t, "notices", one.count("#banners > *")+two.count("#banners > *"), 0)
}

func TestTwoTabsAtOnceKeepBothEdits(t *testing.T) {
	// A tab that hears nothing from the others is one whose edit crosses theirs.
	deaf := before("BroadcastChannel = class { postMessage() {} }")
	one := serve(t).open(bookOf(lineCell), deaf)
	one.clickAt(one.figure(line).pixel(9, 1))
	one.saved()
	two := one.sibling(one.address())
	two.enter("#title", "Second tab")
	two.saved()
	one.enter(box(line, "lambda"), "30")
	one.see("#banners|Another tab")
	one.saved()
	for _, b := range []*tab{one, two} {
		book := b.book()
		b.reload()
		equal(t, "the notebook after a reload", b.book(), book)
	}
	equal(t, "titles", []string{one.book().Title, two.book().Title}, []string{"Trial", "Second tab"})
}

func TestServerRestartInMidEdit(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.tolerate("net::ERR_")
	b.click(moreMenu(line))
	frame := b.figure(line)
	b.pull(frame.pixel(1, 2.1), frame.pixel(1, 5))
	b.stop()
	b.mouse(chromedp.MouseMoved, frame.pixel(1, 9))
	b.mouse(chromedp.MouseReleased, frame.pixel(1, 9))
	b.see("#banners|cannot be reached")
	b.clickAt(frame.pixel(9, 1))
	b.fill(box(line, "lambda"), "25\n")
	b.press(line + "[data-edit=add_outlier]")
	b.near("the dragged mark", b.middles(mark(line, 0))[0], b.axes(line).pixel(1, 9))
	b.saved()

	b.start()
	b.gone("#banners|cannot be reached")
	b.settle()
	equal(t, "points", len(b.points("line")), 10)
	b.matchesAPI("line", "ridge", models.Params{"lambda": 25})
}

func TestOutdatedRowCannotMakeUpAPoint(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.tolerate("net::ERR_")
	b.click(tabButton(line, "points"))
	b.stop()
	b.press("[aria-label='Delete point 8']")
	b.fill("[aria-label='x of point 8']", "4\n")
	b.start()
	b.settle()
	equal(t, "the points", b.points("line"), ramp().Points[:7])
}

func TestEditPastALimitIsRefused(t *testing.T) {
	book, data := bookOf(lineCell), ramp()
	data.Points = slices.Repeat(data.Points, 25000/8)
	book.Data["ramp"] = data
	b := serve(t).open(book)
	b.clickAt(b.figure(line).pixel(9, 1))
	b.see("#toast|at most 25,000 points")
	// Undo is out of sight until the first change.
	equal(t, "Undo buttons with nothing to undo",
		eval[int](b, "all($1).length", ".bar "+action("undo")+"[aria-disabled=true]"), 1)
	equal(t, "points", len(b.book().Data["ramp"].Points), 25000)
}

func TestBusyServerIsRetried(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.tolerate("status of 503")
	var requests atomic.Int32
	b.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		if requests.Add(1) > 1 {
			return false
		}
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	})
	b.clickAt(b.figure(line).pixel(9, 1))
	b.settle()
	equal(t, "complaints", b.text("#banners, #toast"), " ")
	b.matchesAPI("line", "ols", models.Params{})
}

func TestUnusableStorageIsReported(t *testing.T) {
	for cause, setup := range map[string]func(*tab){
		"blocked": before(`for (const name of ['indexedDB', 'localStorage']) {
			Object.defineProperty(window, name, {get() { throw new DOMException('Access is denied.', 'SecurityError'); }});
		}`),
		"full": func(b *tab) {
			call(b, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: strings.TrimSuffix(b.root, "/"), QuotaSize: new(1.0)})
		},
	} {
		t.Run(cause, func(t *testing.T) {
			b := serve(t).open(bookOf(lineCell), setup)
			b.clickAt(b.figure(line).pixel(9, 1))
			b.see("#banners|storage is " + cause)
			b.see("#saved|Not saved")
			b.settle()
			b.matchesAPI("line", "ols", models.Params{})
			_, file := b.download("#banners button")
			equal(t, "the downloaded notebook", decode(t, file), b.book())
		})
	}
}
