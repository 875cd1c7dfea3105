package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAScriptThatPNGCannotDrawLeavesNoFileAndOffersSVG(t *testing.T) {
	const table = "温度,mass\n1,2\n2,3\n3,5\n"
	name := filepath.Join(t.TempDir(), "fit")
	refused := run(t, table, "fit - --model ols -o "+name+".png")
	if _, err := os.Stat(name + ".png"); refused.status == 0 || err == nil {
		t.Errorf("a PNG was written: %+v", refused)
	}
	mustHold(t, refused.stderr, "温度", "SVG")
	run(t, table, "fit - --model ols -o "+name+".svg")
	mustHold(t, readFile(t, name+".svg"), ">温度<")
}
