package tabs

import (
	"context"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/study"
)

// MaxHeatMapPoints is the most fitted points for which cross-validation also varies γ, at hundreds of fits.
const MaxHeatMapPoints = 400

// Validation is the fit in focus, cross-validated across one of its parameters.
type Validation struct {
	*study.Scores
	Varied, Gamma models.Parameter
	// TooMany says that there would be a heat map with fewer points.
	TooMany bool
}

// softened adds to an obstacle the way out of it that a hard margin has.
func softened(fit *analysis.Fit, err error) error {
	if !fit.Hard() {
		return err
	}
	return &analysis.Obstacle{
		Message: err.Error(), Remedy: models.Params{fit.Strength().Unless: false}, Offer: "Use a soft margin",
	}
}

// Validated returns the parameter across which the fit in focus is cross-validated.
func Validated(e *analysis.Evaluation) (models.Parameter, error) {
	if e.Focus == nil {
		return choose(nil, "")
	}
	return choose(e.Focus.Varied(), e.Cell.Study.Vary)
}

// NewValidation computes the Cross-validate tab.
func NewValidation(ctx context.Context, e *analysis.Evaluation, soFar SoFar[Validation]) (*Validation, error) {
	fit, err := e.Need()
	if err != nil {
		return nil, err
	}
	v := &Validation{}
	if v.Varied, err = Validated(e); err != nil {
		return nil, softened(fit, err)
	}
	cv := study.CrossValidation{
		Request: fit.Request, Parameter: v.Varied.Name, Folds: e.Cell.Study.Folds, Seed: uint64(e.Cell.Study.FoldSeed),
	}
	if gamma, has := fit.Form.Parameter("gamma"); has && v.Varied.Name != gamma.Name {
		if v.Gamma, v.TooMany = gamma, len(fit.Whole().Sample.Used()) > MaxHeatMapPoints; !v.TooMany {
			cv.Gammas = study.Grid(fit.Request, gamma.Name)
		}
	}
	var stage *Validation
	cv.SoFar = func(s *study.Scores) { stage = &Validation{s, v.Varied, v.Gamma, v.TooMany} }
	v.Scores, err = study.CrossValidate(ctx, cv, func(done, total int) { soFar.tell(stage, done, total) })
	return v, err
}
