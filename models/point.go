package models

// Limits on the data of one fit.
const (
	MaxPoints     = 25000
	MaxCoordinate = 1e15
	MaxClasses    = 6
	// MaxKernelPoints is for a regression of several inputs with a kernel that is not linear.
	MaxKernelPoints = 2000
)

// Point is one observation. Regression predicts Y from X and Inputs; a classifier predicts Class from X and Y.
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
