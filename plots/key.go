package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

const keyHeight, keyMarkRoom, keyGap = 20, 18, 14

type keyEntry struct {
	text string
	draw func(s canvas.Surface, at vg.Point)
}

func glyphEntry(text string, g glyph) keyEntry {
	return keyEntry{text, func(s canvas.Surface, at vg.Point) { g.draw(s, at, 4.5) }}
}

// markKey explains the marks of a sample. With a fit of two classes, it says which is +1.
func markKey(sample *analysis.Sample, fit *analysis.Fit) (entries []keyEntry) {
	data := sample.Data
	for class, name := range data.Classes {
		text := shortened(name, 150)
		if fit.OK() && len(fit.Classes) == 2 {
			switch minus := fit.ClassIndex(0); {
			case class == fit.ClassIndex(1):
				text += " (+1)"
			case class == minus:
				text += " (−1)"
			}
		}
		if sample.Classified {
			entries = append(entries, glyphEntry(text, classGlyph(class)))
		}
	}
	if data.Outliers() > 0 && sample.Excluding {
		entries = append(entries, glyphEntry("outlier, left out", glyph{diamond, canvas.Purple, !sample.Classified}))
	} else if data.Outliers() > 0 {
		entries = append(entries, glyphEntry("outlier", outlierGlyph))
	}
	if data.HeldOut() > 0 {
		entries = append(entries, keyEntry{"test point", func(s canvas.Surface, at vg.Point) {
			g := glyph{circle, canvas.Green, true}
			if sample.Classified {
				g.ink = canvas.Muted
			}
			g.draw(s, at, 5)
			s.Shape(cross.outline(nil, at, 2.7), stroke(g.ink, 1.2))
		}})
	}
	return entries
}

// key adds what only the cell's own figure draws: enlarged stacks, and rings, which the page explains itself.
func (s scene) key() []keyEntry {
	entries := markKey(s.sample, s.lead)
	entries = append(entries, s.ownFitsKey()...)
	entries = append(entries, s.boundKey()...)
	if !s.InThreeD() && len(s.sample.Points) <= mostSeparateMarks && len(stackSizes(dotsOf(s.sample, nil))) > mostCountedStacks {
		entries = append(entries, keyEntry{"larger: stacked", func(s canvas.Surface, at vg.Point) {
			glyph{ink: canvas.Muted}.draw(s, at, 6)
		}})
	}
	if s.alone && s.lead != nil {
		for _, ring := range s.lead.Rings() {
			entries = append(entries, keyEntry{ring.Title, func(s canvas.Surface, at vg.Point) { s.Dot(at, 6.5, ringStyles[ring.Role]) }})
		}
	}
	return entries
}

// drawKey sets entries at the right of a strip across the top of an area, and returns the area below.
func drawKey(s canvas.Surface, area vg.Rectangle, entries []keyEntry) vg.Rectangle {
	const mostCutShort = 2 // more entries than these take a second strip, so that their names can still be read
	if len(entries) > mostCutShort && keyWidth(entries) > area.Size().X-keyGap {
		half := (len(entries) + 1) / 2
		area, entries = drawKeyStrip(s, area, entries[:half]), entries[half:]
	}
	return drawKeyStrip(s, area, entries)
}

func keyWidth(entries []keyEntry) (width vg.Length) {
	for _, entry := range entries {
		width += keyMarkRoom + canvas.Width(entry.text, canvas.TextStyle{Size: chart.TextSize}) + keyGap
	}
	return width
}

func drawKeyStrip(s canvas.Surface, area vg.Rectangle, entries []keyEntry) vg.Rectangle {
	const markRoom, gap = keyMarkRoom, keyGap
	style := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize}
	room, width := area.Size().X-gap, keyWidth(entries)
	s.Group(func() {
		at := vg.Point{X: area.Min.X + gap + max(0, room-width), Y: area.Max.Y - keyHeight/2 - 2}
		for _, entry := range entries {
			text := entry.text
			if width > room {
				text = canvas.Fit(text, style, room/vg.Length(len(entries))-markRoom-gap)
			}
			entry.draw(s, at.Add(vg.Point{X: 6}))
			s.Text(text, at.Add(vg.Point{X: markRoom, Y: -4.5}), style)
			at.X += markRoom + canvas.Width(text, style) + gap
		}
	})
	area.Max.Y -= keyHeight
	return area
}
