package views

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The linters read styles and scripts. These attributes are the markup's share of what the oldest browsers lack.
func TestMarkupKeepsToTheOldestBrowsers(t *testing.T) {
	views, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	tooNew := regexp.MustCompile(`<\w[^<>]*\s(popover|popovertarget|commandfor|closedby)\b|plaintext-only|<details[^<>]* name=|<search\b`)
	for _, view := range views {
		if !strings.HasSuffix(view.Name(), ".templ") {
			continue
		}
		markup, err := os.ReadFile(view.Name())
		if err != nil {
			t.Fatal(err)
		}
		if found := tooNew.Find(markup); found != nil {
			t.Errorf("%s uses %s", view.Name(), found)
		}
	}
}
