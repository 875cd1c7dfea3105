package canvas

import (
	_ "embed"
	"encoding/binary"
	"sync"
	"unicode"

	"gonum.org/v1/plot/vg"
)

// widthsFile lets text be measured without its fonts, which would be 1.2 MB of a published site's engine. For each
// character it has the code in four bytes, then the regular and the bold advance in two each. widths_test.go writes it.
//
//go:embed widths.bin
var widthsFile []byte

// widths are in ems, regular and then bold.
type widths struct {
	// common covers Latin, Greek, Cyrillic and mathematical signs.
	common [0x2600][2]vg.Length
	all    map[rune][2]vg.Length
}

var textWidths = sync.OnceValue(func() *widths {
	w := &widths{all: map[rune][2]vg.Length{}}
	for row := widthsFile; len(row) > 0; row = row[8:] {
		ems := func(at int) vg.Length { return vg.Length(binary.BigEndian.Uint16(row[at:])) / unitsPerEm }
		w.all[rune(binary.BigEndian.Uint32(row))] = [2]vg.Length{ems(4), ems(6)}
	}
	for r := range w.common {
		w.common[r] = w.measure(rune(r))
	}
	return w
})

func (w *widths) measure(r rune) [2]vg.Length {
	if isInvisible(r) {
		return [2]vg.Length{}
	}
	if known, ok := w.all[r]; ok {
		return known
	}
	return [2]vg.Length{1, 1} // a browser will find a font, and the widest scripts are square
}

func (w *widths) advance(r rune, bold bool) vg.Length {
	if int(r) < len(w.common) {
		return w.common[r][weight(bold)]
	}
	return w.measure(r)[weight(bold)]
}

func weight(bold bool) int {
	if bold {
		return 1
	}
	return 0
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) && !unicode.IsSpace(r)
}
