package analysis

import (
	"fmt"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
)

// tubeWidth names the parameter that is half a tube's height.
const tubeWidth = "epsilon"

var tubeRings = []Ring{
	{models.RoleEdge, "on the tube’s edge", "ξ = 0"},
	{models.RoleBeyond, "beyond it", "ξ > 0"},
}

// HalfTube returns ε, and whether the fit has a result with a tube.
func (f *Fit) HalfTube() (float64, bool) {
	if !f.OK() || !f.Has(models.OffersTube) {
		return 0, false
	}
	return f.Params.Number(tubeWidth), true
}

// holdsAll reports whether a level tube holds every point, so that none pulls on it.
func (f *Fit) holdsAll() bool { return f.Warned("tube_holds_all") }

func tubeSentence(fit *Fit) string {
	roles, count := fit.CountRoles(), len(fit.Sample.Used())
	half, _ := fit.HalfTube()
	within := roles[models.RoleWithin]
	holding, ringed := fit.holders()
	switch {
	case fit.holdsAll() || ringed == 0:
		return "" // the warning says it
	case within == 0:
		return fmt.Sprintf("No point lies inside the tube of ±%s, so all %d are support vectors of %s.",
			notation.Brief(half), count, fit.subject())
	case holding < ringed:
		return fmt.Sprintf("%s rests on %d of its %s: the others have α = 0. It ignores the %s inside its tube of ±%s.",
			fit.subject(), holding, notation.Plural(ringed, "ringed point"), notation.Plural(within, "point"),
			notation.Brief(half))
	}
	return fmt.Sprintf("%s rests on %s. It ignores the %s inside its tube of ±%s.", fit.subject(),
		notation.Plural(ringed, "ringed point"), notation.Plural(within, "point"), notation.Brief(half))
}

// narrowerTube offers the ε that suits the points, if that is less than the fit's.
func narrowerTube(fit *Fit) []Remedy {
	p, _ := fit.Form.Parameter(tubeWidth)
	usual := suggestions(fit).Number(tubeWidth)
	if half, _ := fit.HalfTube(); fit.Metrics.R2 == nil || usual >= half {
		return nil
	}
	return []Remedy{{"Use " + notation.Setting(p, usual), models.Params{tubeWidth: usual}}}
}

// middlePull returns the middle one of some points. Of a tube's it prefers a support vector, whose α is not 0.
func (f *Fit) middlePull(indices []int) int {
	if f.Has(models.OffersTube) {
		if pulling := slices.DeleteFunc(slices.Clone(indices), func(i int) bool { return f.Alpha[i] == 0 }); len(pulling) > 0 {
			indices = pulling
		}
	}
	return indices[len(indices)/2]
}

// dualOffset returns the b of f = Σ αᵢ k(xᵢ, ·) + b, whose kernel takes inputs in the units that were fitted.
func (f *Fit) dualOffset() float64 {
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

// tubeValues runs from a tube that holds hardly any point to one that holds about all.
func tubeValues(usual float64) (values []float64) {
	for _, factor := range []float64{0.1, 0.5, 1, 2, 4, 8} {
		values = append(values, notation.Round(factor*usual, 2))
	}
	return values
}
