// Package logit fits logistic regression by Newton's method:
//
//	minimise ½‖w‖² + Σ costᵢ·log(1 + exp(−yᵢ fᵢ)),  with f = w·φ + b.
//
// At the optimum w = Σ βᵢφᵢ, where βᵢ = yᵢ·costᵢ / (1 + exp(yᵢ fᵢ)) is the pull of point i.
// It is not offered to other programs.
package logit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

const (
	maxSteps = 200
	// exactGain is the share of the objective below which a step's gain is the last that counts.
	exactGain = 1e-17
	// roundingGain is the share below which gains that have stopped falling are put down to rounding.
	roundingGain = 1e-11
	// parabolicReach is the |f| within which the loss is a parabola, to rounding error.
	parabolicReach = 1e-8
	// evenCosts is the share within which the two sides' total costs are equal but for rounding.
	evenCosts = 1e-11
	// The line search ends at a slope of flatSlope times the first, or after maxTrials lengths.
	flatSlope, maxTrials = 0.02, 60
)

// Problem holds the points' labels, ±1, and their costs. Both labels must occur.
type Problem struct{ Signs, Costs []float64 }

// Loss returns log(1 + exp(−margin)) without overflow.
func Loss(margin float64) float64 { return max(-margin, 0) + math.Log1p(math.Exp(-math.Abs(margin))) }

// Loss returns the objective's second term, given f at the points.
func (p Problem) Loss(f []float64) (sum float64) {
	for i, sign := range p.Signs {
		sum += p.Costs[i] * Loss(sign*f[i])
	}
	return sum
}

// Mismatch returns the points' part of the duality gap: how far each multiplier is from its pull
// at f, as a relative entropy. The whole gap adds ½‖w − Σβφ‖².
func (p Problem) Mismatch(beta, f []float64) (sum float64) {
	for i, sign := range p.Signs {
		margin, share := sign*f[i], sign*beta[i]/p.Costs[i]
		if share > 0 {
			sum += p.Costs[i] * share * (math.Log(share) + Loss(-margin))
		}
		if share < 1 {
			sum += p.Costs[i] * (1 - share) * (math.Log1p(-share) + Loss(margin))
		}
	}
	return sum
}

// pull sets pulls to minus the slope of each point's loss at f, and stiffness to its curvature. It returns a rough Loss,
// which takes no logarithms and is low by up to 28%.
func (p Problem) pull(pulls, stiffness, f []float64) (loss float64) {
	for i, v := range f {
		stiffness[i] = math.Abs(v)
	}
	vector.Decay(stiffness, 1)
	for i, odds := range stiffness {
		if odds == 0 {
			odds = math.Exp(-math.Abs(f[i]))
		}
		likely := 1 / (1 + odds)
		wrong, margin := likely, p.Signs[i]*f[i]
		if margin > 0 {
			wrong, margin = odds*likely, 0
		}
		pulls[i], stiffness[i] = p.Signs[i]*p.Costs[i]*wrong, p.Costs[i]*odds*likely*likely
		loss += p.Costs[i] * (odds*likely - margin)
	}
	return loss
}

// Prior returns the best b for w = 0.
func (p Problem) Prior() float64 {
	var positive, negative float64
	for i, sign := range p.Signs {
		positive, negative = positive+max(sign, 0)*p.Costs[i], negative+max(-sign, 0)*p.Costs[i]
	}
	if math.Abs(positive-negative) <= evenCosts*positive {
		return 0
	}
	return math.Log(positive / negative)
}

// SharpenIntercept returns the best b for values of f − b. Where all of f is so near 0 that the
// pulls round it away, as on tiny inputs, the loss is a parabola, and b follows from a mean.
func (p Problem) SharpenIntercept(values []float64, b float64) float64 {
	if math.Abs(b)+floats.Norm(values, math.Inf(1)) > parabolicReach {
		return b
	}
	return p.Prior() - vector.Dot(p.Costs, values)/floats.Sum(p.Costs)
}

// A step is a direction: what it adds to f, and w·dw and dw·dw.
type step struct {
	change         []float64
	along, squared float64
}

// A space holds w and b.
type space interface {
	// direction solves Newton's equations, to within a share of objective. It fails once ctx is done.
	direction(ctx context.Context, pulls, stiffness []float64, objective float64) (step, bool)
	// advance moves along the last direction, and returns ‖w‖².
	advance(length float64) float64
}

// descend takes Newton steps from f, where ‖w‖² is normSquared. It updates f, and returns the last pulls.
func (p Problem) descend(ctx context.Context, s space, f []float64, normSquared float64, steps int) []float64 {
	n := len(f)
	pulls, stiffness, next := make([]float64, n), make([]float64, n), make([]float64, n)
	loss, lastGain := p.pull(pulls, stiffness, f), math.Inf(1)
	for range steps {
		objective := normSquared/2 + loss
		d, ok := s.direction(ctx, pulls, stiffness, objective)
		if !ok {
			break
		}
		slopeAt := func(length float64) (slope, curvature float64) {
			loss = p.pull(pulls, stiffness, floats.AddScaledTo(next, f, length, d.change))
			for i, change := range d.change {
				curvature += stiffness[i] * change * change
			}
			return d.along + length*d.squared - vector.Dot(pulls, d.change), d.squared + curvature
		}
		gain, length, done := vector.Dot(pulls, d.change)-d.along, 1.0, false
		switch {
		case gain > roundingGain*objective:
			length = search(slopeAt, gain)
		case !(gain > -roundingGain*objective):
			return pulls // rounding has spoilt the direction
		default:
			done, lastGain = gain < exactGain*objective || gain > lastGain/2, gain
			slopeAt(length)
		}
		copy(f, next)
		if normSquared = s.advance(length); done || length == 0 {
			break
		}
	}
	return pulls
}

// search returns a length at which the objective has nearly stopped falling, and asks slopeAt for that one last.
// It begins to fall at the rate gain.
func search(slopeAt func(length float64) (slope, curvature float64), gain float64) float64 {
	low, high, length := 0.0, math.Inf(1), 1.0
	for range maxTrials {
		slope, curvature := slopeAt(length)
		switch {
		case math.Abs(slope) <= flatSlope*gain:
			return length
		case slope < 0:
			low = length
		default:
			high = length
		}
		if length = min(length-slope/curvature, 2*length); !(length > low && length < high) {
			length = min((low+high)/2, 2*max(low, 1))
		}
	}
	slopeAt(low)
	return low
}

func filled(v float64, n int) []float64 { return slices.Repeat([]float64{v}, n) }
