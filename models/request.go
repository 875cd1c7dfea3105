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
func ParseRequest(body []byte) (Request, error) { return ParsePointsFirst(body, decodeRequest) }

// ParsePointsFirst is for JSON that adds fields to a request. It reads the lists of points itself where they are
// plainly right, since they are nearly all of the work, and hands parse the rest.
func ParsePointsFirst(body []byte, parse func(rest []byte) (Request, error)) (Request, error) {
	points, rest := cutPoints(body, "points")
	predict, rest := cutPoints(rest, "predict")
	if len(rest) < len(body) && !json.Valid(rest) {
		return parse(body) // which says at what byte
	}
	req, err := parse(rest)
	if points != nil {
		req.Points = points
	}
	if predict != nil {
		req.Predict = predict
	}
	err = cmp.Or(err, checkY("points", req.Points, true), checkY("predict", req.Predict, classifies(req.Model)))
	if err != nil {
		return Request{}, err
	}
	return req, nil
}

// cutPoints reads the points of one field, and returns the JSON with an empty list there. If it has any doubt, it
// returns nil and the whole. A y that is not given is NaN.
func cutPoints(body []byte, field string) (points []Point, rest []byte) {
	name := []byte(`"` + field + `"`)
	before, after, found := bytes.Cut(body, name)
	// Only where a field of the outermost object begins can this complete the text.
	if !found || !json.Valid(slices.Concat(before, []byte(`"":0}`))) {
		return nil, body
	}
	c := fastjson.Cursor{Text: after}
	points = make([]Point, 0, min(bytes.Count(after, []byte("{")), MaxPoints))
	c.Pass(':')
	c.Each('[', ']', func() {
		points = append(points, readPoint(&c))
		c.Failed = c.Failed || len(points) > MaxPoints
	})
	if c.Failed || bytes.Contains(bytes.ToLower(after[c.At:]), name) {
		return nil, body
	}
	return points, slices.Concat(before, name, []byte(":[]"), after[c.At:])
}

func readPoint(c *fastjson.Cursor) Point {
	p := Point{X: math.NaN(), Y: math.NaN()}
	label := func() string {
		if c.Next() == '"' {
			return string(c.Quoted())
		}
		return numberedClass(c.Number())
	}
	c.Each('{', '}', func() {
		field := c.Quoted()
		switch c.Pass(':'); string(field) {
		case "x":
			p.X = c.Number()
		case "y":
			p.Y = c.Number()
		case "inputs":
			p.Inputs, _ = readInputs(c)
		case "class":
			p.Class = label()
		case "outlier":
			p.Outlier = c.Bool()
		case "test":
			p.Test = c.Bool()
		case "name":
			label()
		default:
			c.Failed = true
		}
	})
	c.Failed = c.Failed || math.IsNaN(p.X)
	return p
}

// numberedClass adds 0, which turns −0 into 0.
func numberedClass(number float64) string { return strconv.FormatFloat(number+0, 'f', -1, 64) }

// checkY refuses a y that is not given, or else makes it 0.
func checkY(field string, points []Point, needed bool) error {
	for i := range points {
		if !math.IsNaN(points[i].Y) {
			continue
		}
		if needed {
			return Errorf(CodeInvalid, "%s[%d] has no y.", field, i)
		}
		points[i].Y = 0
	}
	return nil
}

// decodeRequest reads any request, and says what is wrong with it. A y that is not given is NaN.
func decodeRequest(body []byte) (req Request, err error) {
	// Every point is an object, so this refuses a flood of them before any is allocated.
	if bytes.Count(body, []byte("{")) > 4*MaxPoints {
		return req, Errorf(CodeTooLarge,
			"The request holds too many points: the limit is %d. Fit a sample of them.", MaxPoints)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(body, new(struct{}))); ok {
		return req, Errorf(CodeInvalid, "The request is not valid JSON: %v, at byte %d.", syntax, syntax.Offset)
	}
	var wire wireRequest
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&wire); err != nil {
		return req, explainJSON(err)
	}
	req = Request{Model: wire.Model, Params: wire.Params, ExcludeOutliers: wire.ExcludeOutliers}
	if req.Points, err = decodedPoints("points", wire.Points); err != nil {
		return req, err
	}
	if req.Predict, err = decodedPoints("predict", wire.Predict); err != nil || wire.Interval == nil {
		return req, err
	}
	if req.Interval = *wire.Interval; req.Interval == 0 {
		return req, errInterval(0)
	}
	return req, nil
}

func explainJSON(err error) error {
	var mismatch *json.UnmarshalTypeError
	switch {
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

func decodedPoints(field string, wire []wirePoint) ([]Point, error) {
	if err := checkCount(field, len(wire)); err != nil || wire == nil {
		return nil, err
	}
	points := make([]Point, len(wire))
	for i, w := range wire {
		if w.X == nil {
			return nil, Errorf(CodeInvalid, "%s[%d] has no x.", field, i)
		}
		inputs := make([]float64, len(w.Inputs))
		for j, v := range w.Inputs {
			if v == nil {
				return nil, Errorf(CodeInvalid, "The inputs of %s[%d] must all be numbers, and one is null.", field, i)
			}
			inputs[j] = *v
		}
		p := Point{X: *w.X, Y: *cmp.Or(w.Y, new(math.NaN())), Inputs: NewInputs(inputs...), Outlier: w.Outlier, Test: w.Test}
		switch class := w.Class.(type) {
		case nil:
		case string:
			p.Class = class
		case float64:
			p.Class = numberedClass(class)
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
