package analysis

import "marginalia/models"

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
