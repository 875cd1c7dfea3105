package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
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

// CrossValidation asks how well Request predicts unseen points as one parameter varies.
type CrossValidation struct {
	models.Request
	// Parameter is one of [Varied]; none means the first.
	Parameter string `json:"parameter,omitempty"`
	// Folds is k, from 2 to 100; zero means 5.
	Folds int    `json:"folds,omitempty"`
	Seed  uint64 `json:"seed,omitempty"`
	// Values are those to try; none means the [Grid].
	Values []float64 `json:"values,omitempty"`
	// Gammas, if any, are each tried with every value, for Scores.Grid.
	Gammas []float64 `json:"gammas,omitempty"`
	// SoFar, unless nil, is given the curve as it grows, with the warning partial.
	SoFar func(*Scores) `json:"-"`
}

// ParseCrossValidation reads the JSON of a request with the further fields parameter, folds, seed,
// values and gammas. Its error is a *models.Error.
func ParseCrossValidation(body []byte) (cv CrossValidation, err error) {
	request, err := parseWith(body, []string{"model", "params", "points", "exclude_outliers", "predict"}, []field{
		{"parameter", "the name of a parameter", &cv.Parameter},
		{"folds", "a whole number", &cv.Folds},
		{"seed", "a whole number, 0 or more", &cv.Seed},
		{"values", "a list of numbers", (*numbers)(&cv.Values)},
		{"gammas", "a list of numbers", (*numbers)(&cv.Gammas)},
	})
	cv.Request = request
	// The API varies λ wherever there is one, even if the model's strength is another parameter.
	if _, absent := variedParameter(cv.Request, penalty); cv.Parameter == "" && absent == nil {
		cv.Parameter = penalty
	}
	return cv, err
}

// A field is one that a study adds to a fit's request.
type field struct {
	name, want string
	into       any
}

// parseWith reads a study's own fields, and returns the rest as a fit's request, of which it allows some fields.
func parseWith(body []byte, allowed []string, own []field) (models.Request, error) {
	return models.ParsePointsFirst(body, func(rest []byte) (models.Request, error) {
		return parseFields(rest, allowed, own)
	})
}

func parseFields(body []byte, allowed []string, own []field) (none models.Request, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(body, &fields); err != nil {
		if _, cause := models.ParseRequest(body); cause != nil {
			return none, cause
		}
		return none, invalid("The request is not valid JSON: %v.", err)
	}
	for _, field := range own {
		allowed = append(allowed, field.name)
		if raw, ok := fields[field.name]; ok && json.Unmarshal(raw, field.into) != nil {
			return none, invalid("%q must be %s.", field.name, field.want)
		}
		delete(fields, field.name)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(allowed, name) {
			return none, invalid("Unknown field %.40q. The fields are %s.", name, strings.Join(allowed, ", "))
		}
	}
	rest, _ := json.Marshal(fields) // they have just been read
	return models.ParseRequest(rest)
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

// resolve checks what cv adds to its request and fills in the defaults. It returns the parameter to vary.
func (cv *CrossValidation) resolve() (models.Parameter, error) {
	varied, err := variedParameter(cv.Request, cv.Parameter)
	if err != nil {
		return varied, err
	}
	if cv.Folds, err = checkedFolds(cv.Folds); err != nil {
		return varied, err
	}
	if len(cv.Values) == 0 {
		cv.Values = Grid(cv.Request, varied.Name)
	}
	if err := checkValues(varied, cv.Values); err != nil {
		return varied, err
	}
	if err := cv.checkGammas(varied); err != nil {
		return varied, err
	}
	if cv.fits() > maxFits {
		return varied, models.Errorf(models.CodeTooLarge,
			"This would take %d fits, and the limit is %d. Use fewer folds or values.", cv.fits(), maxFits)
	}
	return varied, nil
}

func (cv *CrossValidation) fits() int { return cv.Folds * len(cv.Values) * (1 + len(cv.Gammas)) }

func (cv *CrossValidation) checkGammas(varied models.Parameter) error {
	if len(cv.Gammas) == 0 {
		return nil
	}
	if varied.Name == gamma {
		return invalid(`γ is the parameter that varies, so list its values under "values" and leave out "gammas".`)
	}
	second, err := variedParameter(cv.Request, gamma)
	if err != nil {
		return err
	}
	return checkValues(second, cv.Gammas)
}

func checkValues(parameter models.Parameter, values []float64) error {
	if len(values) > maxValues {
		return models.Errorf(models.CodeTooLarge,
			"At most %d values of %s can be tried, not %d.", maxValues, parameter.Name, len(values))
	}
	for _, value := range values {
		if err := parameter.Check(value); err != nil {
			return err
		}
	}
	return nil
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}
