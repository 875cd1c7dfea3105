package lsq

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Markov is a kernel ridge fit with the kernel exp(−rate·|u − v|).
//
// That kernel is the covariance of a process in which, given its value at one x, the two sides say nothing
// of each other. So a Kalman filter from each end gives the exact fit anywhere, and costs O(n).
type Markov struct {
	Fit
	rate, lambda float64
	nodes        []float64 // the distinct x, rising
	// What is known at each node from the points up to it, and from the points from it on.
	left, right []belief
	// With an intercept, levelCost is 1ᵀ(K + λI)⁻¹1.
	levelCost float64
}

// A belief is the mean and variance of f − b. Lack is by how much that mean would fall short of 1 if
// every target were 1.
type belief struct{ mean, variance, lack float64 }

var ignorance = belief{variance: 1, lack: 1}

// after returns the belief some distance further on.
func (m *Markov) after(b belief, distance float64) belief {
	kept, lost := math.Exp(-m.rate*distance), -math.Expm1(-m.rate*distance)
	return belief{kept * b.mean, kept*kept*b.variance + lost*(1+kept), lost + kept*b.lack}
}

// seeing returns the belief once a target is known, whose noise has this variance.
func (b belief) seeing(target, noise float64) belief {
	total := b.variance + noise
	return belief{(noise*b.mean + b.variance*target) / total, b.variance * noise / total, b.lack * noise / total}
}

// around joins the beliefs at x from the nodes up to one, and from another on.
func (m *Markov) around(x float64, before, after int) belief {
	l, r := ignorance, ignorance
	if before >= 0 {
		l = m.after(m.left[before], x-m.nodes[before])
	}
	if after < len(m.nodes) {
		r = m.after(m.right[after], m.nodes[after]-x)
	}
	variance := 1 / (1/l.variance + 1/r.variance - 1)
	return belief{
		variance * (l.mean/l.variance + r.mean/r.variance), variance,
		variance * (l.lack/l.variance + r.lack/r.variance - 1),
	}
}

// FitMarkov minimises ‖y − Kα − b‖² + λαᵀKα, for λ > 0.
func FitMarkov(x, y []float64, rate, lambda float64, intercept bool) *Markov {
	m := &Markov{rate: rate, lambda: lambda}
	if intercept {
		m.Intercept = floats.Min(y)/2 + floats.Max(y)/2
	}
	sorted, order := slices.Clone(x), make([]int, len(x))
	floats.ArgsortStable(sorted, order)
	var means, counts []float64 // of the points at each node
	nodeOf := make([]int, len(x))
	for k, i := range order {
		if k == 0 || sorted[k] != sorted[k-1] {
			m.nodes, means, counts = append(m.nodes, sorted[k]), append(means, 0), append(counts, 0)
		}
		node := len(m.nodes) - 1
		nodeOf[i], means[node], counts[node] = node, means[node]+(y[i]-m.Intercept), counts[node]+1
	}
	floats.Div(means, counts)
	m.Residuals = make([]float64, len(y))
	for i, node := range nodeOf {
		m.Residuals[i] = y[i] - m.Intercept - means[node]
	}
	if b, cost := m.filter(means, counts); intercept {
		floats.AddConst(-b, means)
		m.Intercept, m.levelCost = m.Intercept+b, cost
		m.filter(means, counts)
	}
	// A node's α follows from how well the others predict it. The sum of squares is αᵀKα, by K's Cholesky factor.
	alpha, tail := make([]float64, len(means)), 0.0
	for k, node := range slices.Backward(m.nodes) {
		others := m.around(node, k-1, k+1)
		alpha[k] = (means[k] - others.mean) / (others.variance + lambda/counts[k])
		tail += alpha[k]
		fresh := ignorance
		if k > 0 {
			fresh = m.after(belief{mean: 1}, node-m.nodes[k-1])
		}
		m.NormSquared, tail = m.NormSquared+fresh.variance*tail*tail, fresh.mean*tail
	}
	for i, node := range nodeOf {
		m.Residuals[i] += alpha[node] * lambda / counts[node]
	}
	return m
}

// filter runs from both ends. It returns the best constant to take out of the targets, and 1ᵀ(K + λI)⁻¹1.
func (m *Markov) filter(targets, counts []float64) (b, cost float64) {
	n := len(m.nodes)
	m.left, m.right = make([]belief, n), make([]belief, n)
	for i, j := 0, n-1; i < n; i, j = i+1, j-1 {
		l, r := ignorance, ignorance
		if i > 0 {
			l, r = m.after(m.left[i-1], m.nodes[i]-m.nodes[i-1]), m.after(m.right[j+1], m.nodes[j+1]-m.nodes[j])
		}
		m.left[i], m.right[j] = l.seeing(targets[i], m.lambda/counts[i]), r.seeing(targets[j], m.lambda/counts[j])
		total := l.variance + m.lambda/counts[i]
		b, cost = b+l.lack*(targets[i]-l.mean)/total, cost+l.lack*l.lack/total
	}
	return b / cost, cost
}

func (m *Markov) beliefAt(x float64) belief {
	after, _ := slices.BinarySearch(m.nodes, x)
	return m.around(x, after-1, after)
}

// At evaluates the fit.
func (m *Markov) At(x float64) float64 { return m.Intercept + m.beliefAt(x).mean }

// Variances implements Curve.
func (m *Markov) Variances(_ context.Context, xs []float64) ([]float64, error) {
	variances := make([]float64, len(xs))
	for i, x := range xs {
		b := m.beliefAt(x)
		if m.levelCost > 0 {
			b.variance += b.lack * b.lack / m.levelCost
		}
		variances[i] = b.variance / m.lambda
	}
	return variances, nil
}
