package tabplots

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

const (
	// leastTileWidth keeps a tile's points apart, and its scores on one line.
	leastTileWidth = 150
	// A grid of two parameters loses its meaning when it wraps, so its tiles may be narrower.
	leastGridTileWidth = 125
	// tileCaption is the height of the two lines above a tile.
	tileCaption = 38
)

// tileGrid keeps a row of the sweep together if it fits, and else wraps it evenly.
func tileGrid(s *tabs.Sweep, width float64) (grid canvas.Tiles, height float64) {
	grid = canvas.Tiles{Cols: len(s.Across.Values), PadLeft: 44, PadRight: 6, PadBottom: 24, PadX: 12, PadY: 10}
	least := float64(leastTileWidth)
	if len(s.Tiles) > grid.Cols {
		least = leastGridTileWidth
	}
	fitting := max(1, int((width-float64(grid.PadLeft)+float64(grid.PadX))/(least+float64(grid.PadX))))
	lines := (grid.Cols + max(fitting, 2) - 1) / max(fitting, 2)
	grid.Cols = (grid.Cols + lines - 1) / lines
	grid.Rows = (len(s.Tiles) + grid.Cols - 1) / grid.Cols
	frame := min(max(0.85*width/float64(grid.Cols), 110), 210)
	if grid.Rows > 1 {
		frame = min(max(0.7*width/float64(grid.Cols), 110), 150)
	}
	return grid, math.Round(float64(grid.Rows)*(frame+tileCaption+float64(grid.PadY)) + float64(grid.PadBottom))
}

func tiles(e *analysis.Evaluation, s *tabs.Sweep, within plots.TabSpace) plots.Figure {
	size := within.Whole()
	var grid canvas.Tiles
	grid, size.Height = tileGrid(s, size.Width)
	figure := plots.Figure{
		Name: "sweep/tiles", Title: e.Focus.Title + ", fitted several ways", Size: size, Wide: true,
		Caption: "All share the same axes.", Interactive: !within.Static,
		LeastWidth: float64(grid.PadLeft) + float64(grid.Cols)*leastTileWidth,
	}
	if across, _ := e.AxisNames(); e.Inputs() > 1 {
		figure.Caption = "Each is drawn against " + across + ", and its curve holds " + e.Held() + "."
	}
	if e.Sliced() {
		_, through := e.Through()
		figure.Caption = "Each is a slice through " + through + "."
	} else if e.SeenAlong() {
		figure.Caption = "Each is seen along its own w, or with a curved kernel along its f."
	}
	if !within.Static {
		figure.Caption += " Click one to adopt its setting, or keep it as a fit of its own."
	}
	captions := lists.Map(s.Tiles, func(tile tabs.Tile) string { return tile.Caption })
	figure.Draw = func(surface canvas.Surface, area vg.Rectangle, _ bool) {
		for i, tile := range s.Tiles {
			box := grid.At(area, i)
			c := tileChart(e, tile)
			if e.SeenAlong() {
				c.X.Range, c.Y.Range = sharedRanges(s)
			}
			c.X.Mute, c.Y.Mute = i < len(s.Tiles)-grid.Cols, i%grid.Cols > 0
			c.Draw(surface, vg.Rectangle{Min: box.Min, Max: box.Max.Sub(vg.Point{Y: tileCaption})})
			corner, width := vg.Point{X: box.Min.X, Y: box.Max.Y}, box.Size().X
			mark.Heading(surface, corner, width, captions, i)
			small := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize - 1}
			scores := e.ScoreLine(tile.Fit, true)
			if canvas.Width(scores, small) > width-keepWidth {
				scores = e.ScoreLine(tile.Fit, false)
			}
			if canvas.Width(scores, small) > width-keepWidth {
				scores = strings.TrimSuffix(scores, " right")
			}
			surface.Text(scores, corner.Sub(vg.Point{Y: 32}), small)
			if !within.Static {
				tileButtons(surface, box, e, tile)
			}
		}
	}
	return figure
}

// sharedRanges hold every tile's own projection.
func sharedRanges(s *tabs.Sweep) (x, y [2]float64) {
	for _, tile := range s.Tiles {
		if tile.Fit == nil {
			continue
		}
		v := tile.Sample.Projection(tile.Fit).View
		x, y = [2]float64{min(x[0], v.X[0]), max(x[1], v.X[1])}, [2]float64{min(y[0], v.Y[0]), max(y[1], v.Y[1])}
	}
	return x, y
}

func tileChart(e *analysis.Evaluation, tile tabs.Tile) chart.Chart {
	c := fitted.Plane(e)
	c.X.Label, c.Y.Label, c.Flush = "", "", true
	if tile.Fit == nil {
		c.Marks = []chart.Mark{mark.Note("Fitting…")}
		return c
	}
	dots, count := mark.Merged(fitted.Dots(tile.Sample, tile.Fit)), len(tile.Sample.Points)
	switch {
	case !tile.OK():
		c.Marks = []chart.Mark{dots, mark.Note(tile.Problem.Message)}
	case e.Classified && tile.Boundless():
		c.Marks = []chart.Mark{fitted.Regions(tile.Fit, mark.BoundaryStyle), dots,
			mark.Note("No boundary: the best w is 0.")}
	case e.Classified:
		d := fitted.Decision(tile.Fit)
		boundary := d.Boundary(canvas.Stroke(canvas.Black, 1.8), "", fitted.Attrs(tile.Fit)...)
		c.Marks = []chart.Mark{d.Regions, mark.Unburied(boundary, dots, count)}
	default:
		curve := mark.Curve(fitted.Graph(tile.Fit), canvas.Stroke(fitted.Style(tile.Fit).Stroke, 2.2), "")
		c.Marks = []chart.Mark{fitted.Tube(tile.Fit), mark.Unburied(curve, dots, count)}
	}
	if tile.Provisional() {
		c.Marks = append(c.Marks, func(f *chart.Frame) { f.Badge("provisional") })
	}
	return c
}

// outlineIf marks the one of a grid's tiles that the cell shows now.
func outlineIf(current bool) canvas.Style {
	if current {
		return canvas.Stroke(canvas.Black, 1.5)
	}
	return canvas.Style{}
}

const keepWidth = 44

func tileButtons(s canvas.Surface, box vg.Rectangle, e *analysis.Evaluation, tile tabs.Tile) {
	button := func(label string, attrs ...string) []string {
		return append(attrs, "role", "button", "tabindex", "0", "aria-label", label)
	}
	rim := vg.Point{X: 4, Y: 2}
	adopts := append(mark.Sets(tile.Changes), "aria-current", strconv.FormatBool(tile.Current))
	s.Shape(vg.Rectangle{Min: box.Min.Sub(rim), Max: box.Max.Add(vg.Point{X: rim.X, Y: -1})}.Path(), outlineIf(tile.Current),
		button("Use "+tile.Caption+". "+e.ScoreLine(tile.Fit, true), adopts...)...)
	if tile.Current || !e.Cell.Offers("fits") {
		return
	}
	keep := vg.Rectangle{Min: box.Max.Sub(vg.Point{X: keepWidth, Y: tileCaption + 2}),
		Max: box.Max.Sub(vg.Point{Y: 16})}
	s.Group(func() {
		s.Shape(keep.Path(), canvas.Style{}, "pointer-events", "all")
		s.Text("+ Keep", box.Max.Sub(vg.Point{Y: 32}),
			canvas.TextStyle{Ink: canvas.Blue, Size: chart.TextSize - 1, Anchor: canvas.End})
	}, button("Keep "+tile.Caption+" as a fit", "data-edit", "keep", "data-settings", mark.JSON(tile.Settings))...)
}
