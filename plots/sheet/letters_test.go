package sheet

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
)

func lettered(text string, bold bool) plots.Figure {
	size := plots.Size{Width: 90, Height: 30}
	return plots.Figure{Size: size, Draw: func(s canvas.Surface, _ vg.Rectangle, _ bool) {
		s.Text(text, vg.Point{X: 5, Y: 8}, canvas.TextStyle{Ink: canvas.Black, Size: 16, Bold: bold})
	}}
}

func paintedText(t *testing.T, text string, bold bool) string {
	t.Helper()
	file, err := Encode(lettered(text, bold), "png")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

// A box, or a gap, would look the same for each of them.
func TestEachSignHasAShapeOfItsOwn(t *testing.T) {
	for _, bold := range []bool{false, true} {
		seen := map[string]rune{paintedText(t, " ", bold): ' '}
		for _, sign := range "⁻℃₹₁₂‖ᵢⱼ⁺ᵀ℉₽∇∈⟨⟩✓ŷ" {
			picture := paintedText(t, string(sign), bold)
			if other, same := seen[picture]; same {
				t.Errorf("%c is drawn as %c is (bold: %t)", sign, other, bold)
			}
			seen[picture] = sign
		}
	}
}

func TestSpellingsOfOneTextLookAlike(t *testing.T) {
	for text, plain := range map[string]string{"e\u0301": "é", "a\tb": "a b", "\ufeffa\u200b\x01b\ufe0f": "ab"} {
		if paintedText(t, text, false) != paintedText(t, plain, false) {
			t.Errorf("%+q is not drawn as %q is", text, plain)
		}
	}
}

func TestAScriptThatCannotBePaintedIsRefusedWithAnOfferOfSVG(t *testing.T) {
	for _, text := range []string{"温度", "तापमान", "온도", "גובה", "الطول"} {
		figure := lettered("x "+text, false)
		for _, format := range []string{"png", "pdf"} {
			file, err := Encode(figure, format)
			refusal, _ := errors.AsType[*models.Error](err)
			if file != nil || refusal == nil || refusal.Code != CodeNeedsSVG ||
				!strings.Contains(refusal.Message, text) || !strings.Contains(refusal.Message, "SVG") {
				t.Errorf("%s as %s gives %d bytes and %v", text, format, len(file), err)
			}
		}
		if file, err := Encode(figure, "svg"); err != nil || !bytes.Contains(file, []byte(text)) {
			t.Errorf("the SVG lacks %s: %v", text, err)
		}
	}
}
