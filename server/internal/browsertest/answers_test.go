package browsertest

import (
	"path/filepath"
	"strings"
	"testing"

	"marginalia/models/notebook"
)

func choiceCell() notebook.Cell {
	cell := askCell
	cell.Choices, cell.Correct = []string{"Never", "Alwys", " "}, 2
	return cell
}

// handIn exports the notebook as a page, under a name.
func (b *tab) handIn(name string) (path string) {
	b.t.Helper()
	b.click(fileMenu, action("export-html"))
	b.focused("#hand-in-name")
	b.keys(name)
	path, _ = b.download("#hand-in-form button")
	return path
}

func TestHandingInAsksForAName(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	page := b.handIn("Zoë <b>")
	equal(t, "the file's name", filepath.Base(page), "Zoë-b-Trial.html")
	b.reload()
	b.click(fileMenu, action("export-html"))
	equal(t, "the name offered next time", b.value("#hand-in-name"), "Zoë <b>")
	b.navigate("file://" + page)
	b.see("#author|Zoë <b>")
}

func TestUncommittedAnswersSurviveAReload(t *testing.T) {
	chosen := choiceCell()
	chosen.ID = "pick"
	b := serve(t).open(bookOf(askCell, chosen))
	long := strings.Repeat("word ", 300) + "end"
	b.click("[value=Never]")
	b.fill(ask+"[name=guess]", long)
	b.saved()
	b.reload()
	b.see("[value=Never]:checked")
	equal(t, "the typed answer", b.value(ask+"[name=guess]"), long)
	b.gone(".answer")

	b.fill(ask+"[name=guess]", strings.Repeat("x", notebook.MaxTextLength+1))
	b.click(ask + "button|Commit")
	b.see("#banners|1 character past the limit of 10,000")
	b.gone(".answer")
	b.enter(ask+"[name=guess]", long)
	b.see(".answer b|" + long)
}

func TestEditingChoicesKeepsARightGuessRight(t *testing.T) {
	guessed := choiceCell()
	guessed.Guess = "Alwys" // as version 1 had it, by its words alone
	for name, cell := range map[string]notebook.Cell{"guessed now": choiceCell(), "guessed before": guessed} {
		t.Run(name, func(t *testing.T) {
			b := serve(t).open(bookOf(cell))
			if cell.Guess == "" {
				b.click("[value=Alwys]", "button|Commit")
			}
			b.edit(ask)
			b.enter("[aria-label='Choice 2']", "Always")
			b.click(".editor button|Remove")
			b.see(".answer b|Always")
			b.see(".answer .right")
		})
	}
}

func TestABlankChoiceIsNeverRight(t *testing.T) {
	b := serve(t).open(bookOf(choiceCell()))
	equal(t, "choices offered", b.count("[name=guess]"), 2)
	b.click("[value=Never]", "button|Commit")
	b.edit(ask)
	b.click("[data-bind='cell.correct'][value='3']")
	equal(t, "the right choice", b.book().Cells[0].Correct, 2)
	b.enter("[aria-label='Choice 2']", " ")
	b.gone(".answer .wrong, [data-bind='cell.correct']:checked")
}
