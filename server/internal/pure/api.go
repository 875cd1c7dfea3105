package pure

import (
	"net/http"
	"time"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/study"
	"marginalia/server/internal/web"
)

func fit(j *web.Job) error {
	request, err := web.Parse(j, models.ParseRequest)
	if err != nil {
		return err
	}
	result, err := models.Fit(j.Ctx, request)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, result)
}

func crossValidate(j *web.Job) error {
	request, err := web.Parse(j, study.ParseCrossValidation)
	if err != nil {
		return err
	}
	scores, err := study.CrossValidate(j.Ctx, request, nil)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, scores)
}

// compareTime is longer than a tab's, since tuning takes thousands of fits and no reader is waiting.
const compareTime = 30 * time.Second

func compare(j *web.Job) error {
	request, err := web.Parse(j, study.ParseComparison)
	if err != nil {
		return err
	}
	ctx, cancel := budget.WithTimeout(j.Ctx, compareTime)
	defer cancel()
	standings, err := study.Compare(ctx, request, nil)
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, standings)
}
