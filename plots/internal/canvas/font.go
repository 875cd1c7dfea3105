package canvas

import (
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/bidi"
)

// face is Liberation Sans, which has the same widths as Arial and Helvetica, and DejaVu Sans for the signs it lacks.
type face [2]*sfnt.Font

// unitsPerEm is the grid on which both fonts are designed.
const unitsPerEm = 2048

// sync.OnceValue would link the fonts into a program that never paints.
var (
	faces      [2]face
	parseFaces sync.Once
)

func fontFiles(bold bool) [2][]byte {
	if bold {
		return [2][]byte{liberationsansbold.TTF, dejavusansbold.TTF}
	}
	return [2][]byte{liberationsansregular.TTF, dejavusans.TTF}
}

func typeface(bold bool) face {
	parseFaces.Do(func() {
		for _, bold := range []bool{false, true} {
			files := fontFiles(bold)
			faces[weight(bold)] = face{parseFont(files[0]), parseFont(files[1])}
		}
	})
	return faces[weight(bold)]
}

func parseFont(file []byte) *sfnt.Font {
	font, err := sfnt.Parse(file)
	if err != nil {
		panic(err) // it is embedded
	}
	return font
}

// glyph finds a character in the first font that has it, and otherwise returns a nil font.
func (f face) glyph(buffer *sfnt.Buffer, r rune) (*sfnt.Font, sfnt.GlyphIndex) {
	for _, source := range f {
		if index, _ := source.GlyphIndex(buffer, printed(r)); index != 0 {
			return source, index
		}
	}
	return nil, 0
}

// printed makes a space of a tab or a line break.
func printed(r rune) rune {
	if unicode.IsSpace(r) && unicode.IsControl(r) {
		return ' '
	}
	return r
}

func runsRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}
