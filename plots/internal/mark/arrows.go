package mark

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// SymbolStyle is that of a symbol written on the figure.
func SymbolStyle(ink *canvas.Ink) canvas.TextStyle {
	return canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize, Bold: true, Halo: true}
}

// arrowHead appends the head of an arrow that ends at tip, no longer than half of it.
func arrowHead(path vg.Path, tail, tip vg.Point, size vg.Length) vg.Path {
	length := chart.Length(tip.Sub(tail))
	if length == 0 {
		return path
	}
	back := chart.Unit(tail.Sub(tip)).Scale(min(size, length/2))
	side := chart.LeftOf(back).Scale(0.4)
	path = canvas.Join(path, []vg.Point{tip, tip.Add(back).Add(side), tip.Add(back).Sub(side)})
	path.Close()
	return path
}

// RoundBelow returns the largest of 1, 2 and 5 times a power of ten that is at most v.
func RoundBelow(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, digit := range []float64{5, 2} {
		if digit*power <= v {
			return digit * power
		}
	}
	return power
}

// WeightArrow draws w from the boundary, at its true length in fitted units. Where that would be too short to
// see or too long to fit, it draws a round multiple, and says so.
func (s Slab) WeightArrow() {
	const shortest = 18
	f, factor := s.frame, 1.0
	w, longest := s.step.Scale(vg.Length(s.Norm()*s.Norm())), min(f.Size().X, f.Size().Y)/2.5
	if length := chart.Length(w); length < shortest || length > longest {
		factor = RoundBelow(float64(0.8 * longest / length))
	}
	w = w.Scale(vg.Length(factor))
	tail, fits := s.stand(0.25, w.Add(chart.Unit(w).Scale(shortest)))
	if !fits {
		return
	}
	tip, label := tail.Add(w), "w"
	if factor != 1 {
		label += " × " + notation.Brief(factor)
	}
	f.Lines([][]vg.Point{{tail, tip}}, canvas.Stroke(canvas.Black, 2), "", "data-w", fmt.Sprint(factor))
	f.Shape(arrowHead(nil, tail, tip, 10), canvas.Filled(canvas.Black))
	f.Inset(f.Tag(label, SymbolStyle(canvas.Black)).Beside(tip, 4, chart.Unit(w)))
}

// Bracket spans the margin along w. An end that is out of view has no head.
func (s Slab) Bracket() {
	f := s.frame
	middle, fits := s.stand(0.85, s.step, s.step.Scale(-1))
	if !fits {
		if middle, fits = s.stand(0.7); !fits {
			return
		}
	}
	ends := []vg.Point{middle.Sub(s.step), middle.Add(s.step)}
	span := f.Clip(ends)
	f.Lines(span, canvas.Stroke(canvas.Black, 1.3), "", "data-width", "")
	var heads vg.Path
	for _, end := range ends {
		if f.Holds(end) {
			heads = arrowHead(heads, middle, end, 8)
		}
	}
	f.Shape(heads, canvas.Filled(canvas.Black))
	onPaper := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Bold: true}
	tag := f.Tag("2/‖w‖ = "+notation.Brief(2/s.Norm()), onPaper)
	for _, share := range []vg.Length{0.5, -0.5, 1, -1} {
		tag = tag.Beside(f.Nearest(middle.Add(s.step.Scale(share))), 7, s.along)
	}
	f.Inset(tag)
}

// Forces draws each dot's push on its margin, along w and as long as its α. Its sign is that of its class.
func (s Slab) Forces(dots []Dot, alpha []float64, sign func(i int) float64, inks [2]*canvas.Ink) {
	f, top := s.frame, chart.Largest(alpha)
	if top == 0 || len(alpha) > MostSeparate {
		return
	}
	longest := min(f.Size().X, f.Size().Y) / 7
	var pushes [2][]float64
	f.Group(func() {
		for i, p := range dots {
			if alpha[i] == 0 {
				continue
			}
			side := int(sign(i)+1) / 2
			pushes[side] = append(pushes[side], alpha[i])
			tail := f.At(s.Foot(p.X, p.Y, sign(i)))
			tip := tail.Sub(chart.Unit(s.step).Scale(longest * vg.Length(sign(i)*alpha[i]/top)))
			f.Lines(f.Clip([]vg.Point{tail, tip}), canvas.Stroke(inks[side], 2.6), "", "data-force", strconv.Itoa(i))
			if f.Holds(tip) {
				f.Shape(arrowHead(nil, tail, tip, 9), canvas.Filled(inks[side]))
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
	low, high := f.Min.Add(size.Scale(0.5)).Add(vg.Point{X: 4, Y: 4}),
		f.Max.Sub(size.Scale(0.5)).Sub(vg.Point{X: 4, Y: 4})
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
			f.Shape(chart.Segment(nil, tip, post), canvas.Stroke(inks[side], 2.2), "data-force-sum",
				strconv.Itoa(int(way)))
			f.Shape(heads, canvas.Filled(inks[side]))
		}
		f.Shape(chart.Segment(nil, post.Sub(vg.Point{Y: 7}), post.Add(vg.Point{Y: 7})),
			canvas.Stroke(canvas.Black, 1.5))
	}}
}
