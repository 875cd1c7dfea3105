package analysis

import (
	"math"

	"marginalia/models"
)

// The names under Show of what a classifier's figure can carry of its mathematics.
const (
	ShowW      = "w"
	ShowWidth  = "width"
	ShowLevels = "levels"
	ShowAlpha  = "alpha"
	ShowForces = "forces"
	ShowValues = "values"
	ShowField  = "field"
	ShowProbe  = "probe"
)

// nearBound is the share of its price within which an α counts as at the bound.
const nearBound = 1e-6

// Offers reports whether the fit has what one of those overlays draws. It needs one f, and so one machine.
func (f *Fit) Offers(overlay string) bool {
	if f == nil || !f.Sample.Classified || f.Several() {
		return false
	}
	straight, margins := f.Form.Kernel.Straight, f.Has(models.OffersMargins)
	switch overlay {
	case ShowProbe:
		return true
	case ShowW:
		return straight
	case ShowWidth, ShowForces:
		return straight && margins
	}
	return margins
}

// Slab returns the f of a linear classifier that has a boundary.
func (f *Fit) Slab() (Slab, bool) {
	if !f.OK() || !f.Offers(ShowW) || f.Boundless() || f.Line == nil {
		return Slab{}, false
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
	return along(e.View.X, 0.62), along(e.View.Y, 0.68)
}
