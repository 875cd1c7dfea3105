package analysis

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
)

// TubeWidth names the parameter that is half a tube's height.
const TubeWidth = "epsilon"

var tubeRings = []Ring{
	{models.RoleEdge, "on the tube’s edge", "ξ = 0"},
	{models.RoleBeyond, "beyond it", "ξ > 0"},
}

// HalfTube returns ε, and whether the fit has a result with a tube.
func (f *Fit) HalfTube() (float64, bool) {
	if !f.OK() || !f.Has(models.OffersTube) {
		return 0, false
	}
	return f.Params.Number(TubeWidth), true
}

// HoldsAll reports whether a level tube holds every point, so that none pulls on it.
func (f *Fit) HoldsAll() bool { return f.Warned("tube_holds_all") }

// narrowerTube offers the ε that suits the points, if that is less than the fit's.
func narrowerTube(fit *Fit) []Remedy {
	p, _ := fit.Form.Parameter(TubeWidth)
	usual := fit.Suggestions().Number(TubeWidth)
	if half, _ := fit.HalfTube(); fit.Metrics.R2 == nil || usual >= half {
		return nil
	}
	return []Remedy{{"Use " + notation.Setting(p, usual), models.Params{TubeWidth: usual}}}
}

// MiddlePoint returns the middle one of some points. Of a tube's it prefers a support vector, whose α is not 0.
func (f *Fit) MiddlePoint(indices []int) int {
	if f.Has(models.OffersTube) {
		pulling := slices.DeleteFunc(slices.Clone(indices), func(i int) bool { return f.Alpha[i] == 0 })
		if len(pulling) > 0 {
			indices = pulling
		}
	}
	return indices[len(indices)/2]
}

// DualOffset returns the b of f = Σ αᵢ k(xᵢ, ·) + b, whose kernel takes inputs in the units that were fitted.
func (f *Fit) DualOffset() float64 {
	if weights, b := f.FeatureWeights(); weights != nil {
		return b
	}
	if !f.Has(models.OffersTube) || !f.Kernel().Straight {
		return f.Intercept
	}
	centre, _ := f.InputScaling()
	return f.Predict(models.Point{X: centre[0], Inputs: models.NewInputs(centre[1:]...)})
}

// TubeSums are the sums in the dual of a tube.
type TubeSums struct {
	// Targets is Σ αᵢyᵢ, and Up and Down are Σ |αᵢ| over the positive and the negative α.
	Targets, Up, Down float64
}

// TubeSums adds up the multipliers of a fit with a tube.
func (f *Fit) TubeSums() (sums TubeSums) {
	// Since Σ α = 0, y's level adds nothing but rounding.
	level := f.MeanPoint().Y
	for _, i := range f.Sample.Used() {
		sums.Targets += f.Alpha[i] * (f.Sample.Points[i].Y - level)
		sums.Up, sums.Down = sums.Up+math.Max(f.Alpha[i], 0), sums.Down+math.Max(-f.Alpha[i], 0)
	}
	return sums
}
