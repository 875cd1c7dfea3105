package tabs

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

const (
	// planeCost is the C of the plane's SVM, on standardized coordinates.
	planeCost = 100.0
	// nearlyAsGood is the share of the points by which a simple height may do worse than the fit's own f, and still be
	// chosen before it.
	nearlyAsGood = 0.02
	// FullRise is Study.Rise at the end of the film.
	FullRise = 100
)

// LiftTurn looks from just above the plane, so that it is seen to pass between the classes.
var LiftTurn = notebook.Turn{Azimuth: -25, Elevation: 14}

// Height is a third coordinate for the points.
type Height struct {
	Name, Title string
	// Cut says what shape a plane's cut can have on the floor.
	Cut string
	// of takes the inputs in fitted units. It is nil for the fit's own f.
	of func(u, v float64) float64
}

// Heights lists what the points can be lifted by, the simplest first.
var Heights = []Height{
	{"squares", "x₁² + x₂²", "a circle", func(u, v float64) float64 { return u*u + v*v }},
	{"product", "x₁x₂", "a hyperbola", func(u, v float64) float64 { return u * v }},
	{"f", "the fit’s own f", "the fit’s boundary", nil},
}

// Lift is the fitted points raised to a height, with a plane between their classes.
type Lift struct {
	Height
	Fit *analysis.Fit
	// At returns the height over a place.
	At func(x, y float64) float64
	// Centred says that the inputs are measured from their means, as they lie far from 0.
	Centred bool
	// Indices are the fitted points, and Raised their heights.
	Indices []int
	Raised  []float64
	// The plane is where Floor's f + Climb × height = 0. Found is false if the best one has w = 0.
	Floor analysis.Slab
	Climb float64
	Found bool
	// Right counts the points on their own side of it.
	Right int
	// Rise runs from 0, with the points on the floor, to 1, with the cut back on it.
	Rise float64
}

// OwnF reports whether the height is the fit's own f, whose plane is f = 0.
func (l *Lift) OwnF() bool { return l.of == nil }

// Side returns the plane's decision value for a place on the floor, once that is lifted.
func (l *Lift) Side(x, y float64) float64 { return l.Floor.At(x, y) + l.Climb*l.At(x, y) }

// Plane returns the plane's height over a place.
func (l *Lift) Plane(x, y float64) float64 { return -l.Floor.At(x, y) / l.Climb }

// NewLift computes the Lift tab. Until a height is chosen, it takes the simplest that does about as well as the fit.
func NewLift(ctx context.Context, e *analysis.Evaluation, _ SoFar[Lift]) (*Lift, error) {
	fit := e.Focus
	if fit.Several() {
		return nil, fit.NeedsMachine("Lift")
	}
	if height, chosen := lists.Find(Heights, func(h Height) bool { return h.Name == e.Cell.Study.Height }); chosen {
		return lifted(ctx, e, height), ctx.Err()
	}
	best := lifted(ctx, e, Heights[len(Heights)-1])
	// A height explains nothing unless it clearly beats a line on the floor.
	line := lifted(ctx, e, Height{of: func(float64, float64) float64 { return 0 }})
	leeway := nearlyAsGood * float64(len(best.Indices))
	enough := max(float64(best.Right)-leeway, float64(line.Right)+max(2, leeway))
	for _, height := range Heights[:len(Heights)-1] {
		if l := lifted(ctx, e, height); float64(l.Right) >= enough {
			best, enough = l, float64(l.Right+1)
		}
	}
	return best, ctx.Err()
}

func lifted(ctx context.Context, e *analysis.Evaluation, height Height) *Lift {
	fit := e.Focus
	l := &Lift{Height: height, Fit: fit, Indices: e.Used(), At: fit.At, Climb: 1, Found: !fit.Boundless(), Rise: 1}
	if rise := e.Cell.Study.Rise; rise != nil {
		l.Rise = min(max(*rise/FullRise, 0), 1)
	}
	xs, ys := fittedPlaces(e)
	signs := num.Pick(fit.Signs, l.Indices)
	if !l.OwnF() {
		centre, scale := fit.Scaling()
		// Far from 0 a square is nearly straight. A shift adds only linear terms, which the plane has anyway.
		if l.Centred = isRemote(xs, centre[0]) || isRemote(ys, centre[1]); l.Centred {
			centre = [2]float64{stat.Mean(xs, nil), stat.Mean(ys, nil)}
		}
		l.At = func(x, y float64) float64 { return height.of((x-centre[0])/scale[0], (y-centre[1])/scale[1]) }
	}
	l.Raised = lists.Make(len(xs), func(k int) float64 { return l.At(xs[k], ys[k]) })
	if !l.OwnF() {
		l.fitPlane(ctx, xs, ys, signs)
	}
	for k, sign := range signs {
		if (l.Floor.At(xs[k], ys[k])+l.Climb*l.Raised[k] > 0) == (sign > 0) {
			l.Right++
		}
	}
	return l
}

func isRemote(values []float64, origin float64) bool {
	return origin < slices.Min(values) || origin > slices.Max(values)
}

// fitPlane fits a linear SVM to the lifted points. It finds none if that fails.
func (l *Lift) fitPlane(ctx context.Context, xs, ys, signs []float64) {
	// A square may pass the limit on coordinates. Standardizing undoes any unit.
	unit := cmp.Or(floats.Norm(l.Raised, math.Inf(1)), 1)
	plane := &analysis.Fit{Request: models.Request{Model: models.SVM}}
	plane.Request.Params = models.Params{"c": planeCost, "standardize": true}
	for k, sign := range signs {
		plane.Request.Points = append(plane.Request.Points,
			models.Point{X: xs[k], Y: ys[k], Inputs: models.NewInputs(l.Raised[k] / unit), Class: strconv.Itoa(int(sign))})
	}
	if l.Found = plane.Run(ctx) == nil && plane.OK() && !plane.Boundless(); plane.OK() {
		at, w := plane.Line.Centre, plane.Line.Weights
		l.Floor = analysis.Slab{Origin: [2]float64(at), W: [2]float64(w), F: plane.Line.Intercept - w[2]*at[2]}
		l.Climb = w[2] / unit
	}
}
