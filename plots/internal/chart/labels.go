package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

type label struct {
	text  string
	ink   *canvas.Ink
	lines [][]vg.Point
	// inline lists what to try in the line itself, before the text is set beside it.
	inline []string
}

// Avoid keeps labels off a mark.
func (f *Frame) Avoid(at vg.Point) { f.obstacles = append(f.obstacles, at) }

// Reserve keeps labels well clear of text that a mark has set itself.
func (f *Frame) Reserve(box vg.Rectangle) { f.reserved = append(f.reserved, widened(box, 8)) }

// Name labels a mark that reaches a given way from its centre.
func (f *Frame) Name(at vg.Point, reach vg.Length, text string, ink *canvas.Ink) {
	var corners [][]vg.Point
	for _, corner := range around(at, reach/2).Path()[:4] {
		f.Avoid(corner.Pos)
		corners = append(corners, []vg.Point{corner.Pos})
	}
	f.labels = append(f.labels, label{text: text, ink: ink.ForText(), lines: corners})
}

// What it costs a label to cover one cell of the crowding grid.
const (
	cellSize  = 4
	lineCost  = 3
	markCost  = 2
	labelCost = 200
	// loneLineCost is about what one line costs within 12 pixels of a place on it.
	loneLineCost = 9 * lineCost
)

// crowding records how much is drawn in each small cell of a frame.
type crowding struct {
	origin        vg.Point
	columns, rows int
	cells         []uint8
}

// under returns the first and last column and row of the cells that a box touches.
func (c *crowding) under(box vg.Rectangle) (left, right, bottom, top int) {
	low, high := box.Min.Sub(c.origin), box.Max.Sub(c.origin)
	return max(0, int(low.X/cellSize)), min(c.columns-1, int(high.X/cellSize)),
		max(0, int(low.Y/cellSize)), min(c.rows-1, int(high.Y/cellSize))
}

func (c *crowding) cover(box vg.Rectangle, cost uint8) {
	left, right, bottom, top := c.under(box)
	for j := bottom; j <= top; j++ {
		for i := j*c.columns + left; i <= j*c.columns+right; i++ {
			c.cells[i] = max(c.cells[i], cost)
		}
	}
}

func (c *crowding) cost(box vg.Rectangle) float64 {
	left, right, bottom, top := c.under(box)
	total := 0
	for j := bottom; j <= top && left <= right; j++ {
		for _, cell := range c.cells[j*c.columns+left : j*c.columns+right+1] {
			total += int(cell)
		}
	}
	return float64(total)
}

func around(at vg.Point, reach vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: at.Sub(vg.Point{X: reach, Y: reach}), Max: at.Add(vg.Point{X: reach, Y: reach})}
}

func widened(box vg.Rectangle, by vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: box.Min.Sub(vg.Point{X: by}), Max: box.Max.Add(vg.Point{X: by})}
}

// walk returns positions along lines, a step apart.
func walk(lines [][]vg.Point, step vg.Length) (stops []vg.Point) {
	along(lines, step, func(at vg.Point) { stops = append(stops, at) })
	return stops
}

func along(lines [][]vg.Point, step vg.Length, stop func(vg.Point)) {
	for _, line := range lines {
		stop(line[0])
		next := step
		for i := 1; i < len(line); i++ {
			stride := line[i].Sub(line[i-1])
			length := vg.Length(math.Sqrt(float64(stride.Dot(stride))))
			for ; next < length; next += step {
				stop(line[i-1].Add(stride.Scale(next / length)))
			}
			next -= length
		}
		stop(line[len(line)-1])
	}
}

// placeLabels sets each label beside its line where it covers least, and as near the line's end as that allows.
func (f *Frame) placeLabels() {
	badges := f.placeBadges()
	if len(f.labels)+len(f.insets) == 0 {
		return
	}
	crowd := &crowding{origin: f.Min, columns: int(f.Size().X/cellSize) + 1, rows: int(f.Size().Y/cellSize) + 1}
	crowd.cells = make([]uint8, crowd.columns*crowd.rows)
	along(f.lines, cellSize-1, func(at vg.Point) { crowd.cover(around(at, 0), lineCost) })
	taken := slices.Concat(badges, f.reserved)
	for _, box := range taken {
		crowd.cover(box, labelCost)
	}
	for _, at := range f.obstacles {
		crowd.cover(around(at, 5), markCost)
	}
	f.Group(func() {
		style, texts := canvas.TextStyle{Size: TextSize, Bold: true, Halo: true}, make([]string, len(f.labels))
		for i, l := range f.labels {
			texts[i] = l.text
		}
		for i, text := range canvas.FitApart(texts, style, f.Size().X-8) {
			l := f.labels[i]
			if boxes := f.placeInline(crowd, taken, l); boxes != nil || text == "" {
				taken = append(taken, boxes...)
				continue
			}
			style.Ink = l.ink
			box := f.bestPlace(crowd, l.lines, vg.Point{X: canvas.Width(text, style), Y: TextSize})
			crowd.cover(widened(box, 4), labelCost)
			f.Text(text, box.Min.Add(vg.Point{Y: 2}), style)
			taken = append(taken, box)
		}
		if len(f.insets) > 0 {
			f.placeInsets(crowd, taken)
		}
	}, "pointer-events", "none")
}

func (f *Frame) bestPlace(crowd *crowding, lines [][]vg.Point, size vg.Point) (best vg.Rectangle) {
	stops := walk(lines, 16)
	slices.Reverse(stops)
	const gap = 7
	offsets := []vg.Point{
		{X: -size.X - 2, Y: gap}, {X: -size.X - 2, Y: -size.Y - gap}, {X: gap, Y: gap}, {X: gap, Y: -size.Y - gap},
		{X: -size.X - 2*gap, Y: -size.Y / 2}, {X: 2 * gap, Y: -size.Y / 2}, {X: -size.X, Y: 3 * gap},
		{X: -size.X, Y: -size.Y - 3*gap},
	}
	least := math.Inf(1)
	for i := 0; i < len(stops); i += 1 + len(stops)/80 {
		fromEnd := 12 * float64(i) / float64(len(stops))
		if fromEnd >= least {
			break
		}
		// Where other lines run close by, the label could be taken for one of theirs.
		doubt := max(0, crowd.cost(around(stops[i], 12))-loneLineCost) / 2
		for k, offset := range offsets {
			cost := fromEnd + 0.1*float64(k) + doubt
			if k >= 6 {
				cost += 14
			}
			if cost >= least {
				continue
			}
			corner := stops[i].Add(offset)
			inside := vg.Point{
				X: max(min(corner.X, f.Max.X-size.X-3), f.Min.X+3),
				Y: max(min(corner.Y, f.Max.Y-size.Y-2), f.Min.Y+2),
			}
			box := vg.Rectangle{Min: inside, Max: inside.Add(size)}
			if cost += crowd.cost(widened(box, 3)); cost < least {
				least, best = cost, box
			}
		}
	}
	return best
}
