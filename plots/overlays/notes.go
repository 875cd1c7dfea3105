package overlays

import (
	"strconv"

	"marginalia/models/analysis"
	"marginalia/plots/internal/mark"
)

// notes are the author's labels. Side by side, each is in the pane of its own fit.
var notes = &Overlay{
	Name: "notes", WithoutFit: true,
	Unasked: func(e *analysis.Evaluation) bool { return len(e.Cell.Notes) > 0 },
	Draws: func(e *analysis.Evaluation, p *Pane) {
		const clearOfRing = 12
		for i, note := range e.Cell.Notes {
			style, key, belongs := e.Cell.HomeOf(note)
			if !belongs || e.SideBySide() && p.Fit.Stored.Style != style {
				continue
			}
			remark := mark.Remark{
				X: note.X, Y: note.Y, Text: e.WithReadings(note.Text), Arrow: note.Arrow,
				Attrs: []string{"data-note", strconv.Itoa(i)},
			}
			if note.Point > 0 {
				if key != p.Sample.Key || note.Point > len(p.Dots) {
					continue
				}
				remark.X, remark.Y, remark.Reach = p.Dots[note.Point-1].X, p.Dots[note.Point-1].Y, clearOfRing
			}
			p.Top = append(p.Top, remark.Draw)
		}
	},
}
