package browsertest

import "testing"

func TestUndoTakesBackAnEditThatIsStillOnItsWay(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	b.clickAt(b.figure(line).pixel(9, 1))
	b.settle()
	before := asJSON(b.book())
	resume := s.stall()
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
	resume := s.stall()
	b.press(line + ".plot")
	b.until("getComputedStyle(shown($1)).opacity < 1", line+".fits tbody td")
	resume()
	b.until("getComputedStyle(shown($1)).opacity === '1'", line+".fits tbody td")
}
