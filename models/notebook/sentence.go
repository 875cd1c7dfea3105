package notebook

import (
	"fmt"
	"math"

	"marginalia/models"
)

// Sentence says what the figure shows. It is made from the result, and empty where nothing true can be said.
func (e *Evaluation) Sentence() string {
	switch {
	case e.Lead == nil || e.Lead.Provisional():
		return ""
	case e.Cell.Type == SVM:
		return e.svmSentence()
	}
	if _, straight := e.Lead.Slope(); straight && !e.Lead.Warned("not_unique") {
		return e.lineSentence()
	}
	return e.curveSentence()
}

func (e *Evaluation) lineSentence() string {
	slope, _ := e.Lead.Slope()
	unit := ""
	if e.Data.XDate {
		unit = " a year"
	}
	text := fmt.Sprintf("%s finds a slope of %s%s.", e.Lead.Title, Number(slope, 3), unit)
	if other, ok := e.Ghost.Slope(); ok && !e.Ghost.Warned("not_unique") {
		text = e.pullSentence(slope, other)
	}
	if e.Lead.Name != models.OLS {
		return text
	}
	if huber, ok := e.Fit(models.Huber).Slope(); ok {
		return text + fmt.Sprintf(" Huber gives %s.", Number(huber, 3))
	}
	// The pull ends on the slope with the outliers, which is not the one fitted when they are left out.
	subject := "it"
	if e.Ghost != nil && e.Cell.ExcludeOutliers {
		subject = "the " + Number(slope, 3)
	}
	ridge, ok := e.Fit(models.Ridge).Slope()
	switch {
	case !ok:
		return text
	case Number(ridge, 3) == Number(slope, 3) || math.Abs(ridge) > math.Abs(slope):
		return text + " At this λ, ridge all but agrees."
	}
	return text + fmt.Sprintf(" Ridge shrinks %s to %s.", subject, Number(ridge, 3))
}

func (e *Evaluation) pullSentence(slope, other float64) string {
	with, without, verb := slope, other, "pull"
	count := e.Data.Outliers()
	switch {
	case e.Cell.ExcludeOutliers:
		with, without, verb = other, slope, "would pull"
	case count == 1:
		verb = "pulls"
	}
	if Number(with, 3) == Number(without, 3) {
		return fmt.Sprintf("With or without what is marked, the %s slope is %s.", e.Lead.Title, Number(with, 3))
	}
	direction := "up"
	if with < without {
		direction = "down"
	}
	return fmt.Sprintf("%s %s the %s slope from %s %s to %s.", spelled(count, "outlier"), verb, e.Lead.Title, Number(without, 3), direction, Number(with, 3))
}

func (e *Evaluation) curveSentence() string {
	lead := e.Lead
	if lead.Metrics.RMSE == nil || len(e.Fitted()) < 2 {
		return ""
	}
	text := fmt.Sprintf("%s misses the fitted points by %s (RMSE)", fitTitles[lead.Model], Number(e.Tidy(*lead.Metrics.RMSE), 3))
	if test := lead.Metrics.TestRMSE; test != nil {
		return text + fmt.Sprintf(", and the test points by %s.", Number(e.Tidy(*test), 3))
	}
	if ols := e.Fit(models.OLS); ols != nil && ols != lead && ols.Metrics.RMSE != nil {
		return text + fmt.Sprintf(", and OLS by %s.", Number(e.Tidy(*ols.Metrics.RMSE), 3))
	}
	return text + "."
}

// Tidy returns 0 for a difference in y that is only rounding noise.
func (e *Evaluation) Tidy(difference float64) float64 {
	if math.Abs(difference) < 1e-12*(e.View.Y[1]-e.View.Y[0]) {
		return 0
	}
	return difference
}

func (e *Evaluation) svmSentence() string {
	fit, fitted := e.Lead, len(e.Fitted())
	if fit.Warned("no_boundary") || fit.Metrics.Accuracy == nil {
		return ""
	}
	right := int(math.Round(*fit.Metrics.Accuracy * float64(fitted)))
	score := fmt.Sprintf("It gets %d of %d right.", right, fitted)
	if right == fitted && fitted == 2 {
		score = "It gets both right."
	} else if right == fitted {
		score = fmt.Sprintf("It gets all %d right.", fitted)
	}
	roles := fit.CountRoles()
	switch {
	case fit.Warned("not_convex"):
		return "This is one boundary that the sigmoid kernel allows. " + score
	case roles[models.RoleOutside] == 0:
		return "Every point has a say in this boundary. " + score
	case roles[models.RoleInside]+roles[models.RoleMisclassified] == 0:
		return fmt.Sprintf("The margin is empty: the %d ringed points on its edges hold the boundary. %s", roles[models.RoleMargin], score)
	}
	return "The ringed points hold the boundary. " + score
}
