package models

import "fmt"

// Codes of an Error. Every code but the first two means that nothing can be fitted.
const (
	CodeInvalid        = "invalid"
	CodeTooLarge       = "too_large"
	CodeTooFewPoints   = "too_few_points"
	CodeOneClass       = "one_class"
	CodeTooManyClasses = "too_many_classes"
	CodeNotSeparable   = "not_separable"
	CodeOutOfReach     = "out_of_reach" // the numbers overflow, or no answer came in time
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

// Warning qualifies a result that was still returned.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
