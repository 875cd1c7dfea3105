package stepwise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"marginalia/models"
	"marginalia/models/internal/num"
)

const (
	// MostSteps bounds a run of gradient descent. Any step costs the same, since it has a closed form.
	MostSteps = 1_000_000_000_000
	// A run ends once no direction has more than this share of ‖y‖ left to fit, or one has grown by flownApart.
	settled, flownApart = 1e-9, 1e4
	// A singular value under this share of the largest is only rounding.
	negligible = 1e-14
)

// Gradient is a whole run of gradient descent on ‖e‖² + λ‖w‖², from w = 0 and b = 0:
//
//	w ← (1 − 2ηλ) w + 2η Xᵀe,  b ← b + 2η Σe
//
// Along each eigenvector of XᵀX + λI, a step multiplies what is left to go by 1 − 2η × the eigenvalue. So the state
// after any number of steps is computed directly, and a crawl of a billion steps can be followed to its end.
type Gradient struct {
	// Rate is η. Beyond Limit, which is 1 / the largest eigenvalue, the run diverges.
	Rate, Limit float64
	// Decay is 1 − 2ηλ.
	Decay float64
	// Steps is the length of the run, and Arrives says that it ends at the exact fit.
	Steps   int
	Arrives bool
	// Optimum is the least objective.
	Optimum float64
	// Directions are those in which the objective curves, the steepest first.
	Directions []Direction
	// Intercept says that the last coefficient is b.
	Intercept bool

	exact *models.Result
}

// A Direction is an eigenvector of XᵀX + λI, among the coefficients: the weights in fitted units, and then any b.
type Direction struct {
	Vector []float64
	// Curvature is its eigenvalue, and Goal is how far along it the exact fit lies.
	Curvature, Goal float64
}

// Descend runs gradient descent on the problem that exact has solved, which needs explicit features. A rate of 0
// takes one that suits the points.
func Descend(exact *models.Result, rate float64) (*Gradient, error) {
	g := &Gradient{Rate: rate, Intercept: exact.Params.Bool("intercept"), exact: exact}
	points, lambda := exact.Sample(), exact.Params.Number("lambda")
	weights, _ := exact.FeatureWeights()
	// With the rows √λ I beneath X, the penalty is part of a plain sum of squares.
	design := mat.NewDense(len(points)+len(weights), len(g.features(points[0])), nil)
	y := mat.NewVecDense(len(points)+len(weights), nil)
	for i, p := range points {
		design.SetRow(i, g.features(p))
		y.SetVec(i, p.Y)
	}
	for j := range weights {
		design.Set(len(points)+j, j, math.Sqrt(lambda))
	}
	var svd mat.SVD
	if !num.Finite(design.RawMatrix().Data...) || !svd.Factorize(design, mat.SVDThin) || !num.Finite(svd.Values(nil)[0]) {
		return nil, errOutOfReach
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	values := svd.Values(nil)
	for k, value := range values {
		if value > negligible*values[0] {
			g.Directions = append(g.Directions, Direction{mat.Col(nil, k, &v), value * value, mat.Dot(u.ColView(k), y) / value})
		}
	}
	if g.Limit = 1 / (values[0] * values[0]); !num.Finite(g.Limit) || g.Limit == 0 {
		return nil, errOutOfReach
	}
	if rate <= 0 {
		g.Rate = g.usualRate()
	}
	g.Decay, g.Optimum = 1-2*g.Rate*lambda, exact.Objective
	g.measure(mat.Norm(y, 2))
	return g, nil
}

var errOutOfReach = models.Errorf(models.CodeOutOfReach,
	"Gradient descent has no slope to follow at this scale. Standardize the inputs, or add points.")

func (g *Gradient) features(p models.Point) []float64 {
	if g.Intercept {
		return append(g.exact.FeaturesAt(p), 1)
	}
	return g.exact.FeaturesAt(p)
}

// Condition is how many times steeper the steepest direction is than the flattest.
func (g *Gradient) Condition() float64 {
	return g.Directions[0].Curvature / g.Directions[len(g.Directions)-1].Curvature
}

// usualRate is nearly the limit in a valley, and well under it in a round bowl, which one step would otherwise cross.
func (g *Gradient) usualRate() float64 {
	const valley, bold, gentle = 5, 0.85, 0.15
	if g.Condition() > valley {
		return num.Round(bold*g.Limit, 2)
	}
	return num.Round(gentle*g.Limit, 2)
}

// Diverges reports whether each step overshoots by more than the last.
func (g *Gradient) Diverges() bool { return g.Rate > g.Limit }

// logFactor is the logarithm of the size of what a step multiplies a direction's remainder by.
func (g *Gradient) logFactor(d Direction) float64 {
	if pull := 2 * g.Rate * d.Curvature; pull <= 1 {
		return math.Log1p(-pull)
	}
	return math.Log(2*g.Rate*d.Curvature - 1)
}

func (g *Gradient) measure(size float64) {
	const fewest = 2
	if g.Diverges() {
		g.Steps = int(min(max(math.Ceil(math.Log(flownApart)/g.logFactor(g.Directions[0])), fewest), MostSteps))
		return
	}
	needed := float64(fewest)
	for _, d := range g.Directions {
		if left := math.Abs(d.Goal) * math.Sqrt(d.Curvature); left > settled*size {
			needed = max(needed, math.Ceil(math.Log(left/(settled*size))/math.Abs(g.logFactor(d))))
		}
	}
	g.Steps = int(min(needed, MostSteps))
	// A direction that rounding has hidden from the descent may still count in the exact fit.
	const agrees = 1e-6
	g.Arrives = needed <= MostSteps && !slices.ContainsFunc(g.exact.Sample(), g.misses(agrees*size))
}

func (g *Gradient) misses(by float64) func(models.Point) bool {
	end := g.Curve(g.Steps)
	return func(p models.Point) bool { return !(math.Abs(end(p)-g.exact.Predict(p)) <= by) }
}

// Progress returns how far the descent has come along each of its Directions, after some steps.
func (g *Gradient) Progress(step int) []float64 {
	along := make([]float64, len(g.Directions))
	for k, d := range g.Directions {
		switch exponent := float64(step) * g.logFactor(d); {
		case step == 0:
		case 2*g.Rate*d.Curvature > 1 && step%2 == 1:
			along[k] = d.Goal * (1 + math.Exp(exponent))
		default:
			along[k] = -d.Goal * math.Expm1(exponent)
		}
	}
	return along
}

// Coefficients returns the weights, and then any b, after some steps.
func (g *Gradient) Coefficients(step int) []float64 { return g.Combine(g.Progress(step)) }

// Combine turns distances along the Directions into coefficients.
func (g *Gradient) Combine(along []float64) []float64 {
	sum := make([]float64, len(g.Directions[0].Vector))
	for k, d := range g.Directions {
		floats.AddScaled(sum, along[k], d.Vector)
	}
	return sum
}

// Objective returns ‖e‖² + λ‖w‖² after some steps.
func (g *Gradient) Objective(step int) float64 {
	objective := g.Optimum
	for k, along := range g.Progress(step) {
		d := g.Directions[k]
		objective += d.Curvature * (along - d.Goal) * (along - d.Goal)
	}
	return objective
}

// Curve returns f after some steps.
func (g *Gradient) Curve(step int) func(models.Point) float64 {
	coefficients := g.Coefficients(step)
	return func(p models.Point) float64 { return floats.Dot(coefficients, g.features(p)) }
}

// Traced lists steps from 0 to last that are enough to draw the run. Each has its successor, so a zigzag shows.
func (g *Gradient) Traced(last int) (steps []int) {
	for step := 0; step < last; step = nextTraced(step+1, g.Steps) {
		steps = append(steps, step, step+1)
	}
	return slices.Compact(append(steps, last))
}
