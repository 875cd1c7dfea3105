package browsertest

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"marginalia/models/notebook"
)

func decode(t *testing.T, text string) (book notebook.Notebook) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &book))
	return book
}

var proseCell = notebook.Cell{ID: "words", Type: notebook.Text, Text: "The slope $w$ is *small*."}

func TestFileAndExportRoundTrip(t *testing.T) {
	author := serve(t).open(bookOf(proseCell, lineCell, marginCell))
	author.clickAt(author.figure(line).pixel(9, 1))
	author.click(tabButton(line, "equations"))
	book, numbers := author.book(), author.text(shownNumbers)
	author.click(fileMenu)
	file, text := author.download(action("download"))
	equal(t, "the file's name", filepath.Base(file), "Trial.json")
	contains(t, "the file", text, "\n        {\"x\": 3, \"y\": 3.9},\n")
	export := author.handIn("")

	reader := author.visit("file://" + export)
	reader.see("[data-cell=text] .katex")
	reader.see(".panel .katex")
	equal(t, "the exported numbers", reader.text(shownNumbers), numbers)
	equal(t, "exported marks", reader.count("[data-figure=main] [data-point]"), 9+12)

	reader.navigate(reader.root)
	reader.click(fileMenu)
	reader.pickFile(action("open"), file)
	reader.see("#title|Trial")
	equal(t, "the notebook from its file", reader.book(), book)
	reader.enter("#title", "Changed")
	reader.drop(export, "#title")
	reader.see("#title|Trial")
	reader.settle()
	equal(t, "the notebook from the export", reader.book(), book)
	equal(t, "its numbers", reader.text(shownNumbers), numbers)
}

func TestBadFileChangesNothing(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.tolerate("status of 400", "status of 422")
	start, whole := b.book(), asJSON(bookOf(marginCell))
	for _, bad := range []struct{ name, content, complaint string }{
		{"cut.json", whole[:len(whole)/2], "damaged"},
		{"newer.json", strings.Replace(whole, `"version":3`, `"version":99`, 1), "newer"},
		{"page.html", "<p>Hello</p>", "not one exported"},
	} {
		b.drop(b.file(bad.name, bad.content), "#title")
		b.see("#toast|" + bad.complaint)
		equal(t, "the notebook after "+bad.name, b.book(), start)
	}
}

func TestPrintHasResultsAndNoControls(t *testing.T) {
	b := serve(t).open(bookOf(proseCell, lineCell, marginCell))
	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	check(t, err)
	if pages := strings.Count(string(pdf), "/Type /Page\n"); pages < 1 || pages > 2 {
		t.Errorf("three cells took %d pages", pages)
	}
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.gone("button:not(.fits .name), input, .menu")
	b.see(line + ".fits .name|Ridge") // a button on the screen, and plain text on paper
	b.see(line + ".on-paper|λ")
	b.see(margin + "[data-fit]")
}

const hostile = `</script></svg>"'><img id=hit src=x onerror=console.error(1)><script>console.error(1)</script>`

func TestHostileTextStaysText(t *testing.T) {
	prose := hostile + "\n\n[link](javascript:console.error(1)) ![image](http://127.0.0.1:1/x.png) $\\href{javascript:console.error(1)}{x}$"
	figure := marginCell
	figure.Tab, figure.Tasks = "points", []notebook.Task{{Conditions: []notebook.Condition{{Measure: "c", Is: "at_most", Value: 1}}}}
	book, data := bookOf(proseCell, figure, notebook.Cell{ID: "ask", Type: notebook.Question, Choices: []string{"x"}, Correct: 1}), clouds()
	data.Name, data.Credit = hostile, hostile
	book.Data["clouds"] = data
	b := serve(t).open(book)

	b.enter("#title", hostile)
	for _, cell := range []string{"[data-id=words] ", margin, "[data-id=ask] "} {
		b.click(cellMenu(cell), cell+".sheet "+action("edit"))
		for _, path := range eval[[]string](b, "all($1).map((field) => field.dataset.bind)", cell+".editor :is([type=text]:not(.box), textarea)") {
			field := cell + "[data-bind='" + path + "']"
			if b.count(field+":is(textarea)") > 0 {
				b.fill(field, prose)
			} else {
				b.fill(field, hostile+path[len(path)-1:])
			}
		}
		b.click(cell + "button|Done")
	}
	b.click("[data-guess] [type=radio]", "[data-guess] button")
	b.hover(b.reach(mark(margin, 0)))
	b.see("#tip|" + hostile)
	staysText := func(places ...string) {
		t.Helper()
		equal(t, "elements made of the text", b.count(`#hit, img, [onerror], [href^="javascript"]`), 0)
		for _, place := range places {
			b.see(place + "|" + hostile[:24])
		}
	}
	places := []string{"h1", "[data-cell=text] h2", "[data-cell=text] p", ".intro h2", ".intro p", ".tasks", "[data-figure=main]", ".points", ".question", ".answer b", ".answer .prose"}
	staysText(places...)

	b.openExport(margin)
	staysText()
	svg, _ := b.download(exportAs("svg"))
	b.click(closeExport)
	export := b.handIn("")
	b.drop(b.file("points.csv", "<img id=hit src=x>,y,c\n1,2,<img src=x>\n2,1,b\n3,3,b\n"), margin+".plot")
	b.see("#import table|<img id=hit")
	staysText()
	b.click("#import button|Close", fileMenu, action("recent"))
	equal(t, "the recent notebook's name", b.value("#recent-list input"), hostile)

	b.navigate("file://" + export)
	staysText(places...)
	b.navigate("file://" + svg)
	staysText("text")
	equal(t, "scripts in the SVG", b.count("script, parsererror"), 0)
}
