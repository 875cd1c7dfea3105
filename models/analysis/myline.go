package analysis

import (
	"context"
	"slices"

	"marginalia/models"
)

// LineScore is the squared error of the hand-drawn line, and that of the best line on the input on show.
type LineScore struct{ Mine, Best float64 }

func (e *Evaluation) scoreMyLine(ctx context.Context) error {
	if e.Cell.MyLine == nil || e.InThreeD() {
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
	if err := best.run(ctx); err != nil || !best.OK() {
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
