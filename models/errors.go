package models

import "marginalia/models/internal/refusal"

// Codes of an Error. Every code but the first two means that nothing can be fitted.
const (
	CodeInvalid        = refusal.Invalid
	CodeTooLarge       = "too_large"
	CodeTooFewPoints   = "too_few_points"
	CodeOneClass       = "one_class"
	CodeTooManyClasses = "too_many_classes"
	CodeNotSeparable   = refusal.NotSeparable
	CodeOutOfReach     = refusal.OutOfReach // the numbers overflow, or no answer came in time
)

// Error is a refusal. It has a Code from the list above, and a Message that names the cause and can be
// shown to a user. Its Remedy may name a switch, such as "standardize", that is known to end the refusal.
type Error = refusal.Error

// Errorf returns an *Error with a formatted message.
func Errorf(code, format string, args ...any) error { return refusal.Errorf(code, format, args...) }

// Warning qualifies a result that was still returned.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
