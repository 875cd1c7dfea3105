package models

// Limits on the data of one fit.
const (
	MaxPoints     = 25000
	MaxCoordinate = 1e15
	MaxClasses    = 6
)

// Point is one observation. Regression predicts Y from X; an SVM predicts Class from both.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Inputs are a regression's further inputs, as many on every point.
	Inputs Inputs `json:"inputs,omitzero"`
	Class  string `json:"class,omitempty"`
	// Outlier marks a point that Request.ExcludeOutliers leaves out of the fit.
	Outlier bool `json:"outlier,omitempty"`
	// Test marks a held-out point, which is never fitted.
	Test bool `json:"test,omitempty"`
}
