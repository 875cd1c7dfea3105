package cellview

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

func TestTheTabKeyReachesExactlyOneTab(t *testing.T) {
	for open, want := range map[string]string{"": "points", "points": "points", "sweep": "sweep"} {
		e, err := analysis.Evaluate(t.Context(), notebook.Cell{ID: "c", Type: notebook.SVM, Tab: open}, notebook.Sets{"": {}})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := Cell(e, ui.Screen{}).Render(t.Context(), &out); err != nil {
			t.Fatal(err)
		}
		page, err := html.Parse(strings.NewReader(out.String()))
		if err != nil {
			t.Fatal(err)
		}
		reached := ""
		for node := range page.Descendants() {
			attributes := map[string]string{}
			for _, attribute := range node.Attr {
				attributes[attribute.Key] = attribute.Val
			}
			if attributes["role"] == "tab" && attributes["tabindex"] != "-1" {
				reached += attributes["data-tab"]
			}
		}
		if reached != want {
			t.Errorf("with %q open, Tab reaches %q, want %q", open, reached, want)
		}
	}
}
