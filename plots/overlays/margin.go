package overlays

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// W is the arrow of a linear classifier's weights.
var W = &Overlay{
	Name: "w", Title: "w, as an arrow", Help: "It points across the boundary, to the +1 class.",
	In: notebook.SVM, Needs: []Need{oneF, straight, unsliced},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		if slab, ok := p.Lead.Slab(); ok {
			p.Lines = append(p.Lines, func(f *chart.Frame) { mark.SlabIn(f, slab).WeightArrow() })
		}
	},
}

var width = &Overlay{
	Name: "width", Title: "The margin’s width", Help: "A bracket from one margin to the other: 2/‖w‖.",
	In: notebook.SVM, Needs: []Need{oneF, straight, margins, unsliced},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		// Its label is long, so it chooses a place before the others.
		if slab, ok := p.Lead.Slab(); ok && p.hasMargins() {
			p.Lines = slices.Insert(p.Lines, 0, func(f *chart.Frame) { mark.SlabIn(f, slab).Bracket() })
		}
	},
}

// hasMargins reports whether the margins are drawn. A moved threshold takes them away.
func (p *Pane) hasMargins() bool { return !p.Lead.Boundless() && p.Decision.Threshold == 0 }

var levels = &Overlay{
	Name: "levels", Title: "f = −1, 0 and +1", Help: "Names the margins and the boundary on their lines.",
	In: notebook.SVM, Needs: []Need{oneF, margins},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		if !p.hasMargins() {
			return
		}
		p.Under = append(p.Under, func(f *chart.Frame) {
			sampled, inks := p.Decision.Sampled(f)[0], p.Decision.Inks()
			name := func(text string, ink *canvas.Ink, lines [][]vg.Point) {
				f.Inset(f.Tag(text, canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize, Bold: true}).On(lines))
			}
			name("f = 0", p.Boundary.Stroke, sampled.Beyond(1, 0).Lines)
			name("f = −1", inks[0], sampled.Beyond(-1, 1).Lines)
			name("f = +1", inks[1], sampled.Beyond(1, 1).Lines)
		})
	},
}

var field = &Overlay{
	Name: "field", Title: "Contours of f", Help: "Shades the plane by the decision value.",
	In: notebook.SVM, Needs: []Need{oneF, margins},
	Draws: func(e *analysis.Evaluation, p *Pane) {
		if !p.Lead.Boundless() {
			p.Under = append(p.Under, func(f *chart.Frame) { contours(f, p, levels.On(e)) })
		}
	},
}

// contours draws no line at f = ±1 where the margins are drawn there, and no label either where those are named.
func contours(f *chart.Frame, p *Pane, marginsNamed bool) {
	const count, stepOpacity = 3, 0.045
	sampled, inks := p.Decision.Sampled(f)[0], p.Decision.Inks()
	top := chart.Largest(sampled.Values)
	if top == 0 {
		return
	}
	step := mark.RoundBelow(top / count)
	for k := 1.0; k*step < top; k++ {
		for side, sign := range []float64{-1, 1} {
			region := sampled.Beyond(sign, k*step)
			f.Polylines(region.Rings, canvas.Tint(inks[side], stepOpacity))
			if k*step != 1 || !p.hasMargins() {
				level := strconv.FormatFloat(sign*k*step, 'g', 6, 64)
				f.Lines(region.Lines, canvas.Faded(canvas.Stroke(inks[side], 0.8), 0.7), "", "data-contour", level)
			} else if marginsNamed {
				continue
			}
			f.Inset(spareTag(f, []string{"−", "+"}[side]+notation.Brief(k*step), inks[side]).On(region.Lines))
		}
	}
}

// spareTag is a small label, which is left out where it would cover a point.
func spareTag(f *chart.Frame, text string, ink *canvas.Ink) chart.Inset {
	tag := f.Tag(text, canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize - 1, Halo: true})
	tag.Spare = true
	return tag
}
