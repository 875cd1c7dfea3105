// Package models fits regressions and classifiers of up to 64 inputs:
//
//   - least squares ([OLS]), [Ridge], [Lasso] and [KernelRidge];
//   - the fits that resist outliers: [Huber], least trimmed squares ([LTS]) and [TheilSen];
//   - support-vector regression ([SVR]), the soft- and hard-margin [SVM], and [Logistic] regression.
//
// The kernels are linear, polynomial, RBF, Laplacian, periodic and sigmoid. [Register] adds a model,
// and [RegisterKernel] a kernel.
//
// [Fit] takes a [Request] and returns a [Result] that is either the optimum of the model's
// objective or carries a [Warning] that says why not. Losses are sums, the intercept is never
// penalised, and names and scaling follow scikit-learn. docs/models.md states each objective.
package models
