package analysis

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"marginalia/models"
	"marginalia/models/notation"
)

// Sentence says what the figure shows. It is made from the result, and empty where nothing true can be said.
func (e *Evaluation) Sentence() string {
	lead := e.Lead()
	switch {
	case lead == nil || lead.Provisional():
		return ""
	case e.Classified:
		return e.boundarySentence(lead)
	case e.Flattened > 0:
		strength, _ := lead.Form.Parameter(lead.Form.Spec.Strength)
		return fmt.Sprintf("At %s the penalty has flattened %s.", notation.Setting(strength, lead.Params[strength.Name]), lead.Title)
	case lead.Has(models.OffersTube):
		return tubeSentence(lead)
	case e.Inputs() > 1 && lead.Flat() && !lead.Unsettled():
		return e.inputsSentence(lead)
	case lead.isLine():
		return e.lineSentence(lead)
	}
	return e.curveSentence(lead)
}

// subject names a fit where a sentence needs a noun. It says what differs, lest the model alone get the credit.
func (f *Fit) subject() string {
	if f.differences == "" {
		return f.Title
	}
	return f.Title + " (" + f.differences + ")"
}

func (e *Evaluation) lineSentence(lead *Fit) string {
	base := e.baseline()
	slope, _ := base.LineSlope()
	unit := slopeUnit(e.Data.XScale(), e.Data.YScale())
	text := fmt.Sprintf("%s finds a slope of %s%s.", base.subject(), notation.Brief(slope), unit)
	it := "it"
	if other, ok := e.Ghost.LineSlope(); ok && !e.Ghost.Unsettled() {
		text = e.pullSentence(base, slope, other)
		// The pull ends on the slope with the outliers, which is not the one fitted when they are left out.
		if e.Excluding {
			it = "the " + notation.Brief(slope)
		}
	}
	rival := lead
	if lead == base && len(e.Fits) == 2 && !e.SideBySide() {
		rival = e.Fits[1-base.Index]
	}
	if rival == base || !rival.isLine() || rival.Sample != base.Sample {
		return text
	}
	other, _ := rival.LineSlope()
	shrinks := rival.Has(models.OffersBudget) && base.Penalty == 0 && base.Has(models.OffersNormalEquation)
	switch {
	case notation.Brief(other) == notation.Brief(slope):
		return text + fmt.Sprintf(" %s all but agrees.", rival.subject())
	case shrinks && math.Abs(other) < math.Abs(slope):
		return text + fmt.Sprintf(" %s shrinks %s to %s.", rival.subject(), it, notation.Brief(other))
	}
	return text + fmt.Sprintf(" %s gives %s.", rival.subject(), notation.Brief(other))
}

func (e *Evaluation) pullSentence(fit *Fit, slope, other float64) string {
	with, without, verb := slope, other, "pull"
	count := e.Data.Outliers()
	switch {
	case e.Excluding:
		with, without, verb = other, slope, "would pull"
	case count == 1:
		verb = "pulls"
	}
	if notation.Brief(with) == notation.Brief(without) {
		return fmt.Sprintf("With or without what is marked, the %s slope is %s.", fit.subject(), notation.Brief(with))
	}
	direction := "up"
	if with < without {
		direction = "down"
	}
	return fmt.Sprintf("%s %s the %s slope from %s %s to %s.",
		notation.Spelled(count, "outlier"), verb, fit.subject(), notation.Brief(without), direction, notation.Brief(with))
}

func (e *Evaluation) curveSentence(lead *Fit) string {
	if len(e.Used()) < 2 {
		return ""
	}
	miss := func(rmse *float64) string { return notation.Brief(e.Tidy(*rmse)) }
	text := fmt.Sprintf("%s misses the fitted points by %s (RMSE)", lead.subject(), miss(lead.Metrics.RMSE))
	if test := lead.Metrics.TestRMSE; test != nil {
		return text + fmt.Sprintf(", and the test points by %s.", miss(test))
	}
	if first := e.Fits[0]; first != lead && first.OK() && first.Sample == lead.Sample {
		return text + fmt.Sprintf(", and %s by %s.", first.subject(), miss(first.Metrics.RMSE)) + featuresSentence(lead, first)
	}
	return text + "."
}

// featuresSentence tells of two polynomials in several inputs that do not weigh the same features.
func featuresSentence(a, b *Fit) string {
	first, second := a.featureCount(), b.featureCount()
	if a.Sample.Inputs() == 1 || first == second || first == 0 || second == 0 {
		return ""
	}
	return fmt.Sprintf(" The first has %s features, and the second %s.", notation.Brief(first), notation.Brief(second))
}

// featureCount counts a regression's features besides the constant. It is 0 where they have no end.
func (f *Fit) featureCount() float64 {
	if !f.Kernel().Powers {
		return float64(len(f.Penalised()))
	}
	inputs, degree := float64(f.Sample.Inputs()), f.Params.Number("degree")
	if f.Params.Number("coef0") == 0 { // only the products of the highest degree are left
		return math.Round(combin.GeneralizedBinomial(inputs+degree-1, degree))
	}
	return math.Round(combin.GeneralizedBinomial(inputs+degree, degree)) - 1
}

// holders counts the support vectors, and those of them whose α is not 0. Only those hold the fit.
// A fit of several machines has no α of its own.
func (f *Fit) holders() (holding, ringed int) {
	const rounding = 1e-7
	least := rounding * floats.Norm(f.Alpha, math.Inf(1))
	for i, role := range f.Roles {
		if !role.Supports() || f.Several() {
			continue
		}
		if ringed++; math.Abs(f.Alpha[i]) > least {
			holding++
		}
	}
	return holding, ringed
}

func (e *Evaluation) boundarySentence(fit *Fit) string {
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
		score = fmt.Sprintf("%s gets %s right.", fit.subject(), count)
	}
	if fit.IsMachine() {
		score = fmt.Sprintf("This machine, %s, gets %s right.", fit.Machine().Title(), count)
	}
	roles := fit.CountRoles()
	holding, ringed := fit.holders()
	switch sole := fit.solePrediction(); {
	case sole != "":
		return fmt.Sprintf("Every point is predicted as %s, so no boundary runs between them. %s", sole, score)
	case fit.Several():
		return fit.electionSentence() + " " + score
	case fit.Has(models.OffersProbabilities):
		return "Every point pulls on this boundary, where both sides are equally likely. " + score
	case holding < ringed && !fit.Kernel().Indefinite:
		return fmt.Sprintf("Of the %d ringed points, the %d with α above 0 hold the boundary. %s", ringed, holding, score)
	case e.hasLogisticRival(fit) && roles[models.RoleOutside] > 0 && !fit.Kernel().Indefinite:
		return "Only the ringed points hold this boundary, while every point pulls on logistic regression’s. " + score
	case fit.Kernel().Indefinite:
		return "This is one boundary that the " + fit.Kernel().Name + " kernel allows. " + score
	case !fit.Has(models.OffersMargins) || roles[models.RoleOutside] == 0:
		return "Every point has a say in this boundary. " + score
	case roles[models.RoleInside]+roles[models.RoleMisclassified] == 0:
		return fmt.Sprintf(
			"The margin is empty: the %d ringed points on its edges hold the boundary. %s",
			roles[models.RoleMargin],
			score,
		)
	}
	return "The ringed points hold the boundary. " + score
}

// solePrediction returns the class that a classifier gives to all its fitted points, if there is one.
func (f *Fit) solePrediction() string {
	used := f.Sample.Used()
	class := f.PredictedClass(used[0])
	if slices.ContainsFunc(used, func(i int) bool { return f.PredictedClass(i) != class }) {
		return ""
	}
	return class
}

// slopeUnit ends "a slope of 2" where the axes are not plain.
func slopeUnit(x, y notation.Scale) string {
	if x == notation.Log && y == notation.Log {
		return " on log–log axes"
	}
	rise := map[notation.Scale]string{notation.Dates: " years", notation.Hours: " hours", notation.Log: " in log₁₀ y"}
	run := map[notation.Scale]string{
		notation.Dates: " a year", notation.Hours: " an hour", notation.Log: " for each tenfold x",
	}
	return rise[y] + run[x]
}
