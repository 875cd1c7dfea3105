package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// A patch number in go.mod makes every earlier release of the same Go refuse to build, or fetch another.
func TestAnyReleaseOfOneGoVersionServes(t *testing.T) {
	file, err := os.ReadFile("go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`(?m)^go 1\.\d+\.0\r?$`).Match(file) {
		t.Error("go.mod asks for a patch release")
	}
}

// The linters read styles and scripts. These attributes are the markup's share of what the oldest browsers lack.
func TestMarkupKeepsToTheOldestBrowsers(t *testing.T) {
	views, err := os.ReadDir("views")
	if err != nil {
		t.Fatal(err)
	}
	tooNew := regexp.MustCompile(`<\w[^<>]*\s(popover|popovertarget|commandfor|closedby)\b|plaintext-only|<details[^<>]* name=|<search\b`)
	for _, view := range views {
		if !strings.HasSuffix(view.Name(), ".templ") {
			continue
		}
		markup, err := os.ReadFile("views/" + view.Name())
		if err != nil {
			t.Fatal(err)
		}
		if found := tooNew.Find(markup); found != nil {
			t.Errorf("%s uses %s", view.Name(), found)
		}
	}
}
