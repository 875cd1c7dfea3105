package canvas

import (
	"bytes"
	"encoding/binary"
	"flag"
	"os"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
)

var update = flag.Bool("update", false, "write widths.bin from the fonts")

func TestTheWidthsAreThoseOfTheFonts(t *testing.T) {
	var want []byte
	var buffer sfnt.Buffer
	for r := range rune(0x20000) {
		row, found := binary.BigEndian.AppendUint32(nil, uint32(r)), false
		for _, bold := range []bool{false, true} {
			advance := uint16(unitsPerEm)
			if source, index := typeface(bold).glyph(&buffer, r); source != nil {
				measured, err := source.GlyphAdvance(&buffer, index, unitsPerEm, font.HintingNone)
				if err != nil {
					t.Fatal(err)
				}
				advance, found = uint16(measured), true
			}
			row = binary.BigEndian.AppendUint16(row, advance)
		}
		if found {
			want = append(want, row...)
		}
	}
	if *update {
		if err := os.WriteFile("widths.bin", want, 0o600); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(widthsFile, want) {
		t.Error("the fonts have changed: run this test with -update")
	}
}
