package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// badgeGap parts a badge from the frame's edge, and from the next badge.
const badgeGap = 4

type badge struct {
	text  string
	attrs []string
}

// Badge says something about the whole frame, in its top left corner and below any other. It says nothing twice.
func (f *Frame) Badge(text string, attrs ...string) {
	if !slices.ContainsFunc(f.badges, func(b badge) bool { return b.text == text }) {
		f.badges = append(f.badges, badge{text, attrs})
	}
}

// LooseBadge is a badge that stands where it covers least, along the frame's top or its foot.
func (f *Frame) LooseBadge(text string) {
	inset := f.badgeInset(badge{text: text})
	margin := inset.Size.Scale(0.5).Add(vg.Point{X: badgeGap, Y: badgeGap})
	low, high := f.Min.Add(margin), f.Max.Sub(margin)
	for _, y := range []vg.Length{high.Y, low.Y} {
		for _, share := range []vg.Length{0, 1, 0.25, 0.75, 0.5} {
			inset.Centres = append(inset.Centres, vg.Point{X: low.X + share*(high.X-low.X), Y: y})
		}
	}
	f.Inset(inset)
}

func (f *Frame) badgeInset(b badge) Inset {
	const padding, height = 6, 22
	style := canvas.TextStyle{Ink: canvas.Black, Size: TextSize - 1}
	text := canvas.Fit(b.text, style, f.Size().X-2*(badgeGap+padding))
	return Inset{Size: vg.Point{X: canvas.Width(text, style) + 2*padding, Y: height}, Draw: func(box vg.Rectangle) {
		f.Group(func() {
			f.Shape(box.Path(), canvas.Style{Fill: canvas.Paper, Stroke: canvas.Muted, Width: 1, Opacity: 0.9})
			f.Text(text, box.Min.Add(vg.Point{X: padding, Y: 7}), style)
		}, b.attrs...)
	}}
}

// placeBadges draws the badges over all marks, and returns where they stand.
func (f *Frame) placeBadges() (boxes []vg.Rectangle) {
	for i, b := range f.badges {
		inset := f.badgeInset(b)
		corner := vg.Point{X: f.Min.X + badgeGap, Y: f.Max.Y - vg.Length(i+1)*(badgeGap+inset.Size.Y)}
		boxes = append(boxes, vg.Rectangle{Min: corner, Max: corner.Add(inset.Size)})
		inset.Draw(boxes[i])
	}
	return boxes
}
