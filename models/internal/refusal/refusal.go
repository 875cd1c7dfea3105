// Package refusal defines models.Error, so that the parameters and the solvers can return one.
package refusal

import "fmt"

// The codes that are used below package models, which lists them all.
const (
	Invalid      = "invalid"
	NotSeparable = "not_separable"
	OutOfReach   = "out_of_reach"
)

// Error is a refusal whose message names the cause and can be shown to a user.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Remedy names a switch that is known to end the refusal when it is turned on, such as "standardize".
	Remedy string `json:"remedy,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error with a formatted message.
func Errorf(code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Overflow refuses a fit whose numbers leave the range of float64.
func Overflow() error {
	return Errorf(OutOfReach, "The numbers in this fit are too large or too small to compute with. "+
		"Standardize the inputs, or lower the degree or γ.")
}
