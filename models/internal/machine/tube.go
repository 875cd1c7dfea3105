package machine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/qp"
)

// leastHeight keeps C within range when y is divided by its height.
const leastHeight = 1e-100

// smoMargin is the most that a certificate's tolerance can be where SMO has met its own.
const smoMargin = 1e-9

// A tube is the machine of a regression. Its targets are (y − middle) / height ∓ ε / height, where
// the height is a power of 2, so that the solver's tolerances suit them.
type tube struct {
	*machine
	middle, height float64
	half           float64 // ε / height
	holdsAll       bool    // a level tube holds every point
}

// Tube minimises ½‖w‖² + cost·Σ max(0, |yᵢ − fᵢ| − half).
func Tube(ctx context.Context, p Problem, y []float64, cost, half float64) (Solution, error) {
	t := newTube(p, y, cost, half)
	c, err := t.solve(ctx)
	if err != nil {
		return Solution{}, err
	}
	s := t.report(&c, len(y), t.height)
	s.B, s.HoldsAll, s.Residuals = t.middle+s.B, t.holdsAll, make([]float64, len(y))
	for i := range y {
		below, above := t.siteOf[2*i], t.siteOf[2*i+1]
		f, excess := t.height*(c.values[below]+c.b), min(t.excess(&c, below), t.excess(&c, above))
		s.Fitted[i], s.Residuals[i] = t.middle+f, y[i]-t.middle-f
		s.Alpha[i] = t.height * (t.alpha(&c, 2*i) - t.alpha(&c, 2*i+1))
		if s.Places[i] = c.place(excess); s.Places[i] == Short {
			s.Slack[i] = -t.height * excess
		}
	}
	return s, nil
}

func newTube(p Problem, y []float64, cost, half float64) tube {
	y = slices.Clone(y)
	t := tube{middle: num.Median(y)}
	rounding := tubeRounding * floats.Norm(y, math.Inf(1))
	floats.AddConst(-t.middle, y)
	span := floats.Max(y) - floats.Min(y)
	_, exponent := math.Frexp(max(cmp.Or(num.Median(num.Magnitudes(y)), span, half, 1), leastHeight))
	t.height = math.Ldexp(1, exponent)
	if t.holdsAll = span <= 2*half+min(rounding, sharpestMargin*t.height); t.holdsAll {
		// A still wider tube has the same fit, and would round y away.
		half = min(max(half, span/2), span+t.height)
	}
	demands, price := make([]demand, 0, 2*len(y)), cost/t.height
	for i := range y {
		demands = append(demands,
			demand{i, +1, (y[i] - half) / t.height, price}, demand{i, -1, (y[i] + half) / t.height, price})
	}
	t.machine = newMachine(p, demands)
	t.tube, t.half = true, half/t.height
	t.takeHint(p.Hint, func(point int, alpha float64) (int, float64) {
		if alpha < 0 {
			return 2*point + 1, -alpha / t.height
		}
		return 2 * point, alpha / t.height
	})
	return t
}

func (t tube) solve(ctx context.Context) (certificate, error) {
	n := len(t.signs)
	if t.holdsAll && !t.overflows() {
		c := t.certify(qp.Solution{Beta: make([]float64, n), Product: make([]float64, n), Settled: true})
		c.loss, c.gap = 0, 0
		return c, nil
	}
	c, err := t.machine.solve(ctx)
	if err != nil || c.gap <= hintedGap || ctx.Err() != nil {
		return c, err
	}
	// A large C multiplies rounding error into slack, which a tube narrower by that error avoids.
	narrow, start := t.dual(), c.beta
	if c.loss < bluntestMargin*t.prices[0] {
		start = nil // on an exact fit many α will do, and those found from 0 are small enough to keep their digits
	}
	// Where SMO has finished the fit, that error is its tolerance.
	for _, clearance := range []float64{max(clearNoises*c.noise, leastClearance), c.tolerance} {
		narrow.Targets = floats.AddScaledTo(make([]float64, n), t.targets, min(clearance, t.half), t.signs)
		if again := t.certify(qp.Solve(ctx, narrow, start)); again.gap < c.gap && again.gap <= certifiedGap {
			return again, nil
		}
		if c.gap <= certifiedGap || c.tolerance > smoMargin {
			break
		}
	}
	return c, nil
}
