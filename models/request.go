package models

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/fastjson"
	"marginalia/models/internal/words"
)

// Request describes one fit.
type Request struct {
	Model  string  `json:"model"`
	Params Params  `json:"params,omitempty"`
	Points []Point `json:"points"`
	// ExcludeOutliers leaves the points marked Outlier out of the fit.
	ExcludeOutliers bool `json:"exclude_outliers,omitempty"`
	// Predict lists where to evaluate the fit. Regression reads only X and Inputs.
	Predict []Point `json:"predict,omitempty"`
	// Interval, unless it is 0, asks for bands of this level at Predict, and for standard errors.
	Interval float64 `json:"interval,omitempty"`
	// InputNames, if it has a name for each input from x on, is what warnings call them.
	InputNames []string `json:"-"`
	// Hint may hold the [Result.Hint] of a similar fit: the Alpha of each machine. It changes only how
	// soon the optimum is found, and rounding. One that is wrong, stale or of another length does no harm.
	Hint [][]float64 `json:"-"`
}

type wireRequest struct {
	Model           string      `json:"model"`
	Params          Params      `json:"params"`
	Points          []wirePoint `json:"points"`
	ExcludeOutliers bool        `json:"exclude_outliers"`
	Predict         []wirePoint `json:"predict"`
	Interval        *float64    `json:"interval"`
}

type wirePoint struct {
	X       *float64   `json:"x"`
	Y       *float64   `json:"y"`
	Inputs  []*float64 `json:"inputs"`
	Class   any        `json:"class"`
	Outlier bool       `json:"outlier"`
	Test    bool       `json:"test"`
	Name    any        `json:"name"` // an import gives it, and a fit ignores it
}

// ParseRequest reads a request from JSON. It refuses unknown fields and missing coordinates, and
// takes a class as a string or a number. Its errors are *Error; Fit checks the values.
func ParseRequest(body []byte) (Request, error) {
	// Every point is an object, so this refuses a flood of them before any is allocated.
	if bytes.Count(body, []byte("{")) > 4*MaxPoints {
		return Request{}, Errorf(CodeTooLarge,
			"The request holds too many points: the limit is %d. Fit a sample of them.", MaxPoints)
	}
	var wire wireRequest
	fast := fastjson.NewDecoder(bytes.NewReader(body))
	fast.DisallowUnknownFields()
	// The fast decoder halves BenchmarkParseRequest, which is about 5% of the server's BenchmarkFigure.
	// It is lax about syntax and vague about causes, so the standard one judges both.
	if !json.Valid(body) || fast.Decode(&wire) != nil {
		return Request{}, explainJSON(body)
	}
	points, err := readPoints("points", wire.Points, true)
	if err != nil {
		return Request{}, err
	}
	predict, err := readPoints("predict", wire.Predict, classifies(wire.Model))
	if err != nil {
		return Request{}, err
	}
	var level float64
	if wire.Interval != nil {
		if level = *wire.Interval; level == 0 {
			return Request{}, errInterval(level)
		}
	}
	return Request{
		Model: wire.Model, Params: wire.Params, Points: points, ExcludeOutliers: wire.ExcludeOutliers,
		Predict: predict, Interval: level,
	}, nil
}

func explainJSON(body []byte) error {
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(body, new(struct{})), &syntax) {
		return Errorf(CodeInvalid, "The request is not valid JSON: %v, at byte %d.", syntax, syntax.Offset)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(new(wireRequest))
	var mismatch *json.UnmarshalTypeError
	switch {
	case err == nil:
		return Errorf(CodeInvalid, "The request could not be read as JSON.")
	case !errors.As(err, &mismatch):
		return Errorf(CodeInvalid, "The request has an %.60s. It takes model, params, points, exclude_outliers, "+
			"predict and interval; a point takes x, y, inputs, class, outlier, test and name.",
			strings.TrimPrefix(err.Error(), "json: "))
	case mismatch.Field == "":
		return Errorf(CodeInvalid, "The request must be a JSON object with a model and points.")
	}
	wanted := map[string]string{
		"float64": "a finite number", "bool": "true or false", "string": "a string", "slice": "a list",
	}[mismatch.Type.Kind().String()]
	if wanted == "" {
		wanted = "an object"
	}
	return Errorf(CodeInvalid, "In the request, %.60s holds a JSON %.40s where %s belongs.",
		mismatch.Field, mismatch.Value, wanted)
}

func readPoints(field string, wire []wirePoint, needY bool) ([]Point, error) {
	if err := checkCount(field, len(wire)); err != nil || wire == nil {
		return nil, err
	}
	points := make([]Point, len(wire))
	for i, w := range wire {
		p := Point{Outlier: w.Outlier, Test: w.Test}
		switch {
		case w.X == nil:
			return nil, Errorf(CodeInvalid, "%s[%d] has no x.", field, i)
		case w.Y != nil:
			p.Y = *w.Y
		case needY:
			return nil, Errorf(CodeInvalid, "%s[%d] has no y.", field, i)
		}
		p.X = *w.X
		if slices.Contains(w.Inputs, nil) {
			return nil, Errorf(CodeInvalid, "The inputs of %s[%d] must all be numbers, and one is null.", field, i)
		}
		p.Inputs = inputsOf(w.Inputs)
		switch class := w.Class.(type) {
		case nil:
		case string:
			p.Class = class
		case float64:
			p.Class = strconv.FormatFloat(class+0, 'f', -1, 64) // adding 0 turns −0 into 0
		default:
			return nil, Errorf(CodeInvalid, "The class of %s[%d] must be a string or a number, not %s.",
				field, i, words.Quote(class))
		}
		points[i] = p
	}
	return points, nil
}

func checkCount(field string, n int) error {
	if n > MaxPoints {
		return Errorf(CodeTooLarge, "The list %q holds %d points, and the limit is %d. Use a sample of them.",
			field, n, MaxPoints)
	}
	return nil
}

func checkPoints(field string, points []Point) error {
	if err := checkCount(field, len(points)); err != nil {
		return err
	}
	for i, p := range points {
		valid := math.Abs(p.X) <= MaxCoordinate && math.Abs(p.Y) <= MaxCoordinate
		for j := range p.Inputs.Len() {
			valid = valid && math.Abs(p.Inputs.At(j)) <= MaxCoordinate
		}
		if !valid {
			return Errorf(CodeInvalid, "A coordinate must be a finite number, at most 1e15 in size, and one of "+
				"%s[%d] is not. Correct that point or change the units.", field, i)
		}
	}
	return nil
}

// checkInputs requires as many further inputs on every point.
func checkInputs(req Request) error {
	if len(req.Points) == 0 {
		return nil
	}
	count := req.Points[0].Inputs.Len()
	most, after := MaxInputs-1, "x"
	if classifies(req.Model) {
		most, after = MaxInputs-2, "x and y"
	}
	if count > most {
		return Errorf(CodeInvalid, "A point takes up to %d inputs after %s, and points[0] has %d. Leave some out.",
			most, after, count)
	}
	check := func(field string, points []Point) error {
		at := slices.IndexFunc(points, func(p Point) bool { return p.Inputs.Len() != count })
		if at < 0 {
			return nil
		}
		return Errorf(CodeInvalid, "Every point needs as many inputs after %s: points[0] has %d, and %s[%d] has %d.",
			after, count, field, at, points[at].Inputs.Len())
	}
	return cmp.Or(check("points", req.Points), check("predict", req.Predict))
}
