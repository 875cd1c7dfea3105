package plots

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// shows reports whether an overlay is switched on, and the leading fit has what it draws.
func (s scene) shows(overlay string) bool {
	return s.Cell.Draws(overlay) && s.lead.OK() && s.lead.Offers(overlay)
}

// showsOnMargins is shows for what stands on the margins, which a moved threshold takes away.
func (s scene) showsOnMargins(overlay string) bool {
	return s.shows(overlay) && !s.lead.Boundless() && s.Threshold(s.lead) == 0
}

// symbols draws the lecture's symbols for a linear fit.
func (s scene) symbols(f *chart.Frame) {
	straight, ok := s.lead.Slab()
	if !ok {
		return
	}
	on := slabIn(f, straight)
	if s.showsOnMargins(analysis.ShowWidth) {
		on.bracket()
	}
	if s.shows(analysis.ShowW) {
		on.weightArrow()
	}
	if s.showsOnMargins(analysis.ShowForces) {
		on.forces(s.lead)
	}
}

func symbolStyle(ink *canvas.Ink) canvas.TextStyle {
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

func filled(ink *canvas.Ink) canvas.Style { return canvas.Style{Fill: ink, Stroke: ink, Width: 1} }

// roundBelow returns the largest of 1, 2 and 5 times a power of ten that is at most v.
func roundBelow(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, digit := range []float64{5, 2} {
		if digit*power <= v {
			return digit * power
		}
	}
	return power
}

// weightArrow draws w from the boundary, at its true length in fitted units. Where that would be too short to
// see or too long to fit, it draws a round multiple, and says so.
func (s slab) weightArrow() {
	const shortest = 18
	f, factor := s.frame, 1.0
	w, longest := s.step.Scale(vg.Length(s.Norm()*s.Norm())), min(f.Size().X, f.Size().Y)/2.5
	if length := chart.Length(w); length < shortest || length > longest {
		factor = roundBelow(float64(0.8 * longest / length))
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
	f.Lines([][]vg.Point{{tail, tip}}, stroke(canvas.Black, 2), "", "data-w", fmt.Sprint(factor))
	f.Shape(arrowHead(nil, tail, tip, 10), filled(canvas.Black))
	f.Inset(f.Tag(label, symbolStyle(canvas.Black)).Beside(tip, 4, chart.Unit(w)))
}

// bracket spans the margin along w. An end that is out of view has no head.
func (s slab) bracket() {
	f := s.frame
	middle, fits := s.stand(0.85, s.step, s.step.Scale(-1))
	if !fits {
		if middle, fits = s.stand(0.7); !fits {
			return
		}
	}
	ends := []vg.Point{middle.Sub(s.step), middle.Add(s.step)}
	span := f.Clip(ends)
	f.Lines(span, stroke(canvas.Black, 1.3), "", "data-width", "")
	var heads vg.Path
	for _, end := range ends {
		if f.Holds(end) {
			heads = arrowHead(heads, middle, end, 8)
		}
	}
	f.Shape(heads, filled(canvas.Black))
	onPaper := canvas.TextStyle{Ink: canvas.Black, Size: chart.TextSize, Bold: true}
	tag := f.Tag("2/‖w‖ = "+notation.Brief(2/s.Norm()), onPaper)
	for _, share := range []vg.Length{0.5, -0.5, 1, -1} {
		tag = tag.Beside(f.Nearest(middle.Add(s.step.Scale(share))), 7, s.along)
	}
	f.Inset(tag)
}

// field shades f and names its levels, from one sample of it.
func (s scene) field(f *chart.Frame) {
	levels, shaded := s.showsOnMargins(analysis.ShowLevels), s.shows(analysis.ShowField) && !s.lead.Boundless()
	if !levels && !shaded {
		return
	}
	sampled, inks := fieldOf(s.lead).sample(f), signInks(s.lead)
	name := func(level float64, ink *canvas.Ink, lines [][]vg.Point, spare bool) {
		text := notation.Brief(level)
		if level > 0 {
			text = "+" + text
		}
		style := canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize - 1, Halo: true}
		if !spare {
			text, style = "f = "+text, canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize, Bold: true}
		}
		tag := f.Tag(text, style).On(lines)
		tag.Spare = spare
		f.Inset(tag)
	}
	if levels {
		name(0, s.boundaryStyleOf(s.lead).Stroke, sampled.Beyond(1, 0).Lines, false)
		name(-1, inks[0], sampled.Beyond(-1, 1).Lines, false)
		name(1, inks[1], sampled.Beyond(1, 1).Lines, false)
	}
	const contours, stepOpacity = 3, 0.045
	top := largest(sampled.Values)
	if !shaded || top == 0 {
		return
	}
	step := roundBelow(top / contours)
	for k := 1.0; k*step < top; k++ {
		for side, sign := range []float64{-1, 1} {
			region := sampled.Beyond(sign, k*step)
			f.Polylines(region.Rings, tint(inks[side], stepOpacity))
			if k*step == 1 && s.Threshold(s.lead) == 0 {
				if !levels {
					name(sign, inks[side], region.Lines, true)
				}
				continue // the margin is drawn there
			}
			level := strconv.FormatFloat(sign*k*step, 'g', 6, 64)
			f.Lines(region.Lines, faded(stroke(inks[side], 0.8), 0.7), "", "data-contour", level)
			name(sign*k*step, inks[side], region.Lines, true)
		}
	}
}

// fieldProbe reads f at a place. Each pane reads its own there, and the one in focus has the handle.
func (s scene) fieldProbe(f *chart.Frame) {
	if !s.shows(analysis.ShowProbe) {
		return
	}
	x, y := s.ProbePlace()
	if at := f.At(x, y); !f.Holds(at) {
		x, y = dataAt(f, f.Nearest(at))
	}
	at, reading := f.At(x, y), "f = "+notation.Brief(s.lead.At(x, y))
	if s.alone || !s.inFocus {
		f.Dot(at, 4, solid(canvas.Purple))
	} else {
		handle{
			x: x, y: y, axis: "xy", path: "cell.study.probe", pathY: "cell.study.probe_y",
			says: "The probe, where " + reading + ". The arrows move it.",
		}.mark(false)(f)
	}
	f.Inset(f.Tag(reading, symbolStyle(canvas.Purple)).Beside(at, 13, vg.Point{Y: 1}))
}
