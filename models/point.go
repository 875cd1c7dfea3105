package models

import (
	"encoding/binary"
	"encoding/json"
	"math"

	"marginalia/models/fastjson"
)

// Limits on the data of one fit.
const (
	MaxPoints     = 25000
	MaxCoordinate = 1e15
	MaxClasses    = 6
	// MaxInputs counts x, and a classifier's y.
	MaxInputs = 64
	// MaxKernelPoints is for a regression of several inputs with a kernel that is not linear.
	MaxKernelPoints = 2000
	// MaxWidePoints is for a classifier of more than two inputs with a kernel that is not linear.
	MaxWidePoints = 5000
)

// Point is one observation. Regression predicts Y from X and Inputs, and a classifier Class from X, Y and Inputs.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Inputs are the further inputs, as many on every point.
	Inputs Inputs `json:"inputs,omitzero"`
	Class  string `json:"class,omitempty"`
	// Outlier marks a point that Request.ExcludeOutliers leaves out of the fit.
	Outlier bool `json:"outlier,omitempty"`
	// Test marks a held-out point, which is never fitted.
	Test bool `json:"test,omitempty"`
}

// Input returns a regression's input j: X for 0, and then the further inputs.
func (p Point) Input(j int) float64 {
	if j == 0 {
		return p.X
	}
	return p.Inputs.At(j - 1)
}

// WithInput returns the point with Input(j) set to v.
func (p Point) WithInput(j int, v float64) Point {
	if j == 0 {
		p.X = v
		return p
	}
	values := p.Inputs.Values()
	values[j-1] = v
	p.Inputs = NewInputs(values...)
	return p
}

// Inputs holds the further inputs: a regression's after x, and a classifier's after x and y.
// Unlike a slice it is a value, so points can be compared with == and shared freely. In JSON it is a list of numbers.
type Inputs struct{ packed string }

const inputSize = 8

// NewInputs returns these values as Inputs.
func NewInputs(values ...float64) Inputs {
	packed := make([]byte, 0, inputSize*MaxInputs) // a constant size stays on the stack
	for _, v := range values {
		packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(v))
	}
	return Inputs{string(packed)}
}

// Len counts the inputs.
func (in Inputs) Len() int { return len(in.packed) / inputSize }

// At returns input j, from 0.
func (in Inputs) At(j int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(in.packed[inputSize*j:][:inputSize])))
}

// Values returns the inputs as a new slice.
func (in Inputs) Values() []float64 {
	values := make([]float64, in.Len())
	for j := range values {
		values[j] = in.At(j)
	}
	return values
}

// MarshalJSON implements json.Marshaler.
func (in Inputs) MarshalJSON() ([]byte, error) { return json.Marshal(in.Values()) }

// UnmarshalJSON refuses a null in the list, which would otherwise read as 0.
func (in *Inputs) UnmarshalJSON(text []byte) error {
	c := fastjson.Cursor{Text: text}
	inputs, hasNull := readInputs(&c)
	switch {
	case hasNull:
		return Errorf(CodeInvalid, "A point's inputs must all be numbers, and one is null.")
	case c.Failed || c.Next() != 0:
		return Errorf(CodeInvalid, "A point's inputs must be a list of finite numbers.")
	}
	*in = inputs
	return nil
}

// readInputs fails at a null in the list, and says so.
func readInputs(c *fastjson.Cursor) (in Inputs, hasNull bool) {
	if c.Has("null") {
		return in, false
	}
	values := make([]float64, 0, MaxInputs)
	c.Each('[', ']', func() { values = append(values, c.Number()) })
	return NewInputs(values...), c.Failed && c.Has("null")
}
