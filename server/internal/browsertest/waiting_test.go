package browsertest

import (
	"net/http"
	"sync"
	"testing"
)

// stall holds back every answer until the function returned is called.
func stall(t *testing.T, intercept func(filter)) (resume func()) {
	t.Helper()
	back := make(chan struct{})
	resume = sync.OnceFunc(func() { close(back) })
	t.Cleanup(resume)
	intercept(func(http.ResponseWriter, *http.Request) bool {
		<-back
		return false
	})
	return resume
}

func TestUndoTakesBackAnEditThatIsStillOnItsWay(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	b.clickAt(b.figure(line).pixel(9, 1))
	b.settle()
	before := asJSON(b.book())
	resume := stall(t, s.intercept)
	b.press(line + "label|RBF")
	b.press(action("undo"))
	resume()
	b.settle()
	equal(t, "the notebook, with its new point and no RBF", asJSON(b.book()), before)
	b.until("shown($1).querySelector('input').checked", line+"label|Linear")
}

func TestScoresFadeWithTheirCurvesWhileAnAnswerIsLate(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	resume := stall(t, s.intercept)
	b.press(line + ".plot")
	b.until("getComputedStyle(shown($1)).opacity < 1", line+".fits tbody td")
	resume()
	b.until("getComputedStyle(shown($1)).opacity === '1'", line+".fits tbody td")
}
