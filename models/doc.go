// Package models fits least squares, ridge, kernel ridge, Huber and soft-margin SVM models.
//
// [Fit] takes a [Request] and returns a [Result] that is either the optimum of the model's
// objective or carries a [Warning] that says why not. Losses are sums, the intercept is never
// penalised, and names and scaling follow scikit-learn. docs/models.md states each objective.
package models
