package sentence

import (
	"fmt"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
)

// electionSentence says how a fit of several machines decides.
func electionSentence(f *analysis.Fit) string {
	if !f.Votes() {
		return fmt.Sprintf("Each of the %d classes is set against the rest, and the largest f wins.", len(f.Classes))
	}
	return fmt.Sprintf("Each of the %d pairs of classes casts a vote, and the most votes win.", len(f.Machines))
}

// hasLogisticRival reports whether a fit with probabilities stands beside this one, on the same points.
func hasLogisticRival(e *analysis.Evaluation, fit *analysis.Fit) bool {
	return slices.ContainsFunc(e.Succeeded(), func(other *analysis.Fit) bool {
		return other.Has(models.OffersProbabilities) && other.Sample.Key == fit.Sample.Key
	})
}

func boundarySentence(e *analysis.Evaluation, fit *analysis.Fit) string {
	if fit.Boundless() {
		return ""
	}
	if threshold := e.Threshold(fit); threshold != 0 {
		return fmt.Sprintf("The threshold has moved the boundary from f = 0 to f = %s. The fit itself is unchanged.",
			notation.Brief(threshold))
	}
	right, of := fit.RightCount()
	count := fmt.Sprintf("%d of %d", right, of)
	if right == of && of == 2 {
		count = "both"
	} else if right == of {
		count = fmt.Sprintf("all %d", of)
	}
	score := fmt.Sprintf("It gets %s right.", count)
	if len(e.Fits) > 1 {
		score = fmt.Sprintf("%s gets %s right.", fit.Subject(), count)
	}
	if fit.IsMachine() {
		score = fmt.Sprintf("This machine, %s, gets %s right.", fit.Machine().Title(), count)
	}
	roles := fit.CountRoles()
	holding, ringed := holders(fit)
	switch sole := solePrediction(fit); {
	case sole != "":
		return fmt.Sprintf("Every point is predicted as %s, so no boundary runs between them. %s", sole, score)
	case fit.Several():
		return electionSentence(fit) + " " + score
	case fit.Has(models.OffersProbabilities):
		return "Every point pulls on this boundary, where both sides are equally likely. " + score
	case holding < ringed && !fit.Kernel().Indefinite:
		return fmt.Sprintf("Of the %d ringed points, the %d with α above 0 hold the boundary. %s", ringed, holding, score)
	case hasLogisticRival(e, fit) && roles[models.RoleOutside] > 0 && !fit.Kernel().Indefinite:
		return "Only the ringed points hold this boundary, while every point pulls on logistic regression’s. " + score
	case fit.Kernel().Indefinite:
		return "This is one boundary that the " + fit.Kernel().Name + " kernel allows. " + score
	case !fit.Has(models.OffersMargins) || roles[models.RoleOutside] == 0:
		return "Every point has a say in this boundary. " + score
	case roles[models.RoleInside]+roles[models.RoleMisclassified] == 0:
		return fmt.Sprintf("The margin is empty: the %d ringed points on its edges hold the boundary. %s",
			roles[models.RoleMargin], score)
	}
	return "The ringed points hold the boundary. " + score
}

// solePrediction returns the class that a classifier gives to all its fitted points, if there is one.
func solePrediction(f *analysis.Fit) string {
	used := f.Sample.Used()
	class := f.PredictedClass(used[0])
	if slices.ContainsFunc(used, func(i int) bool { return f.PredictedClass(i) != class }) {
		return ""
	}
	return class
}
