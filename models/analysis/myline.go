package analysis

import (
	"context"
	"slices"
	"strconv"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

var myLine = &HandMark{
	Name: "my_line", Title: "My line", Help: "Drag a line by hand, and compare its error with the best one.",
	In: notebook.Regression, Scored: "my line’s error",
	Placed: func(cell notebook.Cell) bool { return cell.MyLine != nil },
	Remove: func(cell *notebook.Cell) { cell.MyLine = nil },
	Start: func(_ context.Context, cell *notebook.Cell, sets notebook.Sets) error {
		cell.MyLine = new(LevelLine(cell.View(sets), 0.1, 0.9))
		return nil
	},
	Judge: judgeMyLine,
}

// LevelLine runs across the middle of a view, from one share of its width to another.
func LevelLine(v notebook.View, from, to float64) notebook.Line {
	at := func(r [2]float64, share float64) float64 { return notation.RoundWithin(r, Along(r, share)) }
	return notebook.Line{X: [2]float64{at(v.X, from), at(v.X, to)}, Y: [2]float64{at(v.Y, 0.5), at(v.Y, 0.5)}}
}

// SquaredError returns that of a line on the figure, at the fitted points.
func (s *Sample) SquaredError(line notebook.Line) (sum float64) {
	for _, i := range s.Used() {
		residual := s.Points[i].Y - line.At(s.Across(i))
		sum += residual * residual
	}
	return sum
}

// BestLine fits least squares to the input on show alone.
func (s *Sample) BestLine(ctx context.Context) (*Fit, error) {
	points := s.Points
	if s.Inputs() > 1 {
		points = slices.Clone(points)
		for i := range points {
			points[i].X, points[i].Inputs = s.Across(i), models.Inputs{}
		}
	}
	best := &Fit{Request: models.Request{Model: models.OLS, Points: points, ExcludeOutliers: s.Excluding}}
	return best, best.Run(ctx)
}

func judgeMyLine(ctx context.Context, e *Evaluation) (*Sketch, error) {
	line := *e.Cell.MyLine
	s := &Sketch{Curve: line.At}
	for end := range 2 {
		s.Handles = append(s.Handles, Handle{
			X: line.X[end], Y: line.Y[end], Axis: "y", Path: "cell.my_line.y." + strconv.Itoa(end), Says: "An end of my line.",
		})
	}
	best, err := e.BestLine(ctx)
	if !best.OK() {
		return s, err
	}
	mine, rival := e.SquaredError(line), " The best line’s is "+notation.Brief(best.Loss)+"."
	if e.AllHidden() {
		rival = ""
	} else if e.Inputs() > 1 {
		rival = " That of the best line on " + e.Data.InputName(e.Input) + " alone is " + notation.Brief(best.Loss) + "."
	}
	s.Excess = percentAbove(mine, best.Loss)
	s.Verdict.Text = []string{"My line", "’s squared error is ", notation.Brief(mine), "." + rival}
	return s, nil
}
