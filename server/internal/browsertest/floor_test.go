package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"marginalia/models/notebook"
)

func textBook(text string, others ...notebook.Cell) notebook.Notebook {
	return bookOf(append([]notebook.Cell{{ID: "words", Type: notebook.Text, Text: text}}, others...)...)
}

func narrowPhone(b *tab) {
	phone(b)
	b.resize(360, 640, true)
}

func TestOnlyAnOlderBrowserIsToldSo(t *testing.T) {
	b := serve(t).open(bookOf(proseCell))
	equal(t, "notices", b.count("#old-browser"), 0)
	old := b.visit(b.root, before("delete Array.prototype.toSpliced"))
	old.see("#old-browser|Safari 16")
}

func TestMessagesNeedNoPopover(t *testing.T) {
	b := serve(t).open(bookOf(proseCell), before("delete HTMLElement.prototype.showPopover"))
	b.click(action("share"))
	b.click("dialog[open] " + action("copy"))
	b.see("dialog[open] #toast")
	b.click("dialog[open] button|Close")
	b.until("all('body > #toast').length === 1")
}

func TestTheTitleTakesOnlyPlainText(t *testing.T) {
	b := serve(t).open(bookOf(proseCell))
	b.fill("#title", "A ")
	b.until(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData('text/html', '<b>bold</b><p>move');
		clipboardData.setData('text/plain', 'bold\nmove');
		return !document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, cancelable: true}));
	})()`)
	equal(t, "the title", b.book().Title, "A bold move")
	equal(t, "markup in it", b.count("#title *"), 0)
}

func TestThemesOnScreenOnPaperAndInAnExport(t *testing.T) {
	const light, dark = "rgb(31, 36, 48)", "rgb(233, 235, 240)"
	b := serve(t).open(bookOf(lineCell))
	inks := func(b *tab, media, system, want string) {
		t.Helper()
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: system}},
		})
		equal(t, "the ink on "+media+" when the system is "+system, eval[string](b, "getComputedStyle(document.body).color"), want)
	}
	inks(b, "screen", "light", light)
	b.click(fileMenu, action("theme"))
	b.reload()
	inks(b, "screen", "light", dark)
	inks(b, "print", "light", light)
	inks(b, "screen", "dark", dark)
	b.click(fileMenu, action("theme"))
	inks(b, "screen", "dark", light)

	export := b.handIn("")
	reader := b.visit("file://" + export)
	inks(reader, "screen", "dark", dark)
	inks(reader, "print", "dark", light)
	inks(reader, "screen", "light", light)
}

func TestTheBarFitsAPhoneAndKeepsUndoInReach(t *testing.T) {
	b := serve(t).open(bookOf(lineCell, marginCell), narrowPhone)
	b.clickAt(b.reach(line + ".plot")) // Undo comes with the first change
	b.see(".bar " + action("undo"))
	for _, width := range []int64{320, 360, 667, 704, 844} {
		b.resize(width, 400, true)
		b.settle()
		equal(t, "what juts out", eval[[]string](b, `all('.bar > *, .bar nav > *')
			.filter((part) => part.getBoundingClientRect().right > $1).map((part) => part.textContent)`, width), []string{})
		b.until("(scrollTo(0, 700), scrollY === 700)")
		b.until(`all($1).every((undo) => {
			const {x, y, width, height} = undo.getBoundingClientRect();
			return document.elementFromPoint(x + width / 2, y + height / 2) === undo;
		})`, ".bar "+action("undo"))
		covered := eval[float64](b, "all('.bar')[0].getBoundingClientRect().bottom")
		declared := eval[float64](b, "16 * parseFloat(getComputedStyle(document.body).getPropertyValue('--bar-height'))")
		if covered != declared || covered > 52 {
			t.Errorf("at %d px the bar covers %g px, and declares %g", width, covered, declared)
		}
	}
}

func TestWhatRunsOffTheSideIsMarked(t *testing.T) {
	table := strings.Repeat("| regularisation ", 6) + "|\n" + strings.Repeat("|-", 6) + "|"
	b := serve(t).open(textBook("$$"+strings.Repeat("x^2 + ", 30)+"1$$\n\n$$y$$\n\n"+table), narrowPhone)
	equal(t, "the page's width", eval[int](b, "document.documentElement.scrollWidth"), 360)
	for _, wide := range []string{".tex.display", ".prose .scroller"} {
		b.until("getComputedStyle(all($1)[0]).boxShadow.includes('inset')", wide+"[data-more=right]")
		b.until("all($1)[0].scrollLeft = 9999", wide)
		b.see(wide + "[data-more=left]")
	}
	equal(t, "marks", b.count("[data-more]"), 2)
}

func TestAScriptThatPNGCannotDrawIsOfferedAsSVG(t *testing.T) {
	book := bookOf(marginCell)
	data := clouds()
	data.Classes = []string{"猫", "犬"}
	book.Data["clouds"] = data
	b := serve(t).open(book)
	b.tolerate("422")
	b.openExport(margin)
	b.press(exportAs("png"))
	b.see("#export #toast|Save the figure as SVG")
	path, content := b.download(exportAs("svg"))
	contains(t, "the file's name", path, ".svg")
	contains(t, "the figure", content, "猫")
}

func TestPastedMathsIsTypeset(t *testing.T) {
	b := serve(t).open(textBook(`$\vec{w}$ and \[ y = wx \tag{7} \]
\begin{align} a &= b \nonumber \\ c &= d \label{eq:c} \end{align}
\begin{eqnarray*} a &=& b \end{eqnarray*}`))
	equal(t, "formulas, and errors", []int{b.count(".prose .katex"), b.count(".tex-error")}, []int{4, 0})
	b.see(".katex-tag|(7)")
	b.until("all('.prose .katex svg')[0].style.width === '0.471em'")
}
