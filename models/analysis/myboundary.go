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

// Slab is a straight f, with its boundary and margins.
type Slab struct {
	// F is its value at Origin, a place near the points. W is its gradient in the data's units.
	F         float64
	Origin, W [2]float64
	// Scale is one fitted unit of each input.
	Scale [2]float64
}

// At returns f at a place.
func (s Slab) At(x, y float64) float64 { return s.F + s.W[0]*(x-s.Origin[0]) + s.W[1]*(y-s.Origin[1]) }

// Norm returns ‖w‖ in fitted units.
func (s Slab) Norm() float64 { return math.Hypot(s.W[0]*s.Scale[0], s.W[1]*s.Scale[1]) }

// Step returns the move that raises f by 1, along w as it was fitted: w / ‖w‖², in the data's units.
func (s Slab) Step() (step [2]float64) {
	for j := range step {
		step[j] = s.W[j] * s.Scale[j] / s.Norm() * s.Scale[j] / s.Norm()
	}
	return step
}

// Foot returns where a move along w from a place reaches f = level.
func (s Slab) Foot(x, y, level float64) (float64, float64) {
	step, rise := s.Step(), level-s.At(x, y)
	return x + rise*step[0], y + rise*step[1]
}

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

// TakesBoundary reports whether the figure has two sides for a hand-placed boundary to divide.
func (e *Evaluation) TakesBoundary() bool { return e.Classified && !e.Focus.Several() }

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
	rival := e.newFit(0, withOwn(stored, changes))
	return rival, rival.run(ctx)
}

func (e *Evaluation) scoreMyBoundary(ctx context.Context) error {
	if e.Cell.MyBoundary == nil || !e.TakesBoundary() {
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

func (d *Edited) switchMyBoundary(ctx context.Context, edit Edit) error {
	return d.placeMyBoundary(ctx, edit.on())
}

// placeMyBoundary starts the boundary level across the middle of the view, facing the way that gets more right.
func (d *Edited) placeMyBoundary(ctx context.Context, on bool) error {
	if d.Cell.MyBoundary = nil; !on || !d.Cell.Classifies() {
		return nil
	}
	b := levelBoundary(d.Cell, d.Data)
	d.Cell.MyBoundary = b
	e, err := Evaluate(ctx, d.Cell, d.Data)
	if err == nil && e.MyBoundary != nil && e.MyBoundary.Backward {
		b.X[0], b.X[1] = b.X[1], b.X[0]
	}
	return err
}

// levelBoundary runs across the middle of a checked cell's view, with margins a tenth of its height away.
func levelBoundary(cell notebook.Cell, sets notebook.Sets) *notebook.Boundary {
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
	at := func(r [2]float64, share float64) float64 { return notation.RoundWithin(r, along(r, share)) }
	line := notebook.Line{X: [2]float64{at(v.X, 0.25), at(v.X, 0.75)}, Y: [2]float64{at(v.Y, 0.5), at(v.Y, 0.5)}}
	return &notebook.Boundary{Line: line, Margin: notation.Round(margin, 3)}
}
