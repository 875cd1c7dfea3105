package qp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const (
	// maxBasis bounds the factor to 36 MB.
	maxBasis = 3000
	// LeastPull is the smallest violation of the optimality conditions that is acted on.
	LeastPull = 1e-12
	// leastShift is the smallest diagonal that can be divided by safely.
	leastShift = 1e-250
	// maxStalls is how many rounds may pass without a better objective. Every stallsPerRefresh of
	// them, the residuals are computed afresh.
	maxStalls, stallsPerRefresh = 40, 8
	// leastHands is how many violators a round tries, beyond the size of the basis.
	leastHands = 32
	// freeBonus puts what the start left free ahead of other violators: it most likely belongs in the basis.
	freeBonus = 1e3
)

// An activeSet keeps a basis of variables whose residuals all equal b, and brings in one violator
// at a time, as in Scheinberg (2006). Where the newcomer depends on the basis the objective is
// linear, and it moves until a bound stops it; so a singular K needs no special care.
//
// Residuals are brought up to date once a round. Within one, only a newcomer's is computed.
type activeSet struct {
	*solver
	basis   []int
	inBasis []bool
	// factor is that of K + shift·11ᵀ on the basis. The shift changes nothing while Σβ = 0, and
	// makes the matrix definite exactly when the basis determines a step.
	factor dense.Cholesky
	shift  float64
	b      float64

	start   []float64 // β when the residuals were last brought up to date
	touched []int     // where β may differ from that
	marked  []bool

	solved, direction, change []float64 // scratch
}

// activeSet reports whether it reached the optimum, or else whether the basis outgrew its bound. A rough one is not
// confirmed.
func (s *solver) activeSet(ctx context.Context, rough bool) (settled, full bool) {
	n := len(s.beta)
	a := &activeSet{
		solver: s, inBasis: make([]bool, n), marked: make([]bool, n),
		start: slices.Clone(s.beta), change: make([]float64, n),
	}
	diagonal := slices.Clone(s.Diagonal)
	slices.Sort(diagonal)
	if a.shift = cmp.Or(diagonal[n/2], diagonal[n-1]); a.shift < leastShift {
		a.shift = 1
	}
	best, stalls, checks := math.Inf(1), 0, 0
	for round := 0; round < s.rounds && ctx.Err() == nil && !s.unbounded; round++ {
		a.level()
		atBound := max(4*a.noise(), LeastPull)
		whenFree := atBound
		if rough {
			atBound = max(atBound, roughTolerance/2)
		} else if round == 0 && s.large() {
			whenFree = LeastPull // so that the point which coarsen has reached is made exact
		}
		violators := a.violators(atBound, whenFree)
		if rough && len(violators) == 0 {
			return a.refresh(ctx, false), false
		}
		for _, j := range violators {
			if len(a.basis) >= maxBasis || s.unbounded || ctx.Err() != nil {
				break
			}
			a.enter(j)
		}
		// Updates gather rounding error, so the optimum is confirmed twice on fresh residuals.
		done := len(violators) == 0
		if !a.refresh(ctx, done && checks == 0 || stalls > 0 && stalls%stallsPerRefresh == 0) {
			break
		}
		if len(a.basis) >= maxBasis {
			return false, true
		}
		if done {
			if checks++; checks > 1 {
				return true, false
			}
		}
		if value := a.objective(); value < best {
			best, stalls = value, 0
		} else if stalls++; stalls > maxStalls {
			return false, false
		}
	}
	// Fall back on the last point whose residuals are known.
	copy(s.beta, a.start)
	return false, false
}

func (a *activeSet) objective() float64 {
	return -(vector.Dot(a.beta, a.Targets) + vector.Dot(a.beta, a.residual)) / 2
}

// refresh brings the residuals up to date, by an update or afresh.
func (a *activeSet) refresh(ctx context.Context, afresh bool) bool {
	residual, change := a.residual, floats.SubTo(a.change, a.beta, a.start)
	if afresh {
		residual, change = slices.Clone(a.Targets), a.beta
	}
	if !a.subtractProduct(ctx, residual, change) {
		return false
	}
	a.residual = residual
	for _, i := range a.touched {
		a.start[i], a.marked[i] = a.beta[i], false
	}
	a.touched = a.touched[:0]
	return true
}

func (a *activeSet) shiftBy(i int, step float64) {
	if !a.marked[i] {
		a.marked[i], a.touched = true, append(a.touched, i)
	}
	a.move(i, step)
}

// level takes the Newton step that undoes rounding drift: it makes the basis's residuals equal
// again, and Σβ zero.
func (a *activeSet) level() {
	if len(a.basis) == 0 {
		a.b = a.midpoint()
		return
	}
	a.b = a.residual[a.basis[0]]
	step := a.direction[:0]
	for _, i := range a.basis {
		step = append(step, a.residual[i]-a.b)
	}
	a.factor.Forward(step)
	excess, ones := floats.SumCompensated(a.beta), a.factor.Ones
	rise := (vector.Dot(ones, step) + excess) / vector.Dot(ones, ones)
	vector.AddScaled(step, -rise, ones)
	a.factor.Backward(step)
	length, blocker := a.firstBlock(step, 1)
	for k, i := range a.basis {
		a.shiftBy(i, length*step[k])
	}
	a.b += length * (rise - a.shift*excess)
	a.direction = step
	if blocker >= 0 {
		a.leave(blocker, step)
	}
}

// midpoint returns the b halfway between the most opposed variables.
func (s *solver) midpoint() float64 {
	highest, least := math.Inf(-1), math.Inf(1)
	for i, r := range s.residual {
		if s.beta[i] < s.Upper[i] {
			highest = max(highest, r)
		}
		if s.beta[i] > s.Lower[i] {
			least = min(least, r)
		}
	}
	return (highest + least) / 2
}

// violators returns the variables to try this round, the worst first. Dealing the variables into
// hands and taking the worst of each finds nearly the worst overall, without sorting them all.
// A pull must exceed one tolerance at a bound, and another when free.
func (a *activeSet) violators(atBound, whenFree float64) []int {
	type violator struct {
		index int
		size  float64
	}
	hands := make([]violator, leastHands+len(a.basis))
	hand := 0
	for i, r := range a.residual {
		pull, tolerance, bonus := r-a.b, atBound, 0.0
		if a.isFree(i) {
			tolerance, bonus = whenFree, freeBonus
		}
		pulled := pull > tolerance && a.beta[i] < a.Upper[i] || pull < -tolerance && a.beta[i] > a.Lower[i]
		if pulled && !a.inBasis[i] {
			size := math.Abs(pull) + bonus
			if size > hands[hand].size {
				hands[hand] = violator{i, size}
			}
			if hand++; hand == len(hands) {
				hand = 0
			}
		}
	}
	slices.SortFunc(hands, func(p, q violator) int { return cmp.Compare(q.size, p.size) })
	indices := make([]int, 0, len(hands))
	for _, v := range hands {
		if v.size > 0 {
			indices = append(indices, v.index)
		}
	}
	return indices
}

// enter moves variable j, and the basis with it, until j is at a bound or can join the basis.
func (a *activeSet) enter(j int) {
	residual, column := a.residual[j], a.columns.columns[j]
	if column == nil && len(a.beta) <= heldPerFresh*(len(a.touched)+len(a.basis)) {
		column = a.columns.column(j) // this costs no more than those entries do, one by one
	}
	entry := func(i int) float64 {
		if column != nil {
			return column[i]
		}
		return a.Matrix.At(i, j)
	}
	for _, i := range a.touched {
		residual -= entry(i) * (a.beta[i] - a.start[i])
	}
	pull := residual - a.b
	sign := math.Copysign(1, pull)
	if !(math.Abs(pull) > LeastPull) || a.room(j, sign) == 0 {
		return
	}
	solved := a.solved[:0]
	for _, i := range a.basis {
		solved = append(solved, entry(i)+a.shift)
	}
	a.solved = solved
	a.factor.Forward(solved)
	own := a.Diagonal[j] + a.shift
	for len(a.basis) > 0 {
		ones := a.factor.Ones
		pivotSquared := max(own-vector.Dot(solved, solved), 4*num.Epsilon*own)
		imbalance := 1 - vector.Dot(ones, solved)
		rise := imbalance / vector.Dot(ones, ones)
		curvature := pivotSquared + imbalance*rise

		a.direction = append(a.direction[:0], solved...)
		direction := a.direction
		vector.AddScaled(direction, rise, ones)
		floats.Scale(-sign, direction)
		a.factor.Backward(direction)

		length, blocker := a.firstBlock(direction, min(sign*pull/curvature, a.room(j, sign)))
		for k, i := range a.basis {
			a.shiftBy(i, length*direction[k])
		}
		a.shiftBy(j, sign*length)
		a.b += sign * length * rise
		pull -= sign * length * curvature
		if a.room(j, sign) == 0 || a.unbounded {
			return
		}
		if blocker < 0 {
			a.join(j, solved, pivotSquared)
			return
		}
		solved = a.leave(blocker, solved)
		if sign*pull < 0 {
			pull = 0
		}
	}
	// Alone, a variable cannot move; it only sets b.
	a.b += pull
	a.join(j, nil, own)
}

// firstBlock returns how far the basis can move along a direction, up to a limit, and the position
// of the variable that stops it sooner, or −1.
func (a *activeSet) firstBlock(direction []float64, limit float64) (length float64, blocker int) {
	length, blocker = limit, -1
	for k, d := range direction {
		if room := a.room(a.basis[k], d); room < length*math.Abs(d) {
			length, blocker = room/math.Abs(d), k
		}
	}
	return length, blocker
}

func (a *activeSet) join(j int, solved []float64, pivotSquared float64) {
	a.factor.Push(solved, pivotSquared)
	a.basis, a.inBasis[j] = append(a.basis, j), true
}

func (a *activeSet) leave(position int, solved []float64) []float64 {
	a.inBasis[a.basis[position]] = false
	a.basis = slices.Delete(a.basis, position, position+1)
	return a.factor.Remove(position, solved)
}
