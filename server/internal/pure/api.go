package pure

import (
	"time"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/study"
	"marginalia/server/internal/web"
)

func fit(j *web.Job) (none web.Answer, err error) {
	request, err := web.Parse(j, models.ParseRequest)
	if err != nil {
		return none, err
	}
	return web.JSON(models.Fit(j.Ctx, request))
}

func crossValidate(j *web.Job) (none web.Answer, err error) {
	request, err := web.Parse(j, study.ParseCrossValidation)
	if err != nil {
		return none, err
	}
	return web.JSON(study.CrossValidate(j.Ctx, request, nil))
}

// compareTime is longer than a tab's, since tuning takes thousands of fits and no reader is waiting.
const compareTime = 30 * time.Second

func compare(j *web.Job) (none web.Answer, err error) {
	request, err := web.Parse(j, study.ParseComparison)
	if err != nil {
		return none, err
	}
	ctx, cancel := budget.WithTimeout(j.Ctx, compareTime)
	defer cancel()
	return web.JSON(study.Compare(ctx, request, nil))
}
