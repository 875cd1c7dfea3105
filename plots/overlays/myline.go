package overlays

import (
	"strconv"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

var myLine = &Overlay{
	Name: analysis.MyLine.Name(), Hand: analysis.MyLine, In: notebook.Regression, WithoutFit: true,
	Title: "My line", Help: "Drag a line by hand, and compare its error with the best one.",
	Draws: func(e *analysis.Evaluation, p *Pane) {
		line := e.Cell.MyLine
		p.Rival, p.Mine = line.At, append(p.Mine, chart.Curve(line.At, canvas.Stroke(canvas.Purple, 2.5), "My line"))
		for end := range 2 {
			path := "cell.my_line.y." + strconv.Itoa(end)
			p.addHandle(mark.Handle{X: line.X[end], Y: line.Y[end], Axis: "y", Path: path, Says: "An end of my line."})
		}
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if e.MyLine == nil {
			return
		}
		best := "The best line’s"
		if e.Inputs() > 1 {
			best = "That of the best line on " + e.Data.InputName(e.Input) + " alone"
		}
		rival := " " + best + " is " + notation.Brief(e.MyLine.Best) + "."
		if e.AllHidden() {
			rival = ""
		}
		w.Scores = append(w.Scores, Score{Text: []string{
			"My line", "’s squared error is ", notation.Brief(e.MyLine.Mine), "." + rival,
		}})
	},
}
