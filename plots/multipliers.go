package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// mostValueLabels is how many points have their α and ξ offered as labels, before those hide the figure.
const mostValueLabels = 20

var boundTint = tint(canvas.Black, 0.16)

// pull is what a ring tells of its point's α.
type pull struct {
	sized, atBound bool
	// share is α over the largest α.
	share float64
}

// ringRadius returns the size of a dot's ring. With α on show, its area beyond the smallest ring's is as α.
func (d dot) ringRadius(mark vg.Length) vg.Length {
	const usual, least, most = 2.1, 1.5, 3.6
	if !d.sized {
		return usual * mark
	}
	return mark * vg.Length(math.Sqrt(least*least+(most*most-least*least)*d.share))
}

// weighedDots returns the scene's points, with α for their rings if that is on show.
func (s scene) weighedDots() []dot {
	dots := dotsOf(s.sample, s.lead)
	if !s.shows(analysis.ShowAlpha) {
		return dots
	}
	top := cmp.Or(largest(s.lead.Alpha), 1)
	for i, alpha := range s.lead.Alpha {
		dots[i].pull = pull{sized: true, atBound: s.lead.AtBound(i), share: alpha / top}
	}
	return dots
}

func (s scene) boundKey() []keyEntry {
	if !s.shows(analysis.ShowAlpha) || s.lead.Hard() || len(s.sample.Points) > mostSeparateMarks {
		return nil
	}
	text := "α = C"
	if len(s.lead.Bounds()) > 1 {
		text = "α = its class’s C"
	}
	return []keyEntry{{text: text, draw: func(surface canvas.Surface, at vg.Point) { surface.Dot(at, 7, boundTint) }}}
}

// values writes α beside each support vector and ξ beside each slack, where there is room.
func (s scene) values(f *chart.Frame) {
	if len(s.sample.Points) > mostSeparateMarks {
		if s.shows(analysis.ShowAlpha) || s.shows(analysis.ShowValues) || s.shows(analysis.ShowForces) {
			f.Badge("α is drawn for up to " + notation.Thousands(mostSeparateMarks) + " points")
		}
		return
	}
	if !s.shows(analysis.ShowValues) {
		return
	}
	fit, dots := s.lead, s.weighedDots()
	vectors := slices.DeleteFunc(fit.Sample.Used(), func(i int) bool {
		return fit.Alpha[i] == 0 || !f.Holds(f.At(dots[i].x, dots[i].y))
	})
	// An α at the bound says least, so the others come first.
	slices.SortStableFunc(vectors, func(a, b int) int { return cmp.Compare(fit.Alpha[a], fit.Alpha[b]) })
	straight, isStraight := fit.Slab()
	for _, i := range vectors[:min(len(vectors), mostValueLabels)] {
		d := dots[i]
		at, reach := f.At(d.x, d.y), d.ringRadius(markRadius(f, len(dots)))+1
		tag := func(text string, ink *canvas.Ink) chart.Inset {
			inset := f.Tag(text, canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize - 1, Halo: true})
			inset.Spare = true
			return inset
		}
		alpha := tag("α = "+notation.Number(fit.Alpha[i], 2), canvas.Black)
		f.Inset(onlyBy(f, dots, i, alpha.Beside(at, reach, vg.Point{Y: -1})))
		if fit.Slack[i] <= 0 || !fit.AtBound(i) {
			continue
		}
		slack := tag("ξ = "+notation.Number(fit.Slack[i], 2), d.ink)
		beside := onlyBy(f, dots, i, slack.Beside(at, reach, vg.Point{Y: 1}))
		if isStraight && !s.showsMyBoundary() {
			// At the slack's far end, the label could be taken for that of a point on the margin.
			foot := f.At(straight.Foot(d.x, d.y, fit.Sign(i)))
			byAnother := slices.ContainsFunc(dots, func(other dot) bool {
				return (other.x != d.x || other.y != d.y) && chart.Length(f.At(other.x, other.y).Sub(foot)) < slack.Size.X
			})
			if chart.Length(foot.Sub(at)) > reach && !byAnother {
				slack = slack.Beside(foot, 4, chart.Unit(foot.Sub(at)))
			}
		}
		slack.Centres = append(slack.Centres, beside.Centres...)
		f.Inset(slack)
	}
}

// onlyBy keeps the places where a label is clear of every other point and ring, and so can only be this point's.
func onlyBy(f *chart.Frame, dots []dot, own int, label chart.Inset) chart.Inset {
	const air = 5
	mark := markRadius(f, len(dots))
	label.Centres = slices.DeleteFunc(label.Centres, func(centre vg.Point) bool {
		for i, d := range dots {
			off := f.At(d.x, d.y).Sub(centre)
			gap := vg.Point{X: max(0, max(off.X, -off.X)-label.Size.X/2), Y: max(0, max(off.Y, -off.Y)-label.Size.Y/2)}
			if i != own && chart.Length(gap) < d.ringRadius(mark)+air {
				return true
			}
		}
		return false
	})
	return label
}

// forces draws each support vector's push on its margin, along w and as long as its α.
func (s slab) forces(fit *analysis.Fit) {
	f, top := s.frame, largest(fit.Alpha)
	if top == 0 || len(fit.Alpha) > mostSeparateMarks {
		return
	}
	longest, inks := min(f.Size().X, f.Size().Y)/7, signInks(fit)
	var pushes [2][]float64
	f.Group(func() {
		for i, p := range fit.Sample.Points {
			if fit.Alpha[i] == 0 {
				continue
			}
			side := int(fit.Sign(i)+1) / 2
			pushes[side] = append(pushes[side], fit.Alpha[i])
			tail := f.At(s.Foot(p.X, p.Y, fit.Sign(i)))
			tip := tail.Sub(chart.Unit(s.step).Scale(longest * vg.Length(fit.Sign(i)*fit.Alpha[i]/top)))
			f.Lines(f.Clip([]vg.Point{tail, tip}), stroke(inks[side], 2.6), "", "data-force", strconv.Itoa(i))
			if f.Holds(tip) {
				f.Shape(arrowHead(nil, tail, tip, 9), filled(inks[side]))
			}
		}
	}, "data-forces", fmt.Sprint(float64(longest)/top))
	f.Inset(balance(f, pushes, inks))
}

// balance lays each side's forces end to end against a post, to show that their sums are equal.
func balance(f *chart.Frame, pushes [2][]float64, inks [2]*canvas.Ink) chart.Inset {
	const height, padding, mostNotches = 38, 6, 12
	var sums [2]float64
	for side := range pushes {
		for _, alpha := range pushes[side] {
			sums[side] += alpha
		}
	}
	text := "Σα: " + notation.Brief(sums[0]) + " against " + notation.Brief(sums[1])
	style := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize - 1, Anchor: canvas.Middle}
	size := vg.Point{X: canvas.Width(text, style) + 2*padding, Y: height}
	low, high := f.Min.Add(size.Scale(0.5)).Add(vg.Point{X: 4, Y: 4}), f.Max.Sub(size.Scale(0.5)).Sub(vg.Point{X: 4, Y: 4})
	corners := []vg.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
	return chart.Inset{Size: size, Centres: corners, Draw: func(box vg.Rectangle) {
		f.Shape(box.Path(), canvas.Style{Fill: canvas.Paper, Stroke: canvas.Muted, Width: 1, Opacity: 0.9})
		post := box.Min.Add(vg.Point{X: size.X / 2, Y: height - 11})
		f.Text(text, box.Min.Add(vg.Point{X: size.X / 2, Y: padding}), style)
		for side, way := range []vg.Length{-1, 1} {
			perAlpha := way * (size.X/2 - padding) / vg.Length(max(sums[0], sums[1]))
			tip, heads := post, vg.Path(nil)
			for k, alpha := range pushes[side] {
				tail := tip.Add(vg.Point{X: perAlpha * vg.Length(alpha)})
				if len(pushes[side]) <= mostNotches {
					heads = arrowHead(heads, tail, tip, 8)
				} else if k == 0 {
					heads = arrowHead(heads, post.Add(vg.Point{X: way * size.X}), tip, 8)
				}
				tip = tail
			}
			f.Shape(chart.Segment(nil, tip, post), stroke(inks[side], 2.2), "data-force-sum", strconv.Itoa(int(way)))
			f.Shape(heads, filled(inks[side]))
		}
		f.Shape(chart.Segment(nil, post.Sub(vg.Point{Y: 7}), post.Add(vg.Point{Y: 7})), stroke(canvas.Black, 1.5))
	}}
}
