package study

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/lists"
)

const (
	epochs      = 1000
	maxSteps    = 500_000 // a few milliseconds with two inputs, since every frame of a scrub runs them all
	tracePoints = 400
	rateDecay   = 0.1 // per pass over the points
)

// Step is one step of stochastic gradient descent, and the state after it.
type Step struct {
	// Visited is the index of the point in the request, or −1 at step 0.
	Visited int
	// Margin is y·f of that point before the step. Below 1 it Pushed the boundary; else w only shrank.
	Margin float64
	Pushed bool
	// Rate is the step size η that was used; at step 0, the η₀ that the descent starts with.
	Rate float64
	// W and B give f = W·x + B in the data's units.
	W []float64
	B float64
	// Objective is ½‖w‖² + C Σ ξᵢ in the units that were fitted.
	Objective float64
}

// TracePoint is the objective after a number of steps.
type TracePoint struct {
	Step      int
	Objective float64
}

// Descent is a whole run of stochastic gradient descent, with one of its steps in detail.
type Descent struct {
	Steps int
	// Rate is η₀. The step size after t steps on n points is η₀ / (1 + 0.1 t/n).
	Rate float64
	// Optimum is the objective of the exact fit.
	Optimum float64
	// Trace runs from step 0 to Steps in about 400 points, spaced evenly on a log axis.
	Trace             []TracePoint
	Current, Previous Step
	// Shortfall says why the whole run ends well above the optimum, if it does.
	Shortfall string
	// Unscaled says that it does, and that it would not on standardized inputs.
	Unscaled bool
}

// Descend minimises a linear SVM's primal ½‖w‖² + C Σ ξᵢ from w = 0 and b = 0, one point a step,
// in a new seeded order on each pass:
//
//	w ← w − η(w/n − C y x), b ← b + η C y   where y·f < 1
//	w ← w − η w/n                           elsewhere
//
// With balanced classes, C is each point's own price. exact is the result of fitting req, or one of
// its Machines. rate is η₀, or 0 for one that suits C and the data's scale. step, clamped to the run,
// chooses Current.
func Descend(
	ctx context.Context, req models.Request, exact *models.Result, seed uint64, rate float64, step int,
) (*Descent, error) {
	switch {
	case exact == nil || !exact.Spec().Has(models.OffersMargins) || !exact.Kernel().Straight:
		return nil, invalid("Gradient descent is shown for an SVM with the linear kernel.")
	case len(exact.Classes) != 2:
		return nil, models.Errorf(models.CodeTooManyClasses,
			"Gradient descent is shown for two classes, and there are %d. Choose one pair of them.", len(exact.Classes))
	case exact.Params.Bool("hard_margin"):
		return nil, invalid("Gradient descent needs a cost C. Switch the hard margin off.")
	case !(rate >= 0) || math.IsInf(rate, 0):
		return nil, invalid("The step size must be a number above 0.")
	}
	p := newPrimal(req, exact)
	if len(p.samples) == 0 {
		return nil, models.Errorf(models.CodeTooFewPoints, "Gradient descent needs points of two classes.")
	}
	d, err := p.descend(ctx, seed, rate, step)
	if err != nil {
		return nil, err
	}
	d.Shortfall, d.Unscaled = p.shortfall(ctx, req, seed, rate)
	return d, ctx.Err()
}

// descend makes a whole run, and leaves p at its end.
func (p *primal) descend(ctx context.Context, seed uint64, rate float64, step int) (*Descent, error) {
	n := len(p.samples)
	if rate == 0 {
		rate = p.defaultRate()
	}
	d := &Descent{Steps: min(epochs*n, maxSteps), Rate: rate, Optimum: p.exact.Objective}
	step = min(max(step, 0), d.Steps)
	d.Current = p.describe(Step{Visited: -1, Rate: rate})
	d.Previous = d.Current
	d.Trace = []TracePoint{{0, d.Current.Objective}}

	random := newRandom(seed)
	growth := math.Pow(float64(d.Steps), 1.0/tracePoints)
	nextTraced := 1.0
	for t := 0; t < d.Steps; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		random.Shuffle(n, func(i, j int) { p.samples[i], p.samples[j] = p.samples[j], p.samples[i] })
		for _, s := range p.samples[:min(n, d.Steps-t)] {
			eta := rate / (1 + rateDecay*float64(t)/float64(n))
			margin := p.visit(s, eta)
			t++
			if t == step-1 || t == step {
				taken := Step{Visited: s.index, Margin: margin, Pushed: margin < 1, Rate: eta}
				d.Previous, d.Current = d.Current, p.describe(taken)
			}
			if float64(t) >= nextTraced || t == d.Steps {
				d.Trace = append(d.Trace, TracePoint{t, p.objective()})
				nextTraced = float64(t) * growth
			}
		}
	}
	bounded := lists.Every(d.Trace, func(point TracePoint) bool { return withinReach(point.Objective) })
	if !bounded || !withinReach(d.Previous.Objective) || !withinReach(d.Current.Objective) {
		return nil, models.Errorf(models.CodeOutOfReach,
			"With a step size of %g the descent flies apart. Choose a smaller one.", rate)
	}
	return d, nil
}

// sample is a fitted point in the units that were fitted.
type sample struct {
	x      []float64
	y      float64
	weight float64 // its price, as a multiple of C
	index  int
}

// primal is the problem and the current w and b.
type primal struct {
	exact         *models.Result
	samples       []sample
	c             float64
	centre, scale []float64
	w             []float64
	b             float64
}

func newPrimal(req models.Request, exact *models.Result) *primal {
	p := &primal{exact: exact, c: exact.Params.Number("c")}
	p.centre, p.scale = exact.InputScaling()
	p.w = make([]float64, len(p.scale))
	points, indices := fittedPoints(req)
	for k, point := range points {
		i := indices[k]
		if exact.Signs[i] == 0 {
			continue // exact is the machine of a pair, and this point is of neither class
		}
		x := models.Classification.Inputs(point)
		floats.Sub(x, p.centre)
		floats.Div(x, p.scale)
		p.samples = append(p.samples, sample{x: x, y: exact.Signs[i], weight: exact.Prices[i] / p.c, index: i})
	}
	return p
}

// defaultRate is 0.1 for C = 1 on data of about unit scale. A push moves its own point's y·f by
// η C (‖x‖² + 1), so the rate falls as C or the inputs grow; at a small C it is capped, so that
// the shrinking η/n stays gentle.
func (p *primal) defaultRate() float64 {
	const unitScale = 5 // the mean ‖x‖² up to which no allowance is needed
	n, squares := float64(len(p.samples)), 0.0
	for _, s := range p.samples {
		squares += dot(s.x, s.x)
	}
	return min(0.1/(p.c*max(1, squares/n/unitScale)), 0.1*n)
}

func (p *primal) margin(s sample) float64 { return s.y * (dot(p.w, s.x) + p.b) }

// dot is inlined, which for a few inputs is quicker than the library's.
func dot(a, b []float64) (sum float64) {
	for j, v := range a {
		sum += v * b[j]
	}
	return sum
}

// visit takes one step, and returns the point's margin before it.
func (p *primal) visit(s sample, eta float64) float64 {
	margin := p.margin(s)
	shrink := 1 - eta/float64(len(p.samples))
	push := 0.0
	if margin < 1 {
		push = eta * p.c * s.weight * s.y
	}
	for j, x := range s.x {
		p.w[j] = p.w[j]*shrink + push*x
	}
	p.b += push
	return margin
}

func (p *primal) objective() float64 {
	slack := 0.0
	for _, s := range p.samples {
		slack += s.weight * max(0, 1-p.margin(s))
	}
	return p.penalty() + p.c*slack
}

func (p *primal) penalty() float64 { return dot(p.w, p.w) / 2 }

// describe completes step with the current state.
func (p *primal) describe(step Step) Step {
	step.W = floats.DivTo(make([]float64, len(p.w)), p.w, p.scale)
	step.B = p.b - dot(step.W, p.centre)
	step.Objective = p.objective()
	return step
}
