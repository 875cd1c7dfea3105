package analysis

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/study"
)

// MaxHeatMapPoints is the most fitted points for which cross-validation also varies γ, which takes hundreds of fits more.
const MaxHeatMapPoints = 400

// Validation is the fit in focus, cross-validated across one of its parameters.
type Validation struct {
	*study.Scores
	Varied, Gamma models.Parameter
	// TooMany says that there would be a heat map with fewer points.
	TooMany bool
}

// Varied lists the parameters across which a fit can be studied.
func (f *Fit) Varied() []models.Parameter { return study.Varied(f.Request.Model, f.Request.Params) }

// choose returns the parameter of that name, or else the first.
func choose(options []models.Parameter, name string) (models.Parameter, error) {
	if len(options) == 0 {
		return models.Parameter{}, &Obstacle{Message: "This fit has no setting to vary."}
	}
	return options[max(0, slices.IndexFunc(options, func(p models.Parameter) bool { return p.Name == name }))], nil
}

// softened adds to an obstacle the way out of it that a hard margin has.
func softened(fit *Fit, err error) error {
	if !fit.Hard() {
		return err
	}
	strength, _ := fit.Form.Parameter(fit.Form.Spec.Strength)
	return &Obstacle{Message: err.Error(), Remedy: models.Params{strength.Unless: false}, Offer: "Use a soft margin"}
}

// Validated returns the parameter across which the fit in focus is cross-validated.
func (e *Evaluation) Validated() (models.Parameter, error) {
	if e.Focus == nil {
		return choose(nil, "")
	}
	return choose(e.Focus.Varied(), e.Cell.Study.Vary)
}

// CrossValidate computes the Cross-validate tab.
func (e *Evaluation) CrossValidate(ctx context.Context, progress Progress) (*Validation, error) {
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	v := &Validation{}
	if v.Varied, err = e.Validated(); err != nil {
		return nil, softened(fit, err)
	}
	cv := study.CrossValidation{
		Request: fit.Request, Parameter: v.Varied.Name, Folds: e.Cell.Study.Folds, Seed: uint64(e.Cell.Study.FoldSeed),
	}
	if gamma, has := fit.Form.Parameter("gamma"); has && v.Varied.Name != gamma.Name {
		if v.Gamma, v.TooMany = gamma, len(fit.Whole().Sample.Used()) > MaxHeatMapPoints; !v.TooMany {
			cv.Gammas = study.GammaGrid(fit.Request)
		}
	}
	v.Scores, err = study.CrossValidate(ctx, cv, progress)
	return v, err
}

// validationErrorOf cross-validates a request at its own settings.
func validationErrorOf(ctx context.Context, request models.Request, folds int, seed uint32) (float64, bool) {
	for _, p := range study.Varied(request.Model, request.Params) {
		if request.Params[p.Name] == nil {
			continue
		}
		scores, err := study.CrossValidate(ctx, study.CrossValidation{
			Request: request, Parameter: p.Name, Values: []float64{request.Params.Number(p.Name)}, Folds: folds, Seed: uint64(seed),
		}, nil)
		unconverged := func(w models.Warning) bool { return w.Code == study.WarnNotConverged }
		if err != nil || slices.ContainsFunc(scores.Warnings, unconverged) {
			break
		}
		return scores.Validation.Mean[0], true
	}
	return 0, false
}
