package stepwise

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/internal/kernel"
	"marginalia/models/internal/machine"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const (
	// MostPoints keeps the kernel's columns within 32 MB.
	MostPoints = 2000
	// A run takes at most effort / points steps, since every frame of a scrub runs them all.
	effort, mostPairs = 20_000_000, 200_000
	// tolerance is how far the optimality conditions may fail at the end, in units of f.
	tolerance = 1e-7
)

// A Move sets one point's α by hand, and a second's so that Σ αᵢyᵢ stays 0. Points count from 0.
type Move struct {
	First, Second int
	// Alpha is nil until it is set.
	Alpha *float64
}

// A Pair is two points, with the first one's α as the only freedom.
type Pair struct {
	// Points are their indices. Before and After are their α.
	Points        [2]int
	Before, After [2]float64
	// The first α may lie from Low to High, and the dual is highest at Best.
	Low, High, Best float64
	// dual, slope and curvature give the dual from the first α's change.
	dual, slope, curvature float64
}

// Dual returns the dual objective with the first α at a value.
func (p Pair) Dual(alpha float64) float64 {
	change := alpha - p.Before[0]
	return p.dual + p.slope*change - p.curvature*change*change/2
}

// Standing is both objectives after some steps.
type Standing struct {
	Step int
	// Primal is that of the present w with its best b. A hard margin's is of w scaled to clear every point, and
	// infinite until some scale does.
	Primal, Dual float64
}

// SMO is a whole run of sequential minimal optimisation, with one moment of it in detail. It starts at α = 0. Each step
// takes the pair that most violates the optimality conditions, and solves for those two exactly.
type SMO struct {
	// Steps is the length of the run, and Arrives says that the conditions hold at its end.
	Steps   int
	Arrives bool
	Trace   []Standing

	// Now is the moment: a step, and then any moves by hand. Alpha and Values hold each point's α and f there.
	Now           Standing
	Alpha, Values []float64
	// Moved is the pair that moved last, or nil at the start. Next most violates the conditions, or is nil if none does.
	Moved, Next *Pair
	// Field is f on a grid of the first two inputs, as [models.Result.Field] is, for a fit that has no more.
	Field func(xs, ys []float64) []float64
}

// Optimise runs SMO on the problem that exact, a two-class SVM, has solved for the used points. It stops to look at a
// step, which is clamped to the run, and makes the moves there. A move that names no two used points is skipped.
func Optimise(
	ctx context.Context, exact *models.Result, points []models.Point, used []int, step int, moves []Move,
) (*SMO, error) {
	if len(used) > MostPoints {
		return nil, models.Errorf(models.CodeOutOfReach,
			"SMO is shown step by step for up to %d points, and there are %d. Use fewer.", MostPoints, len(used))
	}
	d, run := newDual(exact, points, used), &SMO{}
	most := min(effort/len(used), mostPairs)
	var seen *dual
	var moved *Pair
	for traced := 0; ; run.Steps++ {
		if run.Steps%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		i, j, violated := d.worst()
		last := !violated || run.Steps == most
		if run.Steps == traced || last {
			run.Trace, traced = append(run.Trace, d.standing(run.Steps)), nextTraced(run.Steps, most)
		}
		if seen == nil && (run.Steps >= step || last) {
			seen, run.Now.Step, run.Moved = d.copy(), run.Steps, moved
		}
		if last {
			run.Arrives = !violated
			break
		}
		pair := d.pair(i, j)
		if d.set(&pair, i, j, pair.Best); seen == nil {
			moved = &pair
		}
	}
	if !num.Finite(d.residual...) || !num.Finite(d.objective) {
		return nil, models.Errorf(models.CodeOutOfReach, "SMO runs out of digits at this scale. Standardize the inputs.")
	}
	for _, move := range moves {
		if i, j := slices.Index(used, move.First), slices.Index(used, move.Second); i >= 0 && j >= 0 && i != j {
			run.Moved = new(seen.pair(i, j))
			seen.set(run.Moved, i, j, *cmp.Or(move.Alpha, &run.Moved.Before[0]))
		}
	}
	seen.describe(ctx, run)
	return run, nil
}

// dual is the problem, and the present α. Its lists have an entry for each used point.
type dual struct {
	centre, scale []float64
	// all holds every point in fitted units, and gram the used ones.
	all      kernel.Rows
	gram     kernel.Gram
	used     []int
	columns  [][]float64
	y, price []float64

	// residual is y − Σ αⱼyⱼ k(xⱼ, ·), and objective the dual's value.
	alpha, residual []float64
	objective       float64
}

func newDual(exact *models.Result, points []models.Point, used []int) *dual {
	d := &dual{
		used: used, y: num.Pick(exact.Signs, used),
		columns: make([][]float64, len(used)), alpha: make([]float64, len(used)),
		price: slices.Repeat([]float64{math.Inf(1)}, len(used)),
	}
	if d.residual = slices.Clone(d.y); exact.Prices != nil {
		d.price = num.Pick(exact.Prices, used)
	}
	if d.centre, d.scale = exact.InputScaling(); exact.Kernel().Straight {
		d.centre = models.Classification.Inputs(exact.MeanPoint()) // it changes only b, and saves digits
	}
	d.all.Width = len(d.scale)
	for _, p := range points {
		for j, v := range models.Classification.Inputs(p) {
			d.all.Data = append(d.all.Data, (v-d.centre[j])/d.scale[j])
		}
	}
	d.gram = kernel.Gram{Kernel: exact.Kernel().New(exact.Params, exact.InputCount()), Points: d.all.Pick(used)}
	return d
}

func (d dual) copy() *dual {
	d.alpha, d.residual = slices.Clone(d.alpha), slices.Clone(d.residual)
	return &d
}

func (d *dual) column(i int) []float64 {
	if d.columns[i] == nil {
		d.columns[i] = make([]float64, len(d.y))
		d.gram.Column(d.columns[i], i)
	}
	return d.columns[i]
}

// worst returns the point whose αy most wants to rise, and the one whose αy most wants to fall.
func (d *dual) worst() (rising, falling int, violated bool) {
	highest, lowest := math.Inf(-1), math.Inf(1)
	for k, r := range d.residual {
		canRise, canFall := d.alpha[k] < d.price[k], d.alpha[k] > 0
		if d.y[k] < 0 {
			canRise, canFall = canFall, canRise
		}
		if canRise && r > highest {
			rising, highest = k, r
		}
		if canFall && r < lowest {
			falling, lowest = k, r
		}
	}
	return rising, falling, highest-lowest > tolerance
}

// pair frees two points. The second α follows the first if their classes differ, and else goes against it.
func (d *dual) pair(i, j int) Pair {
	p := Pair{
		Points: [2]int{d.used[i], d.used[j]}, Before: [2]float64{d.alpha[i], d.alpha[j]}, dual: d.objective,
		slope: d.y[i] * (d.residual[i] - d.residual[j]), curvature: d.column(i)[i] + d.column(j)[j] - 2*d.column(i)[j],
	}
	less, more := d.alpha[j], d.price[j]-d.alpha[j]
	if d.y[i] == d.y[j] {
		less, more = more, less
	}
	p.Low, p.High, p.After = max(0, d.alpha[i]-less), min(d.price[i], d.alpha[i]+more), p.Before
	p.Best = min(max(d.alpha[i]+p.slope/max(p.curvature, vector.LeastCurvature), p.Low), p.High)
	return p
}

func (d *dual) set(p *Pair, i, j int, alpha float64) {
	const rounding = 1e-14
	alpha = min(max(alpha, p.Low), p.High)
	change := d.y[i] * (alpha - d.alpha[i])
	other := d.alpha[j] - d.y[j]*change
	// An α that rounding left just short of its bound would be chosen again, and could not move.
	if near := rounding * max(alpha, d.alpha[i], d.alpha[j], other); other < near {
		other = 0
	} else if other > d.price[j]-near {
		other = d.price[j]
	}
	first, second := d.column(i), d.column(j)
	for k := range d.residual {
		d.residual[k] -= change * (first[k] - second[k])
	}
	d.alpha[i], d.alpha[j], d.objective, p.After = alpha, other, p.Dual(alpha), [2]float64{alpha, other}
}

// offset returns the b that is best for the present w, or the middle of the interval of such.
func (d *dual) offset() float64 {
	if math.IsInf(d.price[0], 1) {
		highest, lowest := math.Inf(-1), math.Inf(1)
		for k, r := range d.residual {
			if d.y[k] > 0 {
				highest = max(highest, r)
			} else {
				lowest = min(lowest, r)
			}
		}
		return (highest + lowest) / 2
	}
	b, _ := machine.Intercept(d.y, d.residual, make([]float64, len(d.y)), func(k int) float64 { return d.price[k] })
	return b
}

func (d *dual) standing(step int) Standing {
	b, penalty, loss, worst := d.offset(), floats.Sum(d.alpha)-d.objective, 0.0, math.Inf(-1)
	for k, r := range d.residual {
		slack := d.y[k] * (r - b)
		if worst = max(worst, slack); slack > 0 {
			loss += d.price[k] * slack
		}
	}
	s := Standing{Step: step, Primal: penalty + loss, Dual: d.objective}
	if math.IsInf(d.price[0], 1) && worst < 1 {
		s.Primal = penalty / (1 - worst) / (1 - worst)
	}
	return s
}

// describe fills in the run's moment from the present α.
func (d *dual) describe(ctx context.Context, run *SMO) {
	run.Now, run.Alpha = d.standing(run.Now.Step), make([]float64, d.all.Len())
	if i, j, violated := d.worst(); violated {
		run.Next = new(d.pair(i, j))
	}
	for k, alpha := range d.alpha {
		run.Alpha[d.used[k]] = alpha
	}
	surface, b := d.gram.Sum(floats.MulTo(make([]float64, len(d.y)), d.alpha, d.y)), d.offset()
	run.Values = kernel.Evaluate(ctx, d.gram.Kernel, surface, d.all)
	floats.AddConst(b, run.Values)
	run.Field = func(xs, ys []float64) []float64 {
		scaled := func(j int, values []float64) []float64 {
			values = slices.Clone(values)
			floats.AddConst(-d.centre[j], values)
			floats.Scale(1/d.scale[j], values)
			return values
		}
		field := slices.Repeat([]float64{b}, len(xs)*len(ys))
		grid := kernel.Grid{Through: make([]float64, len(d.scale)), Up: 1, Xs: scaled(0, xs), Ys: scaled(1, ys)}
		kernel.AddGrid(surface, field, grid)
		return field
	}
}
