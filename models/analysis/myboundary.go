package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

var myBoundary = &HandMark{
	Name: "my_boundary", Title: "My boundary",
	Help: "Place a line and its margin by hand, and compare its objective with the best one.",
	In:   notebook.SVM, Scored: "my boundary’s score",
	Placed: func(cell notebook.Cell) bool { return cell.MyBoundary != nil },
	Remove: func(cell *notebook.Cell) { cell.MyBoundary = nil },
	Start:  startMyBoundary, Suits: hasTwoSides, Judge: judgeMyBoundary,
}

// hasTwoSides reports whether the figure is a plane that one f divides.
func hasTwoSides(e *Evaluation) bool { return !e.Focus.Several() && !e.Wide() }

// roundingSlack is the ξ up to which a point counts as on a hand-placed margin.
const roundingSlack = 1e-9

// slabOf returns the f of a hand-placed boundary: w = n / m, with both n and m in fitted units.
// It reports false where the two points coincide or the margin is 0.
func slabOf(b notebook.Boundary, scale [2]float64) (Slab, bool) {
	across, up := (b.X[1]-b.X[0])/scale[0], (b.Y[1]-b.Y[0])/scale[1]
	length := math.Hypot(across, up) * math.Abs(b.Margin)
	s := Slab{
		Origin: [2]float64{(b.X[0] + b.X[1]) / 2, (b.Y[0] + b.Y[1]) / 2}, Scale: scale,
		W: [2]float64{-up / length / scale[0], across / length / scale[1]},
	}
	squared := s.Norm() * s.Norm()
	return s, squared > 0 && squared < math.MaxFloat64
}

// BoundaryScore judges the hand-placed boundary as a linear SVM would.
type BoundaryScore struct {
	Slab
	// Placed is false while the boundary has no direction or no margin. Nothing below is set then.
	Placed bool
	// Rival is the linear SVM whose objective it shares, or nil if the points allow none.
	Rival *Fit
	// Hard says that no slack is allowed, and Hopeless that no line then separates the classes.
	Hard, Hopeless bool
	// Slack holds each point's ξ. Violations counts those above 0, and Wrong those above 1.
	Slack             []float64
	Violations, Wrong int
	// Penalty is ½‖w‖², and Loss is C Σξ.
	Penalty, Loss float64
	// Backward says that most points would be right with the sides swapped.
	Backward bool
}

// Objective returns ½‖w‖² + C Σξ. It reports false without a rival, or where a hard margin is broken.
func (s *BoundaryScore) Objective() (float64, bool) {
	return s.Penalty + s.Loss, s.Rival != nil && (!s.Hard || s.Violations == 0)
}

// Excess returns by how many per cent the objective is above the optimum, or nil if either is unknown.
func (s *BoundaryScore) Excess() *float64 {
	if mine, allowed := s.Objective(); allowed && !s.Hopeless && !s.Rival.Provisional() {
		return percentAbove(mine, s.Rival.Objective)
	}
	return nil
}

// linearRival returns the linear SVM with the settings of the fit in focus, which may be that fit itself.
func linearRival(ctx context.Context, e *Evaluation, changes models.Params) (*Fit, error) {
	stored := notebook.Fit{}
	if focus := e.Focus; focus != nil {
		if focus.Form.Spec.Has(models.OffersMargins) && focus.Form.Kernel.Straight && len(changes) == 0 {
			return focus, nil
		}
		stored, changes["multiclass"] = focus.Stored, focus.Form.Params["multiclass"]
	}
	stored.Model, changes["kernel"] = models.SVM, models.LookupKernel("").Name
	rival := e.newFit(0, WithOwn(stored, changes))
	return rival, rival.Run(ctx)
}

// ScoreBoundary judges the boundary that a cell of two inputs and two sides has.
func ScoreBoundary(ctx context.Context, e *Evaluation) (*BoundaryScore, error) {
	rival, err := linearRival(ctx, e, models.Params{})
	if err != nil {
		return nil, err
	}
	score := &BoundaryScore{Hard: rival.Hard(), Hopeless: rival.Hard() && rival.Refused(models.CodeNotSeparable)}
	if score.Hopeless { // a soft margin can be fitted, and gives the scaling and each point's side
		rival, err = linearRival(ctx, e, models.Params{rival.Strength().Unless: false})
	}
	scale := [2]float64{1, 1}
	if rival.OK() {
		_, scale = rival.Scaling()
	}
	score.Slab, score.Placed = slabOf(*e.Cell.MyBoundary, scale)
	if score.Placed && rival.OK() && !rival.Several() {
		score.judge(rival)
	}
	return score, err
}

func (s *BoundaryScore) judge(rival *Fit) {
	s.Rival, s.Penalty, s.Slack = rival, s.Norm()*s.Norm()/2, make([]float64, len(rival.Sample.Points))
	used := rival.Sample.Used()
	for _, i := range used {
		p := rival.Sample.Points[i]
		slack := 1 - rival.Sign(i)*s.At(p.X, p.Y)
		if slack <= roundingSlack {
			continue
		}
		s.Slack[i] = slack
		s.Violations++
		if slack > 1 {
			s.Wrong++
		}
		if !s.Hard {
			s.Loss += rival.Prices[i] * slack
		}
	}
	s.Backward = 2*s.Wrong > len(used)
}

// judgeMyBoundary gives it a handle for each of the line's two points, and one for the margin.
func judgeMyBoundary(ctx context.Context, e *Evaluation) (*Sketch, error) {
	mine, err := ScoreBoundary(ctx, e)
	if err != nil {
		return nil, err
	}
	b := *e.Cell.MyBoundary
	s := &Sketch{Rival: mine.Rival, Slack: mine.Slack, Excess: mine.Excess()}
	s.Verdict.Text = append([]string{"My boundary"}, mine.words(e)...)
	for end := range 2 {
		s.Handles = append(s.Handles, Handle{
			X: b.X[end], Y: b.Y[end], Axis: "xy", Says: "A point of my boundary. The arrows move it.",
			Path: "cell.my_boundary.x." + strconv.Itoa(end), PathY: "cell.my_boundary.y." + strconv.Itoa(end),
		})
	}
	if mine.Placed {
		const says = "My margin. The arrows widen and narrow it."
		s.Slab, s.Margin = &mine.Slab, Handle{X: math.Abs(b.Margin), Path: "cell.my_boundary.margin", Says: says}
	}
	if mine.Backward {
		b.X, b.Y = [2]float64{b.X[1], b.X[0]}, [2]float64{b.Y[1], b.Y[0]}
		s.Verdict.Button, s.Verdict.Sets = "Swap its sides", map[string]any{"cell.my_boundary": b}
	}
	return s, nil
}

// words follow the boundary's name, plain and bold in turn.
func (s *BoundaryScore) words(e *Evaluation) []string {
	slack := "no slack"
	if s.Violations > 0 {
		slack = fmt.Sprintf("slack at %s (%d misclassified)", notation.Plural(s.Violations, "point"), s.Wrong)
	}
	switch objective, allowed := s.Objective(); {
	case allowed:
		sum := " scores "
		if !s.Hard {
			sum += notation.Number(s.Penalty, 4) + " + " + notation.Number(s.Loss, 4) + " = "
		}
		return []string{sum, notation.Number(objective, 4), ", with " + slack + ". " + s.optimum(e)}
	case s.Rival != nil:
		return []string{" breaks the hard margin, with " + slack + ". " + s.optimum(e)}
	case s.Placed:
		return []string{" has a score once there are points of two classes."}
	}
	return []string{" needs two separate points and a margin above 0."}
}

// optimum names the linear SVM wherever it is not the fit on show.
func (s *BoundaryScore) optimum(e *Evaluation) string {
	subject := "The optimum"
	switch {
	case e.AllHidden():
		return ""
	case s.Hopeless:
		return "No line separates these points."
	case s.Rival.Provisional():
		subject = "The best found so far"
	case e.Focus == nil:
		subject = "With C = " + notation.Brief(s.Rival.Params.Number(s.Rival.Form.Spec.Strength)) + ", the optimum"
	case s.Rival != e.Focus:
		subject = "A linear SVM’s optimum"
	}
	return subject + " is " + notation.Number(s.Rival.Objective, 4) + "."
}

// startMyBoundary lays it level across the middle of the view, facing the way that gets more right.
func startMyBoundary(ctx context.Context, cell *notebook.Cell, sets notebook.Sets) error {
	if sets[cell.Data].Coordinates() > 2 {
		return nil
	}
	b := LevelBoundary(*cell, sets)
	cell.MyBoundary = b
	e, err := Fitted(ctx, *cell, sets)
	if err != nil || !hasTwoSides(e) {
		return err
	}
	ctx, cancel := budget.WithTimeout(ctx, TimeBudget)
	defer cancel()
	mine, err := ScoreBoundary(ctx, e)
	if err == nil && mine.Backward {
		b.X[0], b.X[1] = b.X[1], b.X[0]
	}
	return err
}

// LevelBoundary runs across the middle of a checked cell's view, with margins a tenth of its height away.
func LevelBoundary(cell notebook.Cell, sets notebook.Sets) *notebook.Boundary {
	v, params, key := cell.View(sets), cell.Params, cell.Data
	if cell.Focus > 0 {
		params, key = cell.Form(cell.Fits[cell.Focus-1]).Params, cell.DataOf(cell.Fits[cell.Focus-1])
	}
	heights := lists.Map(sets[key].Points, func(p notebook.Point) float64 { return p.Y })
	margin := v.Height() / 10
	if params.Bool("standardize") && len(heights) > 0 && slices.Min(heights) < slices.Max(heights) {
		margin /= stat.PopStdDev(heights, nil)
	}
	return &notebook.Boundary{Line: LevelLine(v, 0.25, 0.75), Margin: notation.Round(margin, 3)}
}
