// Package machine fits the models whose f is a weighted sum of kernels with a certificate: the SVM,
// support-vector regression and logistic regression. It knows points only as vectors.
package machine

import (
	"math"
	"slices"

	"marginalia/models/internal/kernel"
)

// Problem holds what all three share.
type Problem struct {
	Kernel kernel.Kernel
	Points kernel.Rows
	// Indefinite says that the kernel is not positive semi-definite.
	Indefinite bool
	// Origin, unless it is nil, is what was taken from the points, which lie far from 0 in the data's own
	// coordinates. It is for the linear kernel.
	Origin []float64
	// Hint, unless it is nil, holds an α for each point to start from.
	Hint []float64
}

// A Place says how a point stands to its margin, or to the nearer edge of a tube.
type Place int

// The places.
const (
	Clear   Place = iota // it has room to spare
	On                   // to within rounding error
	Short                // it has slack
	Crossed              // a classifier's point, on the wrong side of the boundary
)

// Solution is a fitted f = B + Height × Surface.
type Solution struct {
	// Surface is nil where the best w is 0. Faint then says that the kernel cannot tell the points apart.
	Surface   kernel.Surface
	B, Height float64
	Faint     bool

	NormSquared, Loss, Dual, Gap float64
	// Certified says that the gap proves the optimum, and Settled that the solver met its own conditions.
	Certified, Settled bool
	// Leeway is the width of the interval of best b, or 0 if b is unique.
	Leeway float64

	// For each point. Logistic regression has no Places or Slack, and only a tube has Residuals.
	Fitted, Alpha, Slack, Residuals []float64
	Places                          []Place
	// HoldsAll says that a level tube holds every point.
	HoldsAll bool
}

// report starts the solution of some points from a certificate, with f in units of height.
func (m *machine) report(c *certificate, points int, height float64) Solution {
	area := height * height
	s := Solution{
		Surface: m.back(m.surface(c)), B: height * c.b, Height: height,
		NormSquared: area * c.normSquared, Loss: area * c.loss, Dual: area * c.dual, Gap: c.gap,
		Certified: m.convex && c.gap <= certifiedGap, Settled: c.settled,
		Fitted: make([]float64, points), Alpha: make([]float64, points), Slack: make([]float64, points),
		Places: make([]Place, points),
	}
	if m.convex && !m.hard && c.loose() {
		s.Leeway = height * c.leeway
	}
	return s
}

// place judges by how much f meets a demand.
func (c *certificate) place(excess float64) Place {
	switch {
	case excess > c.tolerance:
		return Clear
	case excess >= -c.tolerance:
		return On
	}
	return Short
}

// The kernel cannot tell points apart whose squared distance in its features is below faintShare
// of their own squares, or below faintSize.
const faintShare, faintSize = 1e-6, 1e-140

// faint reports whether the kernel's values are all alike, on points that could have a boundary.
func (m *machine) faint() bool {
	var distance, net float64
	own, cancels, oneSpot := m.diagonal[0], true, !slices.Contains(m.stacked[1:], false)
	for i, sign := range m.signs {
		distance = max(distance, math.Abs(own+m.diagonal[i]-2*m.gram.At(0, i)))
		if net += sign * m.counts[i]; i+1 == len(m.signs) || !m.stacked[i+1] {
			cancels, net = cancels && net == 0, 0
		}
	}
	return !cancels && !oneSpot && distance <= faintShare*math.Abs(own)+faintSize
}
