package models

import (
	"fmt"
	"math"
	"slices"
)

// libsvmLimits make LIBSVM go on to the optimum, but not for ever.
const libsvmLimits = "tol=1e-8, max_iter=50_000_000"

// midpointSVC mends LIBSVM's b. Rounding can leave a multiplier a hair inside its bound, and
// LIBSVM then takes an end of the interval.
const midpointSVC = `
class MidpointSVC(SVC):
    """Where every b in an interval is optimal, takes its midpoint."""

    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, sample_weight)
        prices = np.ones(len(y)) if sample_weight is None else sample_weight
        # The summed slack, as b shifts, bends where a point meets its margin.
        bends = np.where(y > 0, 1, -1) - super().decision_function(X)
        order = np.argsort(bends)
        slopes = np.cumsum(prices[order]) / prices[y > 0].sum() - 1
        self.shift_ = bends[order][np.searchsorted(slopes, [-1e-9, 1e-9])].mean()
        self.intercept_ = self.intercept_ + self.shift_
        return self

    def decision_function(self, X):
        return super().decision_function(X) + self.shift_

`

func svmRecipe(r *Result) Recipe {
	s, estimator, cost := newScript(r, false), "SVC", r.Params.Number("c")
	if slices.ContainsFunc(r.Parts(), func(m *Result) bool { return m.Warned(warnInterceptNotUnique) }) {
		estimator = "MidpointSVC"
		s.line("%s", midpointSVC)
	}
	if r.Params.Bool("hard_margin") {
		// Each class's multipliers sum to ½‖w‖², so none is above the objective.
		cost = math.Pow10(int(math.Ceil(math.Log10(r.Objective))) + 1)
		s.line("# The hard margin: no multiplier reaches this C.")
	}
	if r.Kernel().Indefinite {
		s.line("# This kernel's problem is not convex, so two solvers may end at different fits.")
	}
	s.use("sklearn.svm", "SVC")
	s.classify(fmt.Sprintf("%s(C=%g, %s, %s)", estimator, cost, s.kernelArguments("kernel"), libsvmLimits), "scaler",
		"The decision value f: 0 on the boundary, and -1 and 1 on the margins.")
	return s.Recipe
}

func svrRecipe(r *Result) Recipe {
	s := newScript(r, false)
	s.use("sklearn.svm", "SVR")
	s.line("model = SVR(C=%s, epsilon=%s, %s, %s)",
		s.number("c"), s.number("epsilon"), s.kernelArguments("kernel"), libsvmLimits)
	s.line("model.fit(scaler.transform(X), y)")
	s.function("predict(X)", "return model.predict(scaler.transform(X))")
	s.printCoefficients()
	return s.Recipe
}

func logisticRecipe(r *Result) Recipe {
	s, transformer := newScript(r, false), "scaler"
	if !r.Kernel().Straight {
		s.use("sklearn.kernel_approximation", "Nystroem")
		s.use("sklearn.pipeline", "make_pipeline")
		s.line("# LogisticRegression takes no kernel. With every point as a component, these features are exact.")
		s.line("features = make_pipeline(scaler, Nystroem(%s, n_components=len(X), random_state=0)).fit(X)",
			s.kernelArguments("kernel"))
		transformer = "features"
	}
	s.use("sklearn.linear_model", "LogisticRegression")
	s.classify(fmt.Sprintf(`LogisticRegression(C=%s, solver="newton-cholesky", tol=1e-10)`, s.number("c")), transformer,
		"The log-odds f: the chance of class 1 is 1 / (1 + exp(-f)).")
	return s.Recipe
}

// classify fits an estimator of two classes on transformed inputs: once, or for more classes once for
// each pair or class. meaning describes the f of two classes.
func (s *script) classify(estimator, transformer, meaning string) {
	balanced := s.Params.Text("class_weight") == "balanced" && !s.Params.Bool("hard_margin")
	if balanced {
		s.use("sklearn.utils.class_weight", "compute_sample_weight")
		s.line(`prices = compute_sample_weight("balanced", y)  # each multiplies its point's C`)
	}
	inputs, prices := transformer+".transform(X)", when(balanced, ", sample_weight=prices")
	if len(s.Classes) == 2 {
		s.line("model = %s\nmodel.fit(%s, y%s)", estimator, inputs, prices)
		s.function("predict(X)", `"""`+meaning+`"""`, "return model.decision_function("+inputs+")")
		s.printCoefficients()
		return
	}
	s.function(
		"machine(rows, positive)",
		`"""Fits one class against the others among some rows."""`,
		"model = "+estimator,
		fmt.Sprintf("return model.fit(%s.transform(X[rows]), y[rows] == positive%s)",
			transformer, prices+when(balanced, "[rows]")),
	)
	if s.Params.Text("multiclass") == OneAgainstRest {
		s.line("machines = [machine(slice(None), k) for k in classes]")
		s.function("predict(X)", `"""The class whose machine gives the largest f."""`,
			"return np.argmax([model.decision_function("+inputs+") for model in machines], axis=0)")
		return
	}
	s.use("itertools", "combinations")
	s.line("machines = {(j, k): machine(np.isin(y, [j, k]), k) for j, k in combinations(classes, 2)}")
	s.function("predict(X)", `"""The class with the most votes. A tie goes to the first."""`,
		"votes = np.zeros((len(X), len(classes)))",
		"for (j, k), model in machines.items():",
		"    votes[np.arange(len(X)), np.where(model.decision_function("+inputs+") > 0, k, j)] += 1",
		"return votes.argmax(axis=1)")
}
