package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// nearBound is the share of its price within which an α counts as at the bound.
const nearBound = 1e-6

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

// Gradient returns W.
func (s Slab) Gradient() [2]float64 { return s.W }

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

// Slab returns the f of a linear classifier that has a boundary, on the figure's axes. A slice has none, since w
// leaves its plane.
func (f *Fit) Slab() (Slab, bool) {
	if !f.OK() || !f.Sample.Classified || f.Several() || !f.Form.Kernel.Straight || f.Boundless() || f.Line == nil {
		return Slab{}, false
	}
	if f.Sample.Wide() {
		s := Slab{W: [2]float64{floats.Norm(f.FittedWeights, 2), 0}, Scale: [2]float64{1, 1}}
		return s, f.Sample.SeenAlong() && s.Norm()*s.Norm() > 0
	}
	_, scale := f.Scaling()
	s := Slab{F: f.Line.Intercept, Origin: [2]float64(f.Line.Centre), W: [2]float64(f.Line.Weights), Scale: scale}
	return s, s.Norm()*s.Norm() > 0
}

// AtBound reports whether point i's α has reached its price, which differs by class where they are balanced.
func (f *Fit) AtBound(i int) bool {
	return f.Prices != nil && f.Prices[i] > 0 && math.Abs(f.Alpha[i]) >= (1-nearBound)*f.Prices[i]
}

// ProbePlace returns where a classifier's f is read: where the probe was put, or else near the middle of the view.
func (e *Evaluation) ProbePlace() (x, y float64) {
	if s := e.Cell.Study; s.Probe != nil && s.ProbeY != nil {
		return *s.Probe, *s.ProbeY
	}
	return Along(e.View.X, 0.62), Along(e.View.Y, 0.68)
}
