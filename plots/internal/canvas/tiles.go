package canvas

import "gonum.org/v1/plot/vg"

// Tiles is a grid of equal boxes. gonum/plot has one, but importing it links a TeX typesetter and four fonts.
type Tiles struct {
	Cols, Rows int
	// PadX and PadY lie between the boxes, and the others round the grid.
	PadX, PadY, PadLeft, PadRight, PadTop, PadBottom vg.Length
}

// At returns box i of the grid that fills an area, counted in reading order.
func (t Tiles) At(area vg.Rectangle, i int) vg.Rectangle {
	width := (area.Size().X - t.PadLeft - t.PadRight - vg.Length(t.Cols-1)*t.PadX) / vg.Length(t.Cols)
	height := (area.Size().Y - t.PadTop - t.PadBottom - vg.Length(t.Rows-1)*t.PadY) / vg.Length(t.Rows)
	left := area.Min.X + t.PadLeft + vg.Length(i%t.Cols)*(t.PadX+width)
	top := area.Max.Y - t.PadTop - vg.Length(i/t.Cols)*(t.PadY+height)
	return vg.Rectangle{Min: vg.Point{X: left, Y: top - height}, Max: vg.Point{X: left + width, Y: top}}
}
