package canvas

import (
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"gonum.org/v1/plot/vg"
)

// face is Liberation Sans, which has the same widths as Arial and Helvetica, and DejaVu Sans for the signs it lacks.
type face struct {
	fonts [2]*sfnt.Font
	// advances covers Latin, Greek, Cyrillic and mathematical signs, in ems.
	advances [0x2600]vg.Length
}

// unitsPerEm is the grid on which both fonts are designed.
const unitsPerEm = 2048

var (
	regular = loadFace(liberationsansregular.TTF, dejavusans.TTF)
	bold    = loadFace(liberationsansbold.TTF, dejavusansbold.TTF)
)

func typeface(isBold bool) *face {
	if isBold {
		return bold()
	}
	return regular()
}

func loadFace(files ...[]byte) func() *face {
	return sync.OnceValue(func() *face {
		f := &face{}
		for i, file := range files {
			var err error
			if f.fonts[i], err = sfnt.Parse(file); err != nil {
				panic(err) // it is embedded
			}
		}
		var buffer sfnt.Buffer
		for r := range f.advances {
			f.advances[r] = f.measure(&buffer, rune(r))
		}
		return f
	})
}

// glyph finds a character in the first font that has it, and otherwise returns a nil font.
func (f *face) glyph(buffer *sfnt.Buffer, r rune) (*sfnt.Font, sfnt.GlyphIndex) {
	if unicode.IsSpace(r) && unicode.IsControl(r) {
		r = ' '
	}
	for _, source := range f.fonts {
		if index, _ := source.GlyphIndex(buffer, r); index != 0 {
			return source, index
		}
	}
	return nil, 0
}

func (f *face) measure(buffer *sfnt.Buffer, r rune) vg.Length {
	if isInvisible(r) {
		return 0
	}
	source, index := f.glyph(buffer, r)
	if source == nil {
		return 1 // a browser will find a font, and the widest scripts are square
	}
	advance, _ := source.GlyphAdvance(buffer, index, fixed.Int26_6(unitsPerEm), xfont.HintingNone)
	return vg.Length(advance) / unitsPerEm
}

func (f *face) advance(r rune) vg.Length {
	if int(r) < len(f.advances) {
		return f.advances[r]
	}
	return f.measure(nil, r)
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) && !unicode.IsSpace(r)
}

func runsRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}
