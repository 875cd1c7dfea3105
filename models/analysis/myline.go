package analysis

import (
	"context"

	"marginalia/models"
)

// LineScore is the squared error of the hand-drawn line, and that of the best line.
type LineScore struct{ Mine, Best float64 }

func (e *Evaluation) scoreMyLine(ctx context.Context) error {
	if e.Cell.MyLine == nil {
		return nil
	}
	best := &Fit{Request: models.Request{Model: models.OLS, Points: e.Points, ExcludeOutliers: e.Excluding}}
	if err := best.run(ctx); err != nil || !best.OK() {
		return err
	}
	e.MyLine = &LineScore{Best: best.Loss}
	for _, i := range e.Used() {
		p := e.Points[i]
		residual := p.Y - e.Cell.MyLine.At(p.X)
		e.MyLine.Mine += residual * residual
	}
	return nil
}
