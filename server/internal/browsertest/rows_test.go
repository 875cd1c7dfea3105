package browsertest

import (
	"fmt"
	"strings"
	"testing"
)

// animals has y = 2x + 1 but for Yak, a gap for Emu, and a column that the figure does not use.
const animals = `animal,size,weight,home
Ant,1,3,soil
Bat,2,5,cave
Cat,3,7,house
Emu,4,,plain
Fox,5,11,den
Yak,6,40,hill
Gnu,7,15,plain
Hen,8,17,coop
`

func (b *tab) importInto(cell, name, content string) {
	b.t.Helper()
	b.drop(b.file(name, content), cell+".plot")
	b.click("#import [data-outcome]")
}

func (b *tab) column(selector string) string {
	b.t.Helper()
	return eval[string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((td) => td.textContent.trim()).join(' ')`,
		line+".points tbody "+selector))
}

func TestTheTableSortsFindsAndKeepsEveryRow(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.importInto(line, "animals.csv", animals)
	b.click(tabButton(line, "points"))
	names := func() string { return b.column("th + td") }
	equal(t, "the names", names(), "Ant Bat Cat Emu Fox Yak Gnu Hen")
	equal(t, "their lines", b.column("th"), "2 3 4 5 6 7 8 9")
	equal(t, "the unused column", b.column("[data-column]"), "soil cave house plain den hill plain coop")
	b.see(line + ".without|no weight")

	b.click(line+"thead button|Residual", line+"thead button|Residual")
	equal(t, "the largest residual comes first", strings.Fields(names())[0], "Yak")
	equal(t, "the gap comes last", strings.Fields(names())[7], "Emu")
	b.click(line + "thead button|home")
	equal(t, "sorted by an unused column", names(), "Bat Hen Fox Yak Cat Emu Gnu Ant")

	b.enter(line+"[aria-label='Find a name']", "AT")
	equal(t, "the names found", names(), "Bat Cat")
	b.click("[aria-label='Delete Cat']")
	b.see(line + ".without|erased by hand")
	b.click(line + "button|Put back")
	equal(t, "the points", len(b.points("line")), 7)

	b.hover(b.figure(line).pixel(6, 40))
	b.see("#tip span|Yak")
	b.click(line+"summary|Show", line+"label|The rows’ names")
	b.see(line + "[data-figure=main] text|Yak")
}

func TestALongTableScrollsWithoutPages(t *testing.T) {
	var file strings.Builder
	file.WriteString("x,y\n")
	for i := range 3000 {
		fmt.Fprintf(&file, "%d,%d\n", 3*i+7, i%17)
	}
	b := serve(t).open(bookOf(lineCell))
	b.importInto(line, "long.csv", file.String())
	b.click(tabButton(line, "points"))
	inSight := `((scroller) => {
		const box = scroller.getBoundingClientRect();
		const row = scroller.querySelector('[data-index="' + $1 + '"]')?.getBoundingClientRect();
		return row?.top >= box.top && row.bottom <= box.bottom + 1;
	})(document.querySelector('.points-scroller'))`
	for _, row := range []int{1500, 2995, 40} {
		b.until(`(document.querySelector('.points-scroller').scrollTop = $1 * 32 - 64) > 0`, row)
		b.until(inSight, row)
	}
	equal(t, "few lines are on the page", b.count(line+".points [data-index]") < 200, true)
	b.click(line + action("add-row"))
	b.until(inSight, 3000)
}

func TestPredictingForAPastedTable(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.importInto(line, "animals.csv", strings.Replace(animals, "40", "13", 1))
	b.click(line+"tr|OLS", tabButton(line, "points"), line+action("predict"))
	b.see("#predict-result|predicts from size")
	b.fill("#predict textarea", "legs,height\n4,2\n")
	b.see("#predict-result|has no column")
	b.fill("#predict textarea", "who,Size\n=Elk,10\nOwl,\n")
	b.see("#predict-result|No prediction for 1 row")
	_, file := b.download("#predict .primary")
	lines := strings.Split(strings.TrimSpace(file), "\n")
	equal(t, "the header", lines[0], "\uFEFFwho,Size,predicted,confidence_low,confidence_high,prediction_low,prediction_high")
	var predicted float64
	_, err := fmt.Sscanf(lines[1], "'=Elk,10,%g", &predicted)
	check(t, err)
	equal(t, "2 × 10 + 1", fmt.Sprintf("%.9f", predicted), "21.000000000")
	equal(t, "the row with a gap", lines[2], "Owl,,,,,,")
}
