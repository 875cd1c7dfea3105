package overlays

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

var alpha = &Overlay{
	Name: "alpha", Title: "α, as ring size",
	Help: "A ring grows with α, and is shaded where α has reached its bound C.",
	In:   notebook.SVM, Needs: []Need{oneF, margins},
	Draws: forEachPoint(func(p *Pane) {
		fit, text := p.Lead, "α = C"
		top := cmp.Or(chart.Largest(fit.Alpha), 1)
		for i, value := range fit.Alpha {
			p.Dots[i].Sized, p.Dots[i].Shaded, p.Dots[i].Share = true, fit.AtBound(i), value/top
		}
		if len(fit.Bounds()) > 1 {
			text = "α = its class’s C"
		}
		if !fit.Hard() {
			shaded := func(s canvas.Surface, at vg.Point) { s.Dot(at, 7, mark.RingTint) }
			p.Key = append(p.Key, mark.KeyEntry{Text: text, Draw: shaded})
		}
	}),
}

var forces = &Overlay{
	Name: "forces", Title: "α, as forces", Help: "Each support vector pushes on its margin, and the pushes cancel.",
	In: notebook.SVM, Needs: []Need{oneF, straight, margins, unsliced},
	Draws: forEachPoint(func(p *Pane) {
		if slab, ok := p.Lead.Slab(); ok && p.hasMargins() {
			p.Lines = append(p.Lines, func(f *chart.Frame) {
				mark.SlabIn(f, slab).Forces(p.Dots, p.Lead.Alpha, p.Lead.Sign, p.Decision.Inks())
			})
		}
	}),
}

var values = &Overlay{
	Name: "values", Title: "α and ξ, as numbers", Help: "Beside the support vectors, where there is room.",
	In: notebook.SVM, Needs: []Need{oneF, margins},
	Draws: forEachPoint(func(p *Pane) { p.Top = append(p.Top, func(f *chart.Frame) { writeValues(f, p) }) }),
}

// forEachPoint draws only while the points have marks of their own, and else says so.
func forEachPoint(draw func(*Pane)) func(*analysis.Evaluation, *Pane) {
	return func(_ *analysis.Evaluation, p *Pane) {
		if len(p.Dots) <= mark.MostSeparate {
			draw(p)
			return
		}
		p.Top = append(p.Top, func(f *chart.Frame) {
			f.Badge("α is drawn for up to " + notation.Thousands(mark.MostSeparate) + " points")
		})
	}
}

// mostValueLabels is how many points have their α and ξ offered as labels, before those hide the figure.
const mostValueLabels = 20

// writeValues writes α beside each support vector and ξ beside each slack, where there is room.
func writeValues(f *chart.Frame, p *Pane) {
	fit, dots := p.Lead, p.Dots
	vectors := slices.DeleteFunc(fit.Sample.Used(), func(i int) bool {
		return fit.Alpha[i] == 0 || !f.Holds(f.At(dots[i].X, dots[i].Y))
	})
	// An α at the bound says least, so the others come first.
	slices.SortStableFunc(vectors, func(a, b int) int { return cmp.Compare(fit.Alpha[a], fit.Alpha[b]) })
	slab, isStraight := fit.Slab()
	clearOfOthers := onlyBy(f, dots)
	for _, i := range vectors[:min(len(vectors), mostValueLabels)] {
		d := dots[i]
		at, reach := f.At(d.X, d.Y), d.RingRadius(mark.Radius(f, len(dots)))+1
		label := spareTag(f, "α = "+notation.Number(fit.Alpha[i], 2), canvas.Black)
		f.Inset(clearOfOthers(i, label.Beside(at, reach, vg.Point{Y: -1})))
		if fit.Slack[i] <= 0 || !fit.AtBound(i) {
			continue
		}
		slack := spareTag(f, "ξ = "+notation.Number(fit.Slack[i], 2), d.Ink)
		beside := clearOfOthers(i, slack.Beside(at, reach, vg.Point{Y: 1}))
		if isStraight && !p.OtherLines {
			// At the slack's far end, the label could be taken for that of a point on the margin.
			foot := f.At(slab.Foot(d.X, d.Y, fit.Sign(i)))
			byAnother := slices.ContainsFunc(dots, func(other mark.Dot) bool {
				return (other.X != d.X || other.Y != d.Y) &&
					chart.Length(f.At(other.X, other.Y).Sub(foot)) < slack.Size.X
			})
			if chart.Length(foot.Sub(at)) > reach && !byAnother {
				slack = slack.Beside(foot, 4, chart.Unit(foot.Sub(at)))
			}
		}
		slack.Centres = append(slack.Centres, beside.Centres...)
		f.Inset(slack)
	}
}

// onlyBy returns what keeps the places where a label is clear of every other point and ring, and so can only be that
// of its own point.
func onlyBy(f *chart.Frame, dots []mark.Dot) func(own int, label chart.Inset) chart.Inset {
	const air = 5
	radius := mark.Radius(f, len(dots))
	places := lists.Map(dots, func(d mark.Dot) vg.Point { return f.At(d.X, d.Y) })
	reaches := lists.Map(dots, func(d mark.Dot) vg.Length { return d.RingRadius(radius) + air })
	return func(own int, label chart.Inset) chart.Inset {
		label.Centres = slices.DeleteFunc(label.Centres, func(centre vg.Point) bool {
			for i, at := range places {
				across := vg.Length(math.Abs(float64(at.X-centre.X))) - label.Size.X/2
				up := vg.Length(math.Abs(float64(at.Y-centre.Y))) - label.Size.Y/2
				if across < reaches[i] && up < reaches[i] && i != own &&
					chart.Length(vg.Point{X: max(0, across), Y: max(0, up)}) < reaches[i] {
					return true
				}
			}
			return false
		})
		return label
	}
}
