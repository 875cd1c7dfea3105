package models

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
)

// MaxInputs is the most inputs of a regression, x included.
const MaxInputs = 20

// Inputs holds a regression's further inputs after x. Unlike a slice it is a value, so points can
// be compared with == and shared freely. In JSON it is a list of numbers.
type Inputs struct{ packed string }

const inputSize = 8

// NewInputs returns these values as Inputs.
func NewInputs(values ...float64) Inputs {
	packed := make([]byte, 0, inputSize*len(values))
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
	var given []*float64
	if err := json.Unmarshal(text, &given); err != nil {
		return Errorf(CodeInvalid, "A point's inputs must be a list of finite numbers.")
	}
	if slices.Contains(given, nil) {
		return Errorf(CodeInvalid, "A point's inputs must all be numbers, and one is null.")
	}
	*in = inputsOf(given)
	return nil
}

func inputsOf(given []*float64) Inputs {
	values := make([]float64, len(given))
	for j, v := range given {
		values[j] = *v
	}
	return NewInputs(values...)
}
