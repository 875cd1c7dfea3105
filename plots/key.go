package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

const keyHeight = 20

type keyEntry struct {
	text string
	draw func(s canvas.Surface, at vg.Point)
}

func glyphEntry(text string, g glyph) keyEntry {
	return keyEntry{text, func(s canvas.Surface, at vg.Point) { g.draw(s, at, 4.5) }}
}

// markKey explains the marks that are in a cell's figure.
func markKey(e *notebook.Evaluation) (entries []keyEntry) {
	if e.Cell.Type == notebook.SVM {
		for class, name := range e.Data.Classes {
			name = canvas.Fit(name, canvas.TextStyle{Size: chart.TextSize}, 150)
			if e.Lead != nil {
				name += map[bool]string{true: " (+1)", false: " (−1)"}[class == positiveClass(e, e.Lead)]
			}
			entries = append(entries, glyphEntry(name, classGlyph(class)))
		}
	}
	if e.Data.Outliers() > 0 {
		entry := glyphEntry("outlier", outlierGlyph)
		if e.Cell.ExcludeOutliers {
			entry = glyphEntry("outlier, left out", glyph{diamond, canvas.Purple, e.Cell.Type != notebook.SVM})
		}
		entries = append(entries, entry)
	}
	if e.Data.HeldOut() > 0 {
		entries = append(entries, keyEntry{"test point", func(s canvas.Surface, at vg.Point) {
			g := glyph{circle, canvas.Green, true}
			if e.Cell.Type == notebook.SVM {
				g.ink = canvas.Muted
			}
			g.draw(s, at, 5)
			s.Shape(cross.outline(nil, at, 2.7), stroke(g.ink, 1.2))
		}})
	}
	return entries
}

// mainKey adds what only the cell's own figure draws: enlarged stacks, and rings.
func mainKey(e *notebook.Evaluation, withRings bool) []keyEntry {
	entries := markKey(e)
	if len(e.Data.Points) <= mostSeparateMarks && len(stackSizes(e)) > mostCountedStacks {
		entries = append(entries, keyEntry{"larger: stacked", func(s canvas.Surface, at vg.Point) { glyph{ink: canvas.Muted}.draw(s, at, 6) }})
	}
	if withRings && e.Cell.Type == notebook.SVM {
		for _, ring := range []struct {
			role models.Role
			text string
		}{{models.RoleMargin, "on the margin"}, {models.RoleInside, "inside it"}, {models.RoleMisclassified, "misclassified"}} {
			entries = append(entries, keyEntry{ring.text, func(s canvas.Surface, at vg.Point) { s.Dot(at, 6.5, ringStyles[ring.role]) }})
		}
	}
	return entries
}

// drawKey sets entries at the right of a strip across the top of an area, and returns the area below.
func drawKey(s canvas.Surface, area vg.Rectangle, entries []keyEntry) vg.Rectangle {
	const markRoom, gap = 18, 14
	style := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize}
	room, width := area.Size().X-gap, vg.Length(0)
	for _, entry := range entries {
		width += markRoom + canvas.Width(entry.text, style) + gap
	}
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
