package browsertest

import (
	"image/gif"
	"path/filepath"
	"strings"
	"testing"
)

const (
	closeExport = "#export button|Close"
	proofDrawn  = "#export-proof[aria-busy=false]"
)

func exportAs(format string) string { return "#export-buttons [value=" + format + "]:not([hidden])" }

func (b *tab) openExport(cell string) {
	b.t.Helper()
	b.click(cellMenu(cell), cell+"[data-figure-name=main]")
	b.see(proofDrawn)
}

// proof returns the preview's markup, once it is drawn.
func (b *tab) proof() string {
	b.t.Helper()
	b.see(proofDrawn)
	return eval[string](b, "document.getElementById('export-proof').shadowRoot.innerHTML")
}

func TestAFigureIsExportedAtTheSizeOfItsPreview(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.openExport(line)
	b.click("#export [value=paper]", "#export [name=caption]")
	contains(t, "the preview", b.proof(), `width="84mm"`)
	contains(t, "the preview", b.proof(), "Fitted to")
	for format, sign := range map[string]string{"svg": `width="84mm"`, "png": "\x89PNG", "pdf": "/MediaBox [0 0 238.11 "} {
		path, content := b.download(exportAs(format))
		equal(t, "the extension", filepath.Ext(path), "."+format)
		contains(t, "the figure", content, sign)
	}
	b.fill("#export [name=width]", "9")
	b.see("#export-problem|at least")
	b.fill("#export [name=width]", "120")
	contains(t, "the preview", b.proof(), `width="120mm"`)

	b.click(closeExport, tabButton(line, "crossval"), line+".panel "+action("export-figure"))
	contains(t, "the tab's preview", b.proof(), "alidation")
	_, content := b.download(exportAs("svg"))
	contains(t, "the tab's figure", content, `width="120mm"`)
	contains(t, "the tab's figure", content, "alidation")
}

func TestFilmsSlidesAndJupyterDownload(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	b.openExport(line)
	b.fill("#export [name=width]", "320px")
	b.fill("#export [name=height]", "240")
	b.fill("#export [name=font_size]", "9")
	b.choose("#export [name=film]", "A sweep")
	_, content := b.download(exportAs("gif"))
	film, err := gif.DecodeAll(strings.NewReader(content))
	check(t, err)
	equal(t, "the film's size", [2]int{film.Config.Width, film.Config.Height}, [2]int{320, 240})
	equal(t, "that it moves", len(film.Image) > 1, true)

	b.click(closeExport, fileMenu)
	_, content = b.download(action("export-slides"))
	contains(t, "the slides", content, "/Count 2")
	b.click(fileMenu)
	_, content = b.download(action("export-jupyter"))
	contains(t, "the notebook", content, "LinearRegression()")
}
