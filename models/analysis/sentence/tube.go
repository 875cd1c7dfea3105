package sentence

import (
	"fmt"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
)

// holdsAll reports whether a level tube holds every point, so that none pulls on it.
func holdsAll(fit *analysis.Fit) bool { return fit.Warned("tube_holds_all") }

// narrower offers the ε that suits the points, if that is less than the fit's.
func narrower(fit *analysis.Fit) []Remedy {
	p, _ := fit.Form.Parameter(analysis.TubeWidth)
	usual := fit.Suggestions().Number(p.Name)
	if fit.Metrics.R2 == nil || usual >= fit.Params.Number(p.Name) {
		return nil
	}
	return []Remedy{use(p, usual)}
}

func tubeSentence(fit *analysis.Fit) string {
	roles, count := fit.CountRoles(), len(fit.Sample.Used())
	half, _ := fit.HalfTube()
	within := roles[models.RoleWithin]
	holding, ringed := holders(fit)
	switch {
	case holdsAll(fit) || ringed == 0:
		return "" // the warning says it
	case within == 0:
		return fmt.Sprintf("No point lies inside the tube of ±%s, so all %d are support vectors of %s.",
			notation.Brief(half), count, fit.Subject())
	case holding < ringed:
		return fmt.Sprintf("%s rests on %d of its %s: the others have α = 0. It ignores the %s inside its tube of ±%s.",
			fit.Subject(), holding, notation.Plural(ringed, "ringed point"), notation.Plural(within, "point"),
			notation.Brief(half))
	}
	return fmt.Sprintf("%s rests on %s. It ignores the %s inside its tube of ±%s.", fit.Subject(),
		notation.Plural(ringed, "ringed point"), notation.Plural(within, "point"), notation.Brief(half))
}
