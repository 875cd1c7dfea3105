package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// Among draws lines that run among others, where a name beside one could be taken for the next one's. The name
// breaks the line and follows its slant, and stands beside it only if no stretch is straight enough.
func (f *Frame) Among(lines [][]vg.Point, style canvas.Style, name string, attrs ...string) {
	if f.Lines(lines, style, name, attrs...); name != "" && len(lines) > 0 {
		f.labels[len(f.labels)-1].inline = []string{name}
	}
}

// Contour is Among for a value. Short of room it drops the prefix, and then the value too.
func (f *Frame) Contour(lines [][]vg.Point, style canvas.Style, prefix, value string, attrs ...string) {
	if f.Lines(lines, style, "", attrs...); value != "" {
		inline := slices.Compact([]string{prefix + value, value})
		f.labels = append(f.labels, label{ink: style.Stroke.ForText(), lines: lines, inline: inline})
	}
}

// placeInline sets the first of a label's inline texts that fits a straight stretch of its line, and returns the
// boxes that it covers.
func (f *Frame) placeInline(crowd *crowding, taken []vg.Rectangle, l label) (boxes []vg.Rectangle) {
	if len(l.inline) == 0 {
		return nil
	}
	const step, half, mostBend, bendCost, endCost = 6, TextSize / 2.0, 3, 10, 12
	style := canvas.TextStyle{Ink: l.ink, Size: TextSize, Bold: true, Anchor: canvas.Middle}
	width := canvas.Width(l.inline[0], style)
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
				cost += crowd.cost(box)
				if !f.Holds(box.Min) || !f.Holds(box.Max) || slices.ContainsFunc(taken, covers) {
					cost = math.Inf(1)
				}
				covered = append(covered, box)
			}
			if cost < least {
				least, centre, way, boxes = cost, stops[i], along, covered
			}
		}
	}
	onPoint := slices.ContainsFunc(f.obstacles, func(at vg.Point) bool {
		off := at.Sub(centre)
		along, across := off.Dot(way), off.Dot(LeftOf(way))
		return max(along, -along) < width/2+half && max(across, -across) < 1.5*half
	})
	if boxes == nil || onPoint && len(l.inline) > 1 {
		l.inline = l.inline[1:]
		return f.placeInline(crowd, taken, l)
	}
	if way.X < 0 {
		way = way.Scale(-1)
	}
	const baseline = -0.35 * TextSize
	// A strip of paper would hide a point, where a halo leaves most of it.
	if style.Halo = onPoint; !onPoint {
		end := way.Scale(width/2 + 2)
		f.Shape(Segment(nil, centre.Sub(end), centre.Add(end)), canvas.Faded(canvas.Stroke(canvas.Paper, TextSize+1), 0.9))
	}
	style.Slant = math.Atan2(float64(way.Y), float64(way.X))
	f.Text(l.inline[0], centre.Add(LeftOf(way).Scale(baseline)), style)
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
