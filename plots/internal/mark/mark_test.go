package mark

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"marginalia/plots/internal/canvas"
)

func TestEachBoundaryHasAnInkAndADashOfItsOwn(t *testing.T) {
	css, err := os.ReadFile("../../../static/css/1-base.css")
	if err != nil {
		t.Fatal(err)
	}
	taken := append(slices.Clone(ClassInks[:]), canvas.Purple, BoundaryStyle.Stroke)
	dashes := []string{fmt.Sprint(BoundaryStyle.Dashes)}
	for _, style := range BoundaryStyles[1:] {
		ink, dash := style.Stroke, fmt.Sprint(style.Dashes)
		if slices.Contains(taken, ink) || slices.Contains(dashes, dash) {
			t.Errorf("%s, dashed %s, repeats another mark", ink.Name, dash)
		}
		if !bytes.Contains(css, fmt.Appendf(nil, "--%s: var(--light, #%02x%02x%02x)", ink.Name, ink.R, ink.G, ink.B)) {
			t.Errorf("the page does not have the files' %s", ink.Name)
		}
		taken, dashes = append(taken, ink), append(dashes, dash)
	}
}
