package views

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// The linters read styles and scripts. These attributes are the markup's share of what the oldest browsers lack.
func TestMarkupKeepsToTheOldestBrowsers(t *testing.T) {
	pages, _ := filepath.Glob("*.templ")
	parts, _ := filepath.Glob("*/*.templ")
	tooNew := regexp.MustCompile(`<\w[^<>]*\s(popover|popovertarget|commandfor|closedby)\b|plaintext-only|<details[^<>]* name=|<search\b`)
	for _, view := range append(pages, parts...) {
		markup, err := os.ReadFile(view)
		if err != nil {
			t.Fatal(err)
		}
		if found := tooNew.Find(markup); found != nil {
			t.Errorf("%s uses %s", view, found)
		}
	}
}
