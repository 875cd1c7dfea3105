package reader

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func manual(t *testing.T, pattern string) [][]string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/data-files.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile(pattern).FindAllStringSubmatch(lineEnds.Replace(string(page)), -1)
	if len(examples) < 4 {
		t.Fatalf("found only %d examples", len(examples))
	}
	return examples
}

func TestTheManualsFiles(t *testing.T) {
	for _, example := range manual(t, "(?s)```text\n(.*?)```\n\n```result\n(.*?)\n```") {
		imp := read(t, example[1], Options{})
		var got strings.Builder
		fmt.Fprintf(&got, "%s, %s:", imp.XLabel, imp.YLabel)
		for _, p := range imp.Points {
			fmt.Fprintf(&got, " (%.9g, %.9g", p.X, p.Y)
			if p.Class != "" {
				got.WriteString(", " + p.Class)
			}
			if p.Outlier {
				got.WriteString(", outlier")
			}
			got.WriteString(")")
		}
		for _, s := range imp.Skipped {
			fmt.Fprintf(&got, "\nline %d: %s", s.Line, s.Reason)
		}
		for _, w := range imp.Warnings {
			got.WriteString("\nwarning: " + w.Message)
		}
		if got.String() != example[2] {
			t.Errorf("got\n%s\nwant\n%s", got.String(), example[2])
		}
	}
}

func TestTheManualsValues(t *testing.T) {
	for _, example := range manual(t, "(?m)^\\| `(.*)` \\| ([-.\\d]+) \\|$") {
		for cell := range strings.SplitSeq(example[1], "` `") {
			if got, _ := firstOf(t, ",", Options{}, cell); fmt.Sprintf("%.9g", got) != example[2] {
				t.Errorf("%s is %v, want %s", cell, got, example[2])
			}
		}
	}
}
