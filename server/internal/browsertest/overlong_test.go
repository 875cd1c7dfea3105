package browsertest

import (
	"strings"
	"testing"

	"marginalia/models/notebook"
)

// insert adds text at the caret all at once, as pasting does.
func (b *tab) insert(text string) {
	b.t.Helper()
	eval[bool](b, "document.execCommand('insertText', false, $1)", text)
}

func TestTextPastItsLimitIsKept(t *testing.T) {
	const field = ask + "[data-bind='cell.choices.0']"
	b := serve(t).open(bookOf(notebook.Cell{ID: "ask", Type: notebook.Question, Choices: []string{""}}))
	fits := strings.Repeat("😀", notebook.MaxNameLength)
	b.edit(ask)
	b.click(field)
	b.insert(fits)
	b.gone("#banners > *")
	b.insert("the end")
	b.see("#banners|cell 1 is 7 characters past the limit of 200")
	b.click(ask + "button|Done")
	b.saved()
	b.reload()
	b.see("#banners|7 characters past")
	b.edit(ask)
	equal(t, "the field", b.value(field+"[aria-invalid=true]"), fits+"the end")
	b.click(action("undo"))
	b.gone("#banners > *")
	b.click(action("redo"))
	equal(t, "the field after undo and redo", b.value(field), fits+"the end")
	b.fill(field, "Short")
	b.gone("#banners > *, [aria-invalid=true]")
	equal(t, "the choice", b.book().Cells[0].Choices, []string{"Short"})
}

func TestTitlePastItsLimitIsKept(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	title := strings.Repeat("long ", 41) + "end"
	b.fill("#title", "l")
	b.insert(title[1:])
	b.see("#banners|The title is 8 characters past the limit of 200")
	b.saved()
	b.reload()
	equal(t, "the title", b.text("#title"), title)
	equal(t, "what the notebook holds", b.book().Title, title[:200])
}

func TestUndoAndDuplicateKeepTheEndOfALongText(t *testing.T) {
	const field = "[data-bind='cell.choices.0']"
	b := serve(t).open(bookOf(notebook.Cell{ID: "ask", Type: notebook.Question, Choices: []string{""}}))
	fits := strings.Repeat("a", notebook.MaxNameLength)
	b.edit(ask)
	retype := func(text string) {
		b.fill(field, text)
		b.click("#title")
	}
	retype(fits + "the end")
	for _, shortened := range []string{fits, fits + "x", "Short"} {
		retype(shortened)
		b.until("shown($1).value === $2", field, shortened)
		b.click(action("undo"))
		equal(t, "the field after Undo", b.value(field), fits+"the end")
	}

	b.click(ask+"button|Done", cellMenu(ask), ask+action("duplicate"))
	b.click(cellMenu(ask), ask+action("delete"))
	b.saved()
	b.reload()
	b.edit("[data-cell=question] ")
	equal(t, "the duplicate's field", b.value(field), fits+"the end")
	retype("Short")
	b.saved()
	b.reload()
	b.click(action("undo"))
	b.see("#banners|7 characters past")
}
