package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"marginalia/models"
)

const (
	shownNumbers = ".fits tbody td:not(.remove), .reading"
	results      = "#title, " + shownNumbers
)

// links opens the share dialog, and returns the long link and a short one.
func (b *tab) links() (long, short string) {
	b.t.Helper()
	b.click(action("share"), action("short-link"))
	b.see("#share .qr")
	return b.value("#full-link"), b.value("#short-link")
}

func TestLinksGiveACopyWithTheSameNumbers(t *testing.T) {
	teacher := serve(t).open(bookOf(lineCell, marginCell))
	teacher.clickAt(teacher.figure(line).pixel(9, 1))
	teacher.click(kernel(margin, "rbf"))
	shared, numbers := teacher.book(), teacher.text(results)
	long, short := teacher.links()
	teacher.see("#local-only|--addr 0.0.0.0")
	teacher.stop()
	teacher.start()

	for _, link := range []string{long, short} {
		student := teacher.visit(link)
		equal(t, "the notebook", student.book(), shared)
		equal(t, "the numbers", student.text(results), numbers)
		student.enter("#title", "My own")
		student.saved()
		own, ownAddress := student.book(), student.address()

		student.navigate(link)
		equal(t, "the notebook, opened again", student.book(), shared)
		student.enter("#title", "A second copy")
		student.saved()
		student.navigate(ownAddress)
		equal(t, "the reader's earlier work", student.book(), own)
	}
}

func TestLinkOfVersion1Opens(t *testing.T) {
	s := serve(t)
	link, err := os.ReadFile("../../../models/notebook/testdata/version1.link")
	check(t, err)
	packed := strings.TrimSpace(string(link))
	b := s.visit(s.root + "#notebook=" + packed[strings.LastIndex(packed, "=")+1:])
	b.see("#title|λ and é")
	equal(t, "figures", b.count("[data-figure=main]"), 3)
	equal(t, "maths errors", b.count(".tex-error"), 0)
}

func TestCutLinkSaysSo(t *testing.T) {
	s := serve(t)
	link := s.link(bookOf(lineCell))
	b := s.visit(link[:len(link)-30])
	b.tolerate("status of 400")
	b.see("#banners|link")
	b.see("[data-figure=main]")
}

func TestCopyingOverPlainHTTP(t *testing.T) {
	s := serve(t)
	s.root = strings.Replace(s.root, "127.0.0.1", classroomHost, 1)
	b := s.open(bookOf(lineCell))
	equal(t, "a secure context", eval[bool](b, "isSecureContext"), false)
	_, short := b.links()
	contains(t, "the short link", short, s.root+"s/")
	b.gone("#local-only")
	b.click("[data-from=short-link]")
	b.see("#toast|Copied")
	b.keys(kb.Escape)
	b.click("#title")
	b.command("a", "selectAll")
	b.command("v", "paste")
	equal(t, "the pasted text", b.book().Title, short)
	b.saved()

	b.click(cellMenu(line), line+action("copy-python"))
	b.see("#toast|Copied a scikit-learn script")
}

func TestEmbeddedCell(t *testing.T) {
	author := serve(t).open(bookOf(lineCell, marginCell))
	author.click(cellMenu(margin), margin+action("embed"))
	code := author.value("#embed-code")
	course := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!DOCTYPE html><title>Course</title>"+code) // the waits below fail if this does
	}))
	defer course.Close()

	// The course page cannot look into a frame from another origin, but the frame's requests show that it runs.
	arrived, release := author.holdNext("/ui/cell")
	release()
	reader := author.visit(course.URL)
	<-arrived

	reader.navigate(eval[string](reader, "shown('iframe').src"))
	equal(t, "cells", reader.count("[data-cell]"), 1)
	reader.gone(".bar")
	reader.clickAt(reader.figure(margin).pixel(3, 2))
	reader.settle()
	equal(t, "points", len(reader.points("margin")), 13)
	reader.matchesAPI("margin", "svm", models.Params{})
	reader.keys("z", chromedp.ModifierCtrl)
	equal(t, "points after undo", len(reader.points("margin")), 12)
	reader.drop(reader.file("other.json", asJSON(bookOf(lineCell))), margin+".plot")
	reader.see("#toast|Open in Marginalia")
	equal(t, "databases", eval[int](reader, "(await indexedDB.databases()).length"), 0)
}

func TestUnderASubPath(t *testing.T) {
	s := serveUnder(t, "/course/ml")
	b := s.visit(s.root)
	b.click("a|Lessons", ".lessons a")
	b.see("#lesson-note")
	b.enter("#title", "Mine")
	b.saved()
	contains(t, "the address", b.address(), s.root+"?n=")
	// Relative links must still hold now that the address has changed.
	equal(t, "the home link", eval[string](b, "shown('.brand').href"), s.root)
	long, short := b.links()
	for _, link := range []string{short, long} {
		contains(t, "a link", link, s.root)
		b.navigate(link)
		b.see("#title|Mine")
		b.see("[data-figure=main]")
	}
}
