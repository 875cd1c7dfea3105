package models_test

import (
	"context"
	"testing"

	"marginalia/models"
)

// This file uses every exported name of release 32854b7, with the type that it had. If it stops compiling,
// so do the programs that were written against that release.

func is[T any](T) {}

func zero[T any]() (value T) { return value }

var (
	_ = models.Equation{
		Centre: zero[float64](), Scale: zero[float64](), Coefficients: zero[[]float64](),
	}
	_ = models.Error{
		Code: zero[string](), Message: zero[string](), Remedy: zero[string](),
	}
	_ = models.Influence{
		Leverage: zero[[]float64](), Cooks: zero[[]float64](), Freedom: zero[float64](),
	}
	_ = models.Inputs{}
	_ = models.Interval{
		Confidence: zero[[2]float64](), Prediction: zero[[2]float64](),
	}
	_ = models.KernelSpec{
		Name: zero[string](), Title: zero[string](), Parameters: zero[[]models.Parameter](), Straight: zero[bool](),
		Powers: zero[bool](), Indefinite: zero[bool](), Width: zero[func(models.Params) float64](),
	}
	_ = models.Knot{
		Lambda: zero[float64](), Weights: zero[[]float64](), Loss: zero[float64](),
	}
	_ = models.Line{
		Centre: zero[[]float64](), Weights: zero[[]float64](), Intercept: zero[float64](),
	}
	_ = models.Metrics{
		R2: zero[*float64](), RMSE: zero[*float64](), Accuracy: zero[*float64](), MarginWidth: zero[*float64](),
		SupportVectors: zero[*int](), TestRMSE: zero[*float64](), TestAccuracy: zero[*float64](),
	}
	_ = models.Offer(zero[uint]())
	_ = models.Parameter{
		Name: zero[string](), Label: zero[string](), Help: zero[string](), Kind: zero[string](),
		Default: zero[any](), Min: zero[float64](), Max: zero[float64](), SliderMin: zero[float64](),
		SliderMax: zero[float64](), Log: zero[bool](), Low: zero[string](), High: zero[string](),
		Choices: zero[[]string](), Symbol: zero[string](), Smoother: zero[int](), Own: zero[bool](),
		Minor: zero[bool](), Unless: zero[string](),
	}
	_ = models.Params(zero[map[string]any]())
	_ = models.Path(zero[[]models.Knot]())
	_ = models.PointLoss{
		Title: zero[string](), Formula: zero[string](), At: zero[func(models.Params, float64) float64](),
	}
	_ = models.Point{
		X: zero[float64](), Y: zero[float64](), Inputs: zero[models.Inputs](), Class: zero[string](),
		Outlier: zero[bool](), Test: zero[bool](),
	}
	_ = models.Recall{
		Class: zero[string](), Points: zero[int](), Recall: zero[float64](), TestPoints: zero[int](),
		TestRecall: zero[*float64](),
	}
	_ = models.Recipe{
		Imports: zero[[]string](), Body: zero[string](),
	}
	_ = models.Request{
		Model: zero[string](), Params: zero[models.Params](), Points: zero[[]models.Point](),
		ExcludeOutliers: zero[bool](), Predict: zero[[]models.Point](), Interval: zero[float64](),
		InputNames: zero[[]string](), Hint: zero[[][]float64](),
	}
	_ = models.Result{
		Model: zero[string](), Params: zero[models.Params](), Objective: zero[float64](), Converged: zero[bool](),
		Predictions: zero[[]float64](), Labels: zero[[]string](), Intercept: zero[float64](),
		Weights: zero[[]float64](), FittedWeights: zero[[]float64](), Polynomial: zero[*models.Equation](),
		Line: zero[*models.Line](), Intervals: zero[[]models.Interval](), StandardErrors: zero[[]float64](),
		Alpha: zero[[]float64](), Slack: zero[[]float64](), Roles: zero[[]models.Role](),
		DualityGap: zero[*float64](), Metrics: zero[models.Metrics](), Warnings: zero[[]models.Warning](),
		Classes: zero[[]string](), Recall: zero[[]models.Recall](), Machines: zero[[]*models.Result](),
		Sides: zero[[]int](), Predicted: zero[[]int](), Tied: zero[[]bool](), Signs: zero[[]float64](),
		Prices: zero[[]float64](), Fitted: zero[[]float64](), Loss: zero[float64](), Penalty: zero[float64](),
		NormSquared: zero[float64](), Dual: zero[float64](),
	}
	_ = models.Role(zero[string]())
	_ = models.Spec{
		Name: zero[string](), Title: zero[string](), Help: zero[string](), Task: zero[models.Task](),
		Parameters: zero[[]models.Parameter](), Strength: zero[string](), Offers: zero[models.Offer](),
		WithKernel: zero[string](), Objective: zero[func(models.Params) string](), Loss: zero[models.PointLoss](),
		Suggest: zero[func(*models.Result) models.Params](), Python: zero[func(*models.Result) models.Recipe](),
		Fit: zero[func(context.Context, *models.Result) error](),
	}
	_ = models.Task(zero[string]())
	_ = models.Warning{
		Code: zero[string](), Message: zero[string](),
	}
)

var _ = func() {
	is[func(string, []models.Point, bool) float64](models.DefaultGamma)
	is[func(string, string, ...any) error](models.Errorf)
	is[func(context.Context, models.Request) (*models.Result, error)](models.Fit)
	is[func(string) (*models.Spec, error)](models.Lookup)
	is[func(string) *models.KernelSpec](models.LookupKernel)
	is[func() []string](models.Models)
	is[func(...float64) models.Inputs](models.NewInputs)
	is[func(string, string) []models.Parameter](models.Parameters)
	is[func([]byte) (models.Request, error)](models.ParseRequest)
	is[func(float64) float64](models.Probability)
	is[func(models.Spec)](models.Register)
	is[func([]string)](models.SortClasses)
	is[func() []*models.Spec](models.Specs)
	is[func(models.Request) models.Params](models.Suggest)
	is[func(context.Context, models.Request) ([]int, error)](models.SuggestOutliers)
	is[func(*models.Error) string]((*models.Error).Error)
	is[func(models.Inputs, int) float64](models.Inputs.At)
	is[func(models.Inputs) int](models.Inputs.Len)
	is[func(models.Inputs) ([]byte, error)](models.Inputs.MarshalJSON)
	is[func(*models.Inputs, []byte) error]((*models.Inputs).UnmarshalJSON)
	is[func(models.Inputs) []float64](models.Inputs.Values)
	is[func(models.Line, ...float64) float64](models.Line.At)
	is[func(models.Metrics) ([]byte, error)](models.Metrics.MarshalJSON)
	is[func(models.Parameter, any) error](models.Parameter.Check)
	is[func(models.Params, string) bool](models.Params.Bool)
	is[func(models.Params, string) float64](models.Params.Number)
	is[func(models.Params, string) string](models.Params.Text)
	is[func(models.Params, string, any) models.Params](models.Params.With)
	is[func(models.Path, float64) []float64](models.Path.At)
	is[func(models.Point, int) float64](models.Point.Input)
	is[func(models.Point, int, float64) models.Point](models.Point.WithInput)
	is[func(*models.Result, func(models.Point) float64)]((*models.Result).Adopt)
	is[func(*models.Result, float64, float64) float64]((*models.Result).At)
	is[func(*models.Result, context.Context, float64, []models.Point) ([]models.Interval, error)]((*models.Result).Bands)
	is[func(*models.Result, float64, float64) (int, bool)]((*models.Result).ClassAt)
	is[func(*models.Result, []float64, []float64) ([]int, []bool)]((*models.Result).ClassField)
	is[func(*models.Result, []float64) (int, bool)]((*models.Result).Decide)
	is[func(*models.Result) (models.Equation, bool)]((*models.Result).Equation)
	is[func(*models.Result) ([]float64, float64)]((*models.Result).FeatureWeights)
	is[func(*models.Result, float64) []float64]((*models.Result).Features)
	is[func(*models.Result, models.Point) []float64]((*models.Result).FeaturesAt)
	is[func(*models.Result, []float64, []float64) []float64]((*models.Result).Field)
	is[func(*models.Result) [][]float64]((*models.Result).Hint)
	is[func(*models.Result) models.Influence]((*models.Result).Influence)
	is[func(*models.Result) int]((*models.Result).InputCount)
	is[func(*models.Result) ([]float64, []float64)]((*models.Result).InputScaling)
	is[func(*models.Result) *models.KernelSpec]((*models.Result).Kernel)
	is[func(models.Result) ([]byte, error)](models.Result.MarshalJSON)
	is[func(*models.Result) models.Point]((*models.Result).MeanPoint)
	is[func(*models.Result) (float64, float64)]((*models.Result).Noise)
	is[func(*models.Result) []*models.Result]((*models.Result).Parts)
	is[func(*models.Result, context.Context) (models.Path, error)]((*models.Result).Path)
	is[func(*models.Result, models.Point) float64]((*models.Result).Predict)
	is[func(*models.Result) []models.Point]((*models.Result).Sample)
	is[func(*models.Result) ([2]float64, [2]float64)]((*models.Result).Scaling)
	is[func(*models.Result) (models.Line, bool)]((*models.Result).ShortLine)
	is[func(*models.Result, models.Point, models.Point) float64]((*models.Result).Similarity)
	is[func(*models.Result) (float64, bool)]((*models.Result).Slope)
	is[func(*models.Result) *models.Spec]((*models.Result).Spec)
	is[func(*models.Result, string) bool]((*models.Result).Warned)
	is[func(*models.Result) []float64]((*models.Result).WeightErrors)
	is[func(models.Role) bool](models.Role.Supports)
	is[func(*models.Spec, models.Offer) bool]((*models.Spec).Has)
	is[func(*models.Spec) []models.Parameter]((*models.Spec).KernelParameters)
	is[func(*models.Spec) []string]((*models.Spec).Kernels)
	is[func(*models.Spec, string, string) (models.Parameter, bool)]((*models.Spec).Parameter)
	is[func(*models.Spec, string) []models.Parameter]((*models.Spec).ParametersWith)
}

func TestPromisedConstantsKeepTheirValues(t *testing.T) {
	for name, kept := range map[string]bool{
		"OneAgainstOne":        models.OneAgainstOne == "ovo",
		"OneAgainstRest":       models.OneAgainstRest == "ovr",
		"Balanced":             models.Balanced == "balanced",
		"Rest":                 models.Rest == -1,
		"CodeInvalid":          models.CodeInvalid == "invalid",
		"CodeTooLarge":         models.CodeTooLarge == "too_large",
		"CodeTooFewPoints":     models.CodeTooFewPoints == "too_few_points",
		"CodeOneClass":         models.CodeOneClass == "one_class",
		"CodeTooManyClasses":   models.CodeTooManyClasses == "too_many_classes",
		"CodeNotSeparable":     models.CodeNotSeparable == "not_separable",
		"CodeOutOfReach":       models.CodeOutOfReach == "out_of_reach",
		"OLS":                  models.OLS == "ols",
		"Ridge":                models.Ridge == "ridge",
		"KernelRidge":          models.KernelRidge == "kernel_ridge",
		"Huber":                models.Huber == "huber",
		"Lasso":                models.Lasso == "lasso",
		"SVR":                  models.SVR == "svr",
		"SVM":                  models.SVM == "svm",
		"Logistic":             models.Logistic == "logistic",
		"MaxInputs":            models.MaxInputs >= 20,
		"MaxPoints":            models.MaxPoints >= 25000,
		"MaxCoordinate":        models.MaxCoordinate >= 1e15,
		"MaxClasses":           models.MaxClasses >= 6,
		"MaxKernelPoints":      models.MaxKernelPoints >= 2000,
		"RoleOutside":          models.RoleOutside == "outside",
		"RoleMargin":           models.RoleMargin == "margin",
		"RoleInside":           models.RoleInside == "inside",
		"RoleMisclassified":    models.RoleMisclassified == "misclassified",
		"RoleExcluded":         models.RoleExcluded == "excluded",
		"RoleWithin":           models.RoleWithin == "within",
		"RoleEdge":             models.RoleEdge == "edge",
		"RoleBeyond":           models.RoleBeyond == "beyond",
		"WarnWeightsLeftOut":   models.WarnWeightsLeftOut == "weights_left_out",
		"Regression":           models.Regression == "regression",
		"Classification":       models.Classification == "classification",
		"OffersWeights":        models.OffersWeights == 1<<0,
		"OffersDual":           models.OffersDual == 1<<1,
		"OffersSmoother":       models.OffersSmoother == 1<<2,
		"OffersNormalEquation": models.OffersNormalEquation == 1<<3,
		"OffersBudget":         models.OffersBudget == 1<<4,
		"OffersSupportVectors": models.OffersSupportVectors == 1<<5,
		"OffersMargins":        models.OffersMargins == 1<<6,
		"OffersBands":          models.OffersBands == 1<<7,
		"OffersStandardErrors": models.OffersStandardErrors == 1<<8,
		"OffersDiamond":        models.OffersDiamond == 1<<9,
		"OffersTube":           models.OffersTube == 1<<10,
		"OffersProbabilities":  models.OffersProbabilities == 1<<11,
	} {
		if !kept {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestLookupKernelStillFallsBackOnLinear(t *testing.T) {
	for name, want := range map[string]string{"": "linear", "nonsense": "linear", "rbf": "rbf"} {
		if got := models.LookupKernel(name).Name; got != want {
			t.Errorf("%q gives %s", name, got)
		}
	}
}
