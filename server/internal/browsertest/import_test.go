package browsertest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

const usePoints = "#import [data-outcome]"

func (b *tab) slope(fit string) float64 {
	b.t.Helper()
	row := strings.NewReplacer("−", "-", "\u00a0", "").Replace(b.text(line + "[data-equation=" + fit + "]"))
	term := regexp.MustCompile(`([-+][\d.]+)x`).FindStringSubmatch(row)
	if term == nil {
		b.t.Fatalf("there is no slope in %q", row)
	}
	value, err := strconv.ParseFloat(term[1], 64)
	check(b.t, err)
	return value
}

func TestDropPreviewAdoptUndo(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	start := b.book()
	b.drop(b.file("growth.csv", "Week;Height;Mass\n1;3,5;9\n2;5,5;7\n3;NA;5\n4;9,5;3\n"), line+".plot")
	b.see(usePoints)
	b.choose("#import [name=x]", "Week")
	b.choose("#import [name=y]", "Height")
	b.see(usePoints + "|3 points")
	b.see("#import .skipped|Line 4")
	b.see("#import .preview-plot svg")
	equal(t, "the notebook during the preview", b.book(), start)

	b.click(usePoints)
	equal(t, "the points", b.points("line"), []notebook.Point{{X: 1, Y: 3.5}, {X: 2, Y: 5.5}, {X: 4, Y: 9.5}})
	equal(t, "the slope", b.slope("ols"), 2)
	b.see(line + "[data-figure=main] text|Height")
	b.click(action("undo"))
	equal(t, "the notebook after undo", b.book(), start)
}

func TestChoosingTwoOfThreeClasses(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	table := "length,width,kind\n"
	for i := range 12 {
		table += fmt.Sprintf("%.1f,%.1f,%s\n", float64(i%3)+0.1*float64(i), float64(i*7%5)/2, []string{"ash", "beech", "cedar"}[i%3])
	}
	b.click(dataMenu(margin))
	b.pickFile(margin+action("import"), b.file("trees.csv", table))
	b.click("#import [name=classes][value=beech]")
	b.see("#import-notices|beech")
	b.see(usePoints + "|8 points")
	b.click(usePoints)
	_, data := b.cell("margin")
	equal(t, "the classes", data.Classes, []string{"ash", "cedar"})
	b.matchesAPI("margin", "svm", models.Params{})
}

func TestPaste(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.click(dataMenu(line), line+action("paste"))
	b.fill("#paste textarea", "dose\tgain\n0.5\t1\n1.5\t4\n3.5\t10\n")
	b.click("#paste .primary", usePoints)
	equal(t, "the slope", b.slope("ols"), 3)

	// Ctrl + V goes to the cell under the pointer.
	b.click(action("undo"), dataMenu(line), line+action("paste"))
	b.command("c", "copy")
	b.click("#paste button|Close", "#saved")
	b.hover(b.reach(line + ".plot"))
	b.command("v", "paste")
	b.click(usePoints)
	equal(t, "the slope", b.slope("ols"), 3)
}

func TestRefusedFileKeepsThePoints(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	start := b.book()
	for _, bad := range []struct{ name, content, complaint string }{
		{"nothing.csv", "", "empty"},
		{"photo.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "picture"},
	} {
		b.drop(b.file(bad.name, bad.content), line+".plot")
		b.see("#import [role=alert]|" + bad.complaint)
		b.gone(usePoints)
		b.click("#import button|Close")
	}
	b.drop(b.file("huge.csv", strings.Repeat("1,2\n", 6<<20)), line+".plot")
	b.see("#toast|20 MB")
	equal(t, "the notebook", b.book(), start)
}

func TestExportedCSVImportsAgain(t *testing.T) {
	b := serve(t).open(bookOf(marginCell))
	b.click(tool(margin, "outlier"), mark(margin, 3), cellMenu(margin))
	points := b.points("margin")
	file, _ := b.download(margin + action("export-csv"))
	b.click(dataMenu(margin), margin+action("clear"))
	b.drop(file, margin+".plot")
	b.click(usePoints)
	equal(t, "the points", b.points("margin"), points)
}

func publicFile(t *testing.T, name string) string {
	folder := os.Getenv("MARGINALIA_FILES")
	if folder == "" {
		t.Skip("MARGINALIA_FILES does not name a folder of public data files")
	}
	path, err := filepath.Abs(filepath.Join(folder, name))
	check(t, err)
	return path
}

func TestFourGiantStarsTurnTheSlope(t *testing.T) {
	file := publicFile(t, "starsCYG.csv")
	b := serve(t).open(bookOf(lineCell))
	b.drop(file, line+".plot")
	b.click(usePoints, tool(line, "outlier"))
	equal(t, "the slope", math.Round(100*b.slope("ols")), -41)
	for i, star := range b.points("line") {
		if star.X < 3.6 {
			b.click(mark(line, i))
		}
	}
	b.click(line + "label|Leave out the outliers")
	_, data := b.cell("line")
	equal(t, "marked stars", data.Outliers(), 4)
	equal(t, "the slope is positive", b.slope("ols") > 0, true)
}

func TestMicrochipsHaveAClosedBoundary(t *testing.T) {
	file := publicFile(t, "ex2data2.txt")
	b := serve(t).open(bookOf(marginCell))
	b.drop(file, margin+".plot")
	b.click(usePoints, kernel(margin, "rbf"))
	outline := eval[struct{ Length, Gap, Pieces float64 }](b, `all($1).map((path) => {
		const [start, end] = [0, path.getTotalLength()].map((length) => path.getPointAtLength(length));
		return {Length: path.getTotalLength(), Gap: Math.hypot(end.x - start.x, end.y - start.y), Pieces: path.getAttribute('d').split('M').length - 1};
	})[0]`, margin+"[data-fit=svm]")
	if outline.Pieces != 1 || outline.Gap > 0.5 || outline.Length < 300 {
		t.Errorf("the boundary is not one closed loop: %+v", outline)
	}
}
