package chart

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// Contour draws lines that run among others like them, where a label beside one could be taken for the next one's.
// Its label breaks the line and follows its slant.
func (f *Frame) Contour(lines [][]vg.Point, style canvas.Style, text string, attrs ...string) {
	if f.Lines(lines, style, "", attrs...); text != "" && len(lines) > 0 {
		f.labels = append(f.labels, label{text: text, ink: style.Stroke.ForText(), lines: lines, inline: true})
	}
}

// placeInline sets a label in a straight stretch of its line, and returns the boxes that it covers. Without room,
// "P = 0.9" is tried as "0.9", and then left out.
func (f *Frame) placeInline(crowd *crowding, taken []vg.Rectangle, l label) (boxes []vg.Rectangle) {
	const step, half, mostBend, bendCost, endCost = 6, TextSize / 2.0, 3, 10, 12
	style := canvas.TextStyle{Ink: l.ink, Size: TextSize, Bold: true, Anchor: canvas.Middle}
	width := canvas.Width(l.text, style)
	reach, least := int(width/2/step)+1, math.Inf(1)
	var centre, way vg.Point
	for _, line := range l.lines {
		stops := walk([][]vg.Point{line}, step)
		for i := reach; i < len(stops)-reach; i += 1 + len(stops)/80 {
			from, to := stops[i-reach], stops[i+reach]
			bend := Length(from.Add(to).Scale(0.5).Sub(stops[i])) / 2
			cost := bendCost*float64(bend) + endCost*float64(len(stops)-i)/float64(len(stops))
			along := Unit(to.Sub(from))
			if bend > mostBend+width/20 || Length(to.Sub(from)) < 0.8*width {
				continue
			}
			var covered []vg.Rectangle
			for at := -width/2 + half/2; at < width/2+half/2 && cost < least; at += half {
				box := around(stops[i].Add(along.Scale(at)), half)
				covers := func(other vg.Rectangle) bool { return Overlap(box, other) }
				if cost += crowd.cost(box); !f.Holds(box.Min) || !f.Holds(box.Max) || slices.ContainsFunc(taken, covers) {
					cost = math.Inf(1)
				}
				covered = append(covered, box)
			}
			if cost < least {
				least, centre, way, boxes = cost, stops[i], along, covered
			}
		}
	}
	if boxes == nil {
		if at := strings.LastIndex(l.text, "= "); at > 0 {
			l.text = l.text[at+len("= "):]
			return f.placeInline(crowd, taken, l)
		}
		return nil
	}
	if way.X < 0 {
		way = way.Scale(-1)
	}
	const baseline = -0.35 * TextSize
	end := way.Scale(width/2 + 2)
	f.Shape(Segment(nil, centre.Sub(end), centre.Add(end)), canvas.Style{Stroke: canvas.Paper, Width: TextSize + 1, Opacity: 0.9})
	style.Slant = math.Atan2(float64(way.Y), float64(way.X))
	f.Text(l.text, centre.Add(LeftOf(way).Scale(baseline)), style)
	for _, box := range boxes {
		crowd.cover(box, labelCost)
	}
	return boxes
}

// Length returns how long a move is.
func Length(v vg.Point) vg.Length { return vg.Length(math.Hypot(float64(v.X), float64(v.Y))) }

// Unit returns a move of one pixel in the same direction.
func Unit(v vg.Point) vg.Point { return v.Scale(1 / Length(v)) }

// LeftOf returns a move turned a quarter to the left.
func LeftOf(v vg.Point) vg.Point { return vg.Point{X: -v.Y, Y: v.X} }
