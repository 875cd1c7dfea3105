package mark

import (
	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// KeyHeight is that of one strip of a key.
const KeyHeight = 20

const keyMarkRoom, keyGap = 18, 14

// KeyEntry explains one kind of mark.
type KeyEntry struct {
	// Sign follows the Text, and is never cut.
	Text, Sign string
	Draw       func(s canvas.Surface, at vg.Point)
}

// GlyphEntry explains a kind of point.
func GlyphEntry(text string, g Glyph) KeyEntry {
	return KeyEntry{Text: text, Draw: func(s canvas.Surface, at vg.Point) { g.Draw(s, at, 4.5) }}
}

// LeftOutGlyph is the look of an outlier that the fit leaves out.
func LeftOutGlyph(hollow bool) Glyph { return Glyph{diamond, canvas.Purple, hollow} }

// TestEntry explains the cross in a test point.
func TestEntry(ink *canvas.Ink) KeyEntry {
	return KeyEntry{Text: "test point", Draw: func(s canvas.Surface, at vg.Point) {
		Glyph{circle, ink, true}.Draw(s, at, 5)
		s.Shape(cross.outline(nil, at, 2.7), canvas.Stroke(ink, 1.2))
	}}
}

// DrawKey sets entries at the right of a strip across the top of an area, and returns the area below.
func DrawKey(s canvas.Surface, area vg.Rectangle, entries []KeyEntry) vg.Rectangle {
	// More entries than mostCutShort take a second strip, so that their names can still be read.
	const longest, mostCutShort = 150, 2
	style, room := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize}, area.Size().X-keyGap
	var names []string
	var signs vg.Length
	for _, entry := range entries {
		names, signs = append(names, entry.Text), max(signs, canvas.Width(entry.Sign, style))
	}
	// texts returns the entries from first to end, each cut to a width, and the room that they take.
	texts := func(first, end int, width vg.Length) (texts []string, total vg.Length) {
		for i, text := range canvas.FitApart(names, style, min(longest, width-signs))[first:end] {
			texts = append(texts, text+entries[first+i].Sign)
			total += keyMarkRoom + canvas.Width(texts[i], style) + keyGap
		}
		return texts, total
	}
	strips := [][2]int{{0, len(entries)}}
	if _, width := texts(0, len(entries), room+longest); width > room && len(entries) > mostCutShort {
		half := (len(entries) + 1) / 2
		strips = [][2]int{{0, half}, {half, len(entries)}}
	}
	for _, strip := range strips {
		first, end := strip[0], strip[1]
		row, width := texts(first, end, room+longest)
		if width > room {
			row, _ = texts(first, end, room/vg.Length(end-first)-keyMarkRoom-keyGap)
		}
		s.Group(func() {
			at := vg.Point{X: area.Min.X + keyGap + max(0, room-width), Y: area.Max.Y - KeyHeight/2 - 2}
			for i, text := range row {
				entries[first+i].Draw(s, at.Add(vg.Point{X: 6}))
				s.Text(text, at.Add(vg.Point{X: keyMarkRoom, Y: -4.5}), style)
				at.X += keyMarkRoom + canvas.Width(text, style) + keyGap
			}
		})
		area.Max.Y -= KeyHeight
	}
	return area
}
