package analysis

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// LineScore is the squared error of the hand-drawn line, and that of the best line on the input on show.
type LineScore struct{ Mine, Best float64 }

type myLine struct{}

func (myLine) Name() string { return "my_line" }

func (myLine) Placed(cell notebook.Cell) bool { return cell.MyLine != nil }

func (myLine) Place(_ context.Context, cell *notebook.Cell, sets notebook.Sets, on bool) error {
	if cell.MyLine = nil; on {
		cell.MyLine = new(LevelLine(cell.View(sets), 0.1, 0.9))
	}
	return nil
}

// LevelLine runs across the middle of a view, from one share of its width to another.
func LevelLine(v notebook.View, from, to float64) notebook.Line {
	at := func(r [2]float64, share float64) float64 { return notation.RoundWithin(r, Along(r, share)) }
	return notebook.Line{X: [2]float64{at(v.X, from), at(v.X, to)}, Y: [2]float64{at(v.Y, 0.5), at(v.Y, 0.5)}}
}

func (myLine) score(ctx context.Context, e *Evaluation) error {
	if e.InThreeD() {
		return nil
	}
	points := e.Points
	if e.Inputs() > 1 {
		points = slices.Clone(points)
		for i := range points {
			points[i].X, points[i].Inputs = e.Across(i), models.Inputs{}
		}
	}
	best := &Fit{Request: models.Request{Model: models.OLS, Points: points, ExcludeOutliers: e.Excluding}}
	if err := best.Run(ctx); err != nil || !best.OK() {
		return err
	}
	e.MyLine = &LineScore{Best: best.Loss}
	for _, i := range e.Used() {
		p := points[i]
		residual := p.Y - e.Cell.MyLine.At(p.X)
		e.MyLine.Mine += residual * residual
	}
	return nil
}

func myLineExcess(_ context.Context, e *Evaluation, _ *Fit) *float64 {
	if e.MyLine == nil {
		return nil
	}
	return percentAbove(e.MyLine.Mine, e.MyLine.Best)
}
