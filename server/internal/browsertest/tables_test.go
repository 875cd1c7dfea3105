package browsertest

import (
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"marginalia/models/notebook"
)

const marksFile = `name,email,hours,score,postcode,school
Ada Quill,ada@example.org,1,52,90417,north
Ben Rusk,ben@example.org,2,58,90521,south
Cy Stone,cy@example.org,3,61,90633,north
Di Tarn,di@example.org,4,70,90749,south
Ed Umber,ed@example.org,5,,90857,north
Flo Vane,flo@example.org,6,83,90961,south
Gus Wren,gus@example.org,7,85,91073,south
Hal Yew,hal@example.org,8,94,91189,north
`

func (b *tab) importMarks() {
	b.t.Helper()
	b.drop(b.file("marks.csv", marksFile), line+".plot")
	b.click(usePoints)
	b.chooseColumn(line, "x", "hours")
	b.chooseColumn(line, "y", "score")
}

func (b *tab) chooseColumn(cell, part, name string) {
	b.t.Helper()
	menu := cell + "[data-choice=" + part + "] "
	b.click(menu+"summary", menu+"button|"+name)
	b.see(menu + "summary|" + name)
}

func TestPenguinsShowTheirReversalInThreeClicks(t *testing.T) {
	penguins, err := os.ReadFile("../../../models/dataset/data/penguins.csv")
	check(t, err)
	b := serve(t).open(bookOf(lineCell))
	b.drop(b.file("penguins.csv", string(penguins)), line+".plot")
	b.click(usePoints)
	b.chooseColumn(line, "group", "species")
	b.see(line + ".my-line|0.18 for Adelie, 0.22 for Chinstrap, 0.2 for Gentoo; pooled, it is −0.085. Pooling reverses")
	equal(t, "the groups' lines", b.count(line+"[data-group]"), 3)
	b.see(line + "[data-absent]|2 rows with a gap")
}

func TestAnImportIsInspectedUntilAToolIsChosen(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(line + ".tools label|Erase")
	b.importMarks()
	before := b.points("line")
	point := func() xy { return b.reach(line + "[data-point='2']") }
	b.clickAt(point().plus(0, -60))
	b.clickAt(point())
	b.drag(point(), point().plus(0, -30))
	b.keys("n")
	b.keys("\b")
	equal(t, "the inspected points", b.points("line"), before)

	b.click(line + ".tools label|Add")
	b.drag(point(), point().plus(0, -30))
	b.clickAt(point().plus(0, -60))
	b.see(line + "[data-changes]|1 added, 1 moved")
	changed := b.points("line")
	b.chooseColumn(line, "y", "postcode")
	b.chooseColumn(line, "y", "score")
	equal(t, "the points, there and back", b.points("line"), changed)
	b.saved()
	b.reload()
	b.click(line + "[data-changes] button")
	b.gone(line + "[data-changes]")
	equal(t, "the reverted points", b.points("line"), before)
}

func TestAFormulaIsCorrectedWhereItIsTyped(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.gone(line + ".choice")
	b.click(line+".data-menu summary", line+"button|Columns and formulas", line+"[data-axis=y] text")
	const field = line + "[data-formula=y] input"
	b.enter(field, "x^2 + z")
	b.see(line + `[data-formula=y] [role=alert]|no column "z"`)
	equal(t, "the selection", eval[int](b, "document.activeElement.selectionStart"), 6)
	b.enter(field, "x^2")
	b.see(line + "[data-choice=y] summary|x^2")
	for _, p := range b.points("line") {
		equal(t, "y", p.Y, p.X*p.X)
	}
}

func TestCellsOnOneTableChooseApartAndShareTheirMarks(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.importMarks()
	b.click(line+".cell-menu summary", line+action("compare"))
	other := b.book().Cells[1].ID
	b.chooseColumn("[data-id='"+other+"'] ", "y", "postcode")
	b.see(line + "[data-choice=y] summary|score")
	b.click(line + ".tools label|Mark outlier")
	b.clickAt(b.reach(line + "[data-point='4']"))
	_, data := b.cell(other)
	equal(t, "the other cell's point", data.Points[5],
		notebook.Point{X: 6, Y: 90961, Outlier: true, Row: 6, Name: "Flo Vane"})
	equal(t, "the tables", len(b.book().Tables), 1)
}

// bodiesTo collects what is posted to a path from now on.
func (s *site) bodiesTo(path string) chan string {
	bodies := make(chan string, 1000)
	s.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, path) {
			body, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(strings.NewReader(string(body)))
			bodies <- string(body)
		}
		return false
	})
	return bodies
}

func TestADragSendsNoTable(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	b.importMarks()
	b.click(line + ".tools label|Add")
	bodies := s.bodiesTo("/ui/cell")
	from := b.reach(line + "[data-point='2']")
	b.drag(from, from.plus(0, -40))
	b.see(line + "[data-changes]")
	inDrag := 0
	for len(bodies) > 0 {
		body := <-bodies
		unneeded := []string{"example.org", "90417"}
		if strings.Contains(body, `"live":true`) {
			inDrag, unneeded = inDrag+1, append(unneeded, `"tables"`, "Quill")
		}
		for _, text := range unneeded {
			equal(t, text+" in a request", strings.Contains(body, text), false)
		}
	}
	equal(t, "some requests in the drag", inDrag > 0, true)
}

func TestChoosingAColumnSendsNoUnusedOne(t *testing.T) {
	s := serve(t)
	b := s.open(bookOf(lineCell))
	b.importMarks()
	bodies := s.bodiesTo("/ui/edit")
	b.chooseColumn(line, "y", "postcode")
	body := <-bodies
	for text, sent := range map[string]bool{"90417": true, "example.org": false} {
		equal(t, text+" in the request", strings.Contains(body, text), sent)
	}
	_, data := b.cell("line")
	equal(t, "the first point", data.Points[0], notebook.Point{X: 1, Y: 90417, Row: 1, Name: "Ada Quill"})
	b.chooseColumn(line, "group", "school")
	equal(t, "the groups' lines", b.count(line+"[data-group]"), 2)
}

func TestTheShareDialogSaysWhatGoesAndNamesNeedATick(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.importMarks()
	shared := func() string {
		b.see("#full-link")
		_, packed, _ := strings.Cut(b.value("#full-link"), "#notebook=")
		text, err := notebook.UnpackLink(packed)
		check(t, err)
		return string(text)
	}
	b.click(action("share"))
	b.see("#share-disclosures|7 rows of hours, score, without their names")
	equal(t, "a name in the link", strings.Contains(shared(), "Quill"), false)
	b.click("#share-disclosures input")
	b.see("#share-disclosures|with their names")
	contains(t, "the link", shared(), "Ada Quill")
	equal(t, "an unused row in the link", strings.Contains(shared(), "Umber"), false)
	b.keys("\x1b")
	b.click("button|Start a class")
	b.see("#class-disclosures|with their names")
}
