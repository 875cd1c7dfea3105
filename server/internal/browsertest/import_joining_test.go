package browsertest

import (
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestASuspectRowIsLeftOutByOneClick(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("marks.csv", "who,hours,score\nA,2,51\nB,5,64\nC,7,80\nD,3,55\nE,9,91\nOverall,5,68\n"), line+".plot")
	b.see("#import-notices|Overall")
	b.see(usePoints + "|6 points")
	b.click(importBox("overrule", "suspect_rows"))
	b.see(usePoints + "|5 points")
}

func TestATestFileJoinsByNameAndTakesTheLogScale(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("train.csv", "tv,sales,radio,press\n9,10,1,3\n2,100,5,8\n4,1000,2,1\n7,20,9,4\n5,30,4,4\n"),
		line+".plot")
	b.click("#import-inputs summary", importBox("inputs", "radio"))
	b.see("#import .head .chosen|radio")
	b.click(importBox("inputs", "press"))
	b.see("#import .head .chosen|press")
	b.click("#import-other summary", importBox("log", "y"))
	b.click(usePoints)

	b.drop(b.file("test.csv", "press,radio,TV,sales\n6,7,3,1000\n2,1,8,10\n"), line+".plot")
	b.click("#import [data-join=test]")
	equal(t, "the test point", b.points("line")[5],
		notebook.Point{X: 3, Y: 3, Inputs: models.NewInputs(7, 6), Test: true})

	b.drop(b.file("more.csv", "tv,sold,radio,press\n6,100,3,1\n2,10,8,5\n"), line+".plot")
	b.see("#import-join|need “sales”")
	b.gone("#import [data-join]")
	b.click("#import [name=alike]")
	b.click("#import [data-join=more]")
	equal(t, "the added point", b.points("line")[7], notebook.Point{X: 6, Y: 2, Inputs: models.NewInputs(3, 1)})
}

func TestAnImportOnItsWayOutlastsFileNew(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	b.drop(b.file("new.csv", "a,b\n5,1\n7,4\n8,2\n"), line+".plot")
	b.see(usePoints)
	arrived, release := s.holdNext("/ui/edit")
	b.press(usePoints)
	<-arrived
	b.press(fileMenu)
	b.press(action("new"))
	b.see("#toast|Waiting")
	release()
	b.gone(line + ".plot")
	b.click(fileMenu, action("recent"))
	b.click("#recent-list li:nth-child(2) [data-recent=open]")
	b.see(line + ".plot")
	equal(t, "the points", b.points("line"), []notebook.Point{{X: 5, Y: 1}, {X: 7, Y: 4}, {X: 8, Y: 2}})
}
