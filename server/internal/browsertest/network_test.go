package browsertest

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// unevenLine delays a cell's answers by turns long and short, so that they overtake each other.
type unevenLine struct {
	mutex                    sync.Mutex
	sent, landed, overtaking int
}

// slowNetwork passes all the wait off as the network's. The server's timing is replaced by the one given.
func (s *site) slowNetwork(timing string) *unevenLine {
	n := &unevenLine{}
	s.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/ui/cell") {
			return false
		}
		turn := n.depart()
		answer := httptest.NewRecorder()
		s.handler.ServeHTTP(answer, r)
		select {
		case <-time.After(time.Duration(80+turn%2*320) * time.Millisecond):
		case <-r.Context().Done():
		}
		n.arrive(turn)
		maps.Copy(w.Header(), answer.Header())
		w.Header().Set("Server-Timing", timing)
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w) // the page may have given up on it
		return true
	})
	return n
}

func (n *unevenLine) depart() (turn int) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.sent++
	return n.sent
}

func (n *unevenLine) arrive(turn int) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.landed < turn-1 {
		n.overtaking++
	}
	n.landed = max(n.landed, turn)
}

func (n *unevenLine) seen() (sent, overtaking int) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.sent, n.overtaking
}

// dragRight moves a point to the right in small steps, until it has been enough.
func (b *tab) dragRight(selector string, enough func() bool) {
	b.t.Helper()
	at := b.reach(selector)
	b.pull(at, at.plus(10, 0))
	at = at.plus(10, 0)
	for step := 0; step < 1500 && !enough(); step++ {
		at = at.plus(0.1, 0)
		b.mouse(chromedp.MouseMoved, at)
		time.Sleep(15 * time.Millisecond)
	}
	b.mouse(chromedp.MouseReleased, at)
	b.settle()
}

func TestReorderedAnswersNeverShowAnOlderOneLater(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(marginCell))
	// A mark's own outline is where the server drew it; the page only shifts it.
	eval[bool](b, `(window.drawnAt = [], new MutationObserver(() => drawnAt.push(all($1)[0].getBBox().x))
		.observe(document.body, {subtree: true, childList: true, attributeFilter: ['d', 'cx']}), true)`, mark(margin, 0))
	n := s.slowNetwork("app;dur=2")
	b.dragRight(mark(margin, 0), func() bool {
		_, overtaking := n.seen()
		return overtaking >= 5
	})
	if _, overtaking := n.seen(); overtaking < 5 {
		t.Errorf("only %d answers overtook another", overtaking)
	}
	if drawnAt := eval[[]float64](b, "drawnAt"); len(drawnAt) < 4 || !slices.IsSorted(drawnAt) {
		t.Errorf("the point was drawn at %v", drawnAt)
	}

	// Attributes are compared as a set, since patching keeps their old order.
	const figure = `[...all($1)[0].querySelectorAll('*')].map((part) =>
		[...part.attributes].map(({name, value}) => name + value).sort().join() + (part.children.length ? '' : part.textContent))`
	after := eval[[]string](b, figure, margin+".plot svg")
	equal(t, "the figure after the drag", after, eval[[]string](s.open(b.book()), figure, margin+".plot svg"))
}

func TestASlowOrBusyServerGetsOneRequestAtATime(t *testing.T) {
	for _, timing := range []string{"app;dur=2, busy", "app;dur=100000"} {
		t.Run(timing, func(t *testing.T) {
			s := serve(t)
			// A loaded machine may lose patience with a request, so it is the page's own live ones that are counted.
			b := s.open(bookOf(marginCell), before(`{
				const [plain, open] = [fetch, new Set()];
				window.most = 0;
				window.fetch = (address, options) => {
					if (!String(address).endsWith('ui/cell')) return plain(address, options);
					most = Math.max(most, [...open.add(options.signal)].filter(({aborted}) => !aborted).length);
					return plain(address, options).finally(() => open.delete(options.signal));
				};
			}`))
			n := s.slowNetwork(timing)
			for range 2 { // the first drag tells the page what the server is like
				start, _ := n.seen()
				eval[int](b, "most = 0")
				b.dragRight(mark(margin, 0), func() bool {
					sent, _ := n.seen()
					return sent > start+8
				})
			}
			equal(t, "requests at a time", eval[int](b, "most"), 1)
		})
	}
}

func TestAConnectionThatHangsSaysSoAndCatchesUp(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	mend := s.stall()
	count := len(b.points("line"))
	b.clickAt(b.figure(line).pixel(9, 1))
	b.see("#banners|The server cannot be reached")
	mend()
	b.see(mark(line, count))
	b.gone("#banners .notice")
}

func TestUndoBeforeASlowAnswerResetsTheControls(t *testing.T) {
	s := serve(t)
	book := bookOf(lineCell)
	book.Data[lineCell.Data].Points[7].Outlier = true
	b := s.open(book)
	const leaveOut = line + "[data-bind='cell.exclude_outliers']"
	release := s.holdAnswers()
	b.press(leaveOut)
	b.see(".slot.slow")
	b.press(action("undo"))
	release()
	b.settle()
	equal(t, "ticked boxes", b.count(leaveOut+":checked"), 0)
}

func TestADragShowsAnswersThatTakeASecond(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(marginCell))
	s.intercept(func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(time.Second)
		return false
	})
	const drawnAt = "all($1)[0].getBBox().x"
	start, redrawn := eval[float64](b, drawnAt, mark(margin, 0)), false
	b.dragRight(mark(margin, 0), func() bool {
		redrawn = eval[float64](b, drawnAt, mark(margin, 0)) > start+1
		return redrawn
	})
	equal(t, "redrawn before the release", redrawn, true)
}

func TestAChangeThatWaitsForTheServerShowsAndGuardsThePage(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(marginCell))
	const asksBeforeLeaving = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
	_, release := s.holdNext("/ui/edit")
	b.press(kernel(margin, "poly"))
	b.see(".slot.slow")
	equal(t, "asks while waiting", eval[bool](b, asksBeforeLeaving), true)
	release()
	b.settle()
	b.gone(".slot.slow")
	equal(t, "asks afterwards", eval[bool](b, asksBeforeLeaving), false)
}

func TestANewPointLooksLikeItsClassAtOnce(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(marginCell))
	for i, name := range []string{"add", "add:1"} {
		b.click(tool(margin, name))
		count, at := len(b.points("margin")), b.figure(margin).pixel(3.2, float64(2-4*i))
		release := s.holdAnswers()
		b.clickAt(at)
		b.see(margin + "[data-echo=new]")
		const look = "all($1)[0].localName + getComputedStyle(all($1)[0]).fill"
		echoed := eval[string](b, look, margin+"[data-echo=new]")
		release()
		b.settle()
		equal(t, name, echoed, eval[string](b, look, mark(margin, count)))
	}
}

func TestARequestLostInAnOutageIsSentAgainAfterIt(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	never, lost := make(chan struct{}), atomic.Int32{}
	t.Cleanup(func() { close(never) })
	s.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, "/ui/cell") && lost.Add(1) <= 2 || lost.Load() < 2 {
			<-never
		}
		return false
	})
	count := len(b.points("line"))
	b.clickAt(b.figure(line).pixel(9, 1))
	b.see("#banners|The server cannot be reached")
	b.see(mark(line, count))
	b.gone("#banners .notice")
}
