package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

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
func (e *Evaluation) linearRival(ctx context.Context, changes models.Params) (*Fit, error) {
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

type myBoundary struct{}

func (myBoundary) Name() string { return "my_boundary" }

func (myBoundary) Placed(cell notebook.Cell) bool { return cell.MyBoundary != nil }

func (myBoundary) score(ctx context.Context, e *Evaluation) error {
	if e.Focus.Several() || e.Wide() {
		return nil
	}
	rival, err := e.linearRival(ctx, models.Params{})
	if err != nil {
		return err
	}
	score := &BoundaryScore{Hard: rival.Hard()}
	if score.Hard && !rival.OK() {
		// A soft margin still tells the units and the sides.
		score.Hopeless = rival.Problem.Code == models.CodeNotSeparable
		strength, _ := rival.Form.Parameter(rival.Form.Spec.Strength)
		if score.Hopeless {
			rival, err = e.linearRival(ctx, models.Params{strength.Unless: false})
		}
	}
	scale := [2]float64{1, 1}
	if rival.OK() {
		_, scale = rival.Scaling()
	}
	score.Slab, score.Placed = slabOf(*e.Cell.MyBoundary, scale)
	if score.Placed && rival.OK() && !rival.Several() {
		score.judge(rival)
	}
	e.MyBoundary = score
	return err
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

func myBoundaryExcess(_ context.Context, e *Evaluation, _ *Fit) *float64 {
	if e.MyBoundary == nil {
		return nil
	}
	return e.MyBoundary.Excess()
}

// Place starts the boundary level across the middle of the view, facing the way that gets more right.
func (myBoundary) Place(ctx context.Context, cell *notebook.Cell, sets notebook.Sets, on bool) error {
	if cell.MyBoundary = nil; !on || !cell.Classifies() || sets[cell.Data].Coordinates() > 2 {
		return nil
	}
	b := LevelBoundary(*cell, sets)
	cell.MyBoundary = b
	e, err := Evaluate(ctx, *cell, sets)
	if err == nil && e.MyBoundary != nil && e.MyBoundary.Backward {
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
	var heights []float64
	for _, p := range sets[key].Points {
		heights = append(heights, p.Y)
	}
	margin := v.Height() / 10
	if params.Bool("standardize") && len(heights) > 0 && slices.Min(heights) < slices.Max(heights) {
		margin /= stat.PopStdDev(heights, nil)
	}
	return &notebook.Boundary{Line: LevelLine(v, 0.25, 0.75), Margin: notation.Round(margin, 3)}
}
