package browsertest

import (
	"fmt"
	"math"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

func importBox(name, value string) string {
	return fmt.Sprintf("#import [name=%s][value=%q]", name, value)
}

func TestOneClickOverrulesAReading(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("marks.csv", "hours,score\n2,51\n5,64\n7,80\n3,55\n17,250\n"), line+".plot")
	b.see("#import-notices|total or summary")
	b.see(usePoints + "|4 points")
	b.click(importBox("overrule", "summary_rows"))
	b.see(usePoints + "|5 points")
	b.click(importBox("overrule", "summary_rows"))
	b.see(usePoints + "|4 points")
}

func TestChoosingAnEncoding(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.drop(b.file("pets.csv", "a,b,kind\n1,1,\xea\xee\xf2\n1,2,\xea\xee\xf2\n4,4,\xef\xe5\xf1\n5,4,\xef\xe5\xf1\n"), margin+".plot")
	b.see("#import [role=alert]|encoding")
	b.choose("#import [name=encoding]", "Cyr")
	b.click(usePoints)
	_, data := b.cell("margin")
	equal(t, "the classes", data.Classes, []string{"кот", "пес"})
}

func TestTickingFurtherInputs(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("ads.csv", "tv,sales,radio\n9,7,1\n2,8,5\n4,3,2\n7,7,9\n"), line+".plot")
	b.click("#import-inputs summary", importBox("inputs", "radio"))
	b.see("#import .head .chosen|radio")
	b.click(usePoints)
	_, data := b.cell("line")
	equal(t, "the labels", data.InputLabels, []string{"radio"})
	equal(t, "the first point", data.Points[0], notebook.Point{X: 9, Y: 7, Inputs: models.NewInputs(1), Row: 1})
}

func TestSevenClassesAreChosenFrom(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	table := "a,b,class\n"
	for i := range 14 {
		table += fmt.Sprintf("%d.5,%d,%d\n", i%7*3, i*i%5, 2*(i%7))
	}
	b.drop(b.file("digits.csv", table), margin+".plot")
	b.see("#import [role=alert]|has 7 classes")
	for i, class := range []string{"10", "2", "4"} {
		b.click(importBox("classes", class))
		b.see(fmt.Sprintf("%s|%d points", usePoints, 2*i+2))
	}
	b.click(usePoints)
	_, data := b.cell("margin")
	equal(t, "the classes", data.Classes, []string{"2", "4", "10"})
}

func TestALogScaleShowsTheOriginalValues(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("growth.csv", "day,cells\n2,10\n4,1000\n5,0\n6,100000\n"), line+".plot")
	b.click("#import-other summary", importBox("log", "y"))
	b.see("#import .skipped|not positive")
	b.click(usePoints)
	equal(t, "the slope", b.slope("ols"), 1)
	b.see(line + "[data-figure=main] text|1000")
	b.hover(b.reach(mark(line, 1)))
	b.see("#tip|1000")

	b.click(tabButton(line, "points"))
	equal(t, "the box", b.value(coordinateBox("y", 2)), "1000")
	b.enter(coordinateBox("y", 2), "100")
	equal(t, "the point", b.points("line")[1], notebook.Point{X: 4, Y: 2})
	b.enter(coordinateBox("y", 2), "0")
	b.see("#toast|above 0")
}

func TestDatesAndTimesAreEditedAsSuch(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("sun.csv", "day,sunrise\n2021-01-01,8:30\n2021-04-01,7:00\n2021-06-01,5:15\n"), line+".plot")
	b.click(usePoints)
	b.see(line + "[data-figure=main] text|7:00")
	b.hover(b.reach(mark(line, 0)))
	b.see("#tip|8:30")

	b.click(tabButton(line, "points"))
	equal(t, "the boxes", []string{b.value(coordinateBox("x", 2)), b.value(coordinateBox("y", 2))}, []string{"2021-04-01", "7:00"})
	b.enter(coordinateBox("x", 2), "15 March 2021")
	b.enter(coordinateBox("y", 2), "6:45 pm")
	p := b.points("line")[1] // 73 of 365 days have passed
	equal(t, "the point", []float64{math.Round(1e6 * p.X), p.Y}, []float64{2021.2e6, 18.75})
	b.enter(coordinateBox("x", 2), "2021-02-30")
	b.see("#toast|is not a date")
}

func TestAnImportJoinsThePointsOrTestsThem(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.drop(b.file("train.csv", "a,b,class\n1,1,u\n2,1,u\n5,6,v\n6,5,v\n"), margin+".plot")
	b.click(usePoints)
	b.drop(b.file("test.csv", "a,b,class\n7,9,v\n1,8,v\n"), margin+".plot")
	b.click("#import [data-join=test]")
	equal(t, "the test points", b.points("margin")[4:], []notebook.Point{{X: 7, Y: 9, Class: 1, Test: true}, {X: 1, Y: 8, Class: 1, Test: true}})

	b.drop(b.file("more.csv", "a,b,class\n9,0,w\n0,2,u\n"), margin+".plot")
	b.see("#import-confirm|no class \"w\" to test")
	b.gone("#import [data-join=test]")
	b.click("#import [data-join=more]")
	equal(t, "the added points", b.points("margin")[6:], []notebook.Point{{X: 9, Class: 2}, {Y: 2}})
}

func TestCellsThatShareThePointsFollowAnImport(t *testing.T) {
	other := marginCell
	other.ID = "other"
	b := serve(t).open(bookOf(marginCell, other))
	start := b.book()
	b.drop(b.file("birds.csv", "bill,mass,class\n17,3000,u\n18,3400,u\n14,5000,v\n15,5600,v\n"), margin+".plot")
	b.see("#import-confirm|Another cell shares")
	b.click(usePoints)
	b.eventually(func() error {
		if cell, _ := b.cell("other"); !cell.Params.Bool("standardize") {
			return fmt.Errorf("the other cell has %v", cell.Params)
		}
		return nil
	})
	b.click(action("undo"))
	equal(t, "the notebook after one undo", b.book(), start)
}
