package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"marginalia/models"
)

// Limits on one cross-validation.
const (
	defaultFolds = 5
	maxFolds     = 100
	maxValues    = 50
	maxFits      = 10000
)

// CrossValidation asks how well Request predicts unseen points as its λ or C varies.
type CrossValidation struct {
	models.Request
	// Folds is k, from 2 to 100; zero means 5.
	Folds int    `json:"folds,omitempty"`
	Seed  uint64 `json:"seed,omitempty"`
	// Values are the λ or C to try; none means a logarithmic grid over the slider's range.
	Values []float64 `json:"values,omitempty"`
	// Gammas, if any, are each tried with every value, for Scores.Grid.
	Gammas []float64 `json:"gammas,omitempty"`
}

// ParseCrossValidation reads the JSON of a request with the further fields folds, seed, values and
// gammas. Its error is a *models.Error.
func ParseCrossValidation(body []byte) (CrossValidation, error) {
	var cv CrossValidation
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(body, &fields); err != nil {
		if _, cause := models.ParseRequest(body); cause != nil {
			return cv, cause
		}
		return cv, invalid("The request is not valid JSON: %v.", err)
	}
	allowed := []string{"model", "params", "points", "exclude_outliers", "predict"}
	own := []struct {
		name, want string
		into       any
	}{
		{"folds", "a whole number", &cv.Folds},
		{"seed", "a whole number, 0 or more", &cv.Seed},
		{"values", "a list of numbers", (*numbers)(&cv.Values)},
		{"gammas", "a list of numbers", (*numbers)(&cv.Gammas)},
	}
	for _, field := range own {
		allowed = append(allowed, field.name)
		if raw, ok := fields[field.name]; ok && json.Unmarshal(raw, field.into) != nil {
			return CrossValidation{}, invalid("%q must be %s.", field.name, field.want)
		}
		delete(fields, field.name)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(allowed, name) {
			return CrossValidation{}, invalid("Unknown field %.40q. The fields are %s.", name, strings.Join(allowed, ", "))
		}
	}
	rest, err := json.Marshal(fields)
	if err == nil {
		cv.Request, err = models.ParseRequest(rest)
	}
	return cv, err
}

// numbers refuses a null in the list, which encoding/json would read as 0.
type numbers []float64

func (n *numbers) UnmarshalJSON(text []byte) error {
	if err := json.Unmarshal(text, (*[]float64)(n)); err != nil {
		return err
	}
	if len(*n) > 0 && bytes.Contains(text, []byte("null")) {
		return errors.New("null is not a number")
	}
	return nil
}

// resolve checks what cv adds to its request and fills in the defaults. It returns the name of the
// parameter to vary.
func (cv *CrossValidation) resolve() (string, error) {
	switch {
	case !slices.Contains(models.Models(), cv.Model):
		return "", invalid("Unknown model %.40q. The models are %s.", cv.Model, strings.Join(models.Models(), ", "))
	case cv.Model == models.OLS:
		return "", invalid("OLS has no λ to vary. Cross-validate ridge instead: its smallest λ is close to OLS.")
	case cv.Model == models.SVM && cv.Params.Bool("hard_margin"):
		return "", invalid("A hard margin has no C to vary. Switch it off to cross-validate.")
	}
	if cv.Folds == 0 {
		cv.Folds = defaultFolds
	}
	if cv.Folds < 2 || cv.Folds > maxFolds {
		return "", invalid("The number of folds must be from 2 to %d, not %d.", maxFolds, cv.Folds)
	}

	name := "lambda"
	if cv.Model == models.SVM {
		name = "c"
	}
	cv.Values, cv.Gammas = slices.Clone(cv.Values), slices.Clone(cv.Gammas)
	if varied, ok := cv.parameter(name); ok && len(cv.Values) == 0 {
		perDecade := 2
		if len(cv.Gammas) > 0 || len(cv.Points) > 1000 {
			perDecade = 1
		}
		cv.Values = logGrid(varied.SliderMin, varied.SliderMax, perDecade)
	}
	if err := cv.checkGrid(name, cv.Values); err != nil {
		return "", err
	}
	if err := cv.checkGrid("gamma", cv.Gammas); err != nil {
		return "", err
	}
	if cv.fits() > maxFits {
		return "", models.Errorf(models.CodeTooLarge, "This would take %d fits, and the limit is %d. Use fewer folds or values.", cv.fits(), maxFits)
	}
	return name, nil
}

func (cv *CrossValidation) fits() int { return cv.Folds * len(cv.Values) * (1 + len(cv.Gammas)) }

func (cv *CrossValidation) parameter(name string) (models.Parameter, bool) {
	for _, parameter := range models.Parameters(cv.Model, cv.Params.Text("kernel")) {
		if parameter.Name == name {
			return parameter, true
		}
	}
	return models.Parameter{}, false
}

func (cv *CrossValidation) checkGrid(name string, values []float64) error {
	parameter, applies := cv.parameter(name)
	switch {
	case len(values) > maxValues:
		return models.Errorf(models.CodeTooLarge, "At most %d values of %s can be tried, not %d.", maxValues, name, len(values))
	case len(values) > 0 && !applies:
		return invalid("This model and kernel have no %s to vary.", name)
	}
	for _, value := range values {
		if err := parameter.Check(value); err != nil {
			return err
		}
	}
	return nil
}

// logGrid runs from one power of ten to another. Its values are short, to be adopted and read:
// 0.01, 0.03, 0.1 and so on with two a decade.
func logGrid(low, high float64, perDecade int) []float64 {
	var values []float64
	for power := int(math.Round(math.Log10(low))); math.Pow10(power) < high; power++ {
		for _, digit := range []float64{1, 3}[:perDecade] {
			values = append(values, digit*math.Pow10(max(power, 0))/math.Pow10(max(-power, 0)))
		}
	}
	return append(values, high)
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
