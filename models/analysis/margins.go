package analysis

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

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

// Ring is a role that is drawn around points.
type Ring struct {
	Role models.Role
	// Title is short, and Slack says what ξ is there.
	Title, Slack string
}

// Rings lists the roles of a fit's support vectors.
func (f *Fit) Rings() []Ring {
	if f.Has(models.OffersTube) {
		return tubeRings
	}
	if !f.Has(models.OffersMargins) {
		return nil
	}
	return []Ring{
		{models.RoleMargin, "on the margin", "ξ = 0"},
		{models.RoleInside, "inside it", "0 < ξ ≤ 1"},
		{models.RoleMisclassified, "misclassified", "ξ > 1"},
	}
}

// CountRoles counts the points in each role.
func (f *Fit) CountRoles() map[models.Role]int { return lists.Tally(f.Roles) }

// A ClassPrice is the price C of some of a fit's points, which also bounds their α.
type ClassPrice struct {
	// Class is "" where all points have the same price.
	Class string
	C     float64
}

// Bounds lists a classifier's prices: one for each class where they differ, and none for a hard margin.
func (f *Fit) Bounds() (bounds []ClassPrice) {
	if f.Prices == nil {
		return nil
	}
	var prices [models.MaxClasses]float64
	for _, i := range f.Sample.Used() {
		prices[f.Data.Points[i].Class] = f.Prices[i]
	}
	for class, name := range f.Data.Classes {
		if prices[class] > 0 {
			bounds = append(bounds, ClassPrice{name, prices[class]})
		}
	}
	if !slices.ContainsFunc(bounds, func(b ClassPrice) bool { return b.C != bounds[0].C }) {
		return []ClassPrice{{C: bounds[0].C}}
	}
	return bounds
}

func (b ClassPrice) String() string {
	return strings.TrimSuffix("C = "+notation.Brief(b.C)+" for "+b.Class, " for ")
}

// AtBound reports whether point i's α has reached its price, which differs by class where they are balanced.
func (f *Fit) AtBound(i int) bool {
	const nearBound = 1e-6 // of the price
	return f.Prices != nil && f.Prices[i] > 0 && math.Abs(f.Alpha[i]) >= (1-nearBound)*f.Prices[i]
}

// LeastMargin returns point i's lowest y·f in any machine that it takes part in.
func (f *Fit) LeastMargin(i int) float64 {
	least := math.Inf(1)
	for _, part := range f.Parts() {
		if part.Signs[i] != 0 {
			least = min(least, part.Signs[i]*part.Fitted[i])
		}
	}
	return least
}
