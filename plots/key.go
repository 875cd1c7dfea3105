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
	// sign follows the text, and is never cut.
	sign string
	draw func(s canvas.Surface, at vg.Point)
}

func glyphEntry(text string, g glyph) keyEntry {
	return keyEntry{text: text, draw: func(s canvas.Surface, at vg.Point) { g.draw(s, at, 4.5) }}
}

// markKey explains the marks of a sample. With a fit of two classes, it says which is +1.
func markKey(sample *analysis.Sample, fit *analysis.Fit) (entries []keyEntry) {
	data := sample.Data
	for class, name := range data.Classes {
		entry := glyphEntry(name, classGlyph(class))
		if fit.OK() && len(fit.Classes) == 2 {
			switch minus := fit.ClassIndex(0); {
			case class == fit.ClassIndex(1):
				entry.sign = " (+1)"
			case class == minus:
				entry.sign = " (−1)"
			}
		}
		if sample.Classified {
			entries = append(entries, entry)
		}
	}
	if data.Outliers() > 0 && sample.Excluding {
		entries = append(entries, glyphEntry("outlier, left out", glyph{diamond, canvas.Purple, !sample.Classified}))
	} else if data.Outliers() > 0 {
		entries = append(entries, glyphEntry("outlier", outlierGlyph))
	}
	if data.HeldOut() > 0 {
		entries = append(entries, keyEntry{text: "test point", draw: func(s canvas.Surface, at vg.Point) {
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
		entries = append(entries, keyEntry{text: "larger: stacked", draw: func(s canvas.Surface, at vg.Point) {
			glyph{ink: canvas.Muted}.draw(s, at, 6)
		}})
	}
	if s.alone && s.lead != nil {
		for _, ring := range s.lead.Rings() {
			entries = append(entries, keyEntry{text: ring.Title, draw: func(s canvas.Surface, at vg.Point) { s.Dot(at, 6.5, ringStyles[ring.Role]) }})
		}
	}
	return entries
}

// drawKey sets entries at the right of a strip across the top of an area, and returns the area below.
func drawKey(s canvas.Surface, area vg.Rectangle, entries []keyEntry) vg.Rectangle {
	// More entries than mostCutShort take a second strip, so that their names can still be read.
	const longest, mostCutShort = 150, 2
	style, room := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize}, area.Size().X-keyGap
	var names []string
	var signs vg.Length
	for _, entry := range entries {
		names, signs = append(names, entry.text), max(signs, canvas.Width(entry.sign, style))
	}
	// texts returns the entries from first to end, each cut to a width, and the room that they take.
	texts := func(first, end int, width vg.Length) (texts []string, total vg.Length) {
		for i, text := range canvas.FitApart(names, style, min(longest, width-signs))[first:end] {
			texts = append(texts, text+entries[first+i].sign)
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
			at := vg.Point{X: area.Min.X + keyGap + max(0, room-width), Y: area.Max.Y - keyHeight/2 - 2}
			for i, text := range row {
				entries[first+i].draw(s, at.Add(vg.Point{X: 6}))
				s.Text(text, at.Add(vg.Point{X: keyMarkRoom, Y: -4.5}), style)
				at.X += keyMarkRoom + canvas.Width(text, style) + keyGap
			}
		})
		area.Max.Y -= keyHeight
	}
	return area
}
