package models

import (
	"fmt"
	"math"
)

// libsvmLimits make LIBSVM go on to the optimum, but not for ever.
const libsvmLimits = "tol=1e-8, max_iter=50_000_000"

func svmRecipe(r *Result) Recipe {
	s, cost := newScript(r, false), r.Params.Number("c")
	if r.Params.Bool("hard_margin") {
		// Each class's multipliers sum to ½‖w‖², so none is above the objective.
		cost = math.Pow10(int(math.Ceil(math.Log10(r.Objective))) + 1)
		s.line("# The hard margin: no multiplier reaches this C.")
	}
	if r.Kernel().Indefinite {
		s.line("# This kernel's problem is not convex, so two solvers may end at different fits.")
	}
	s.use("sklearn.svm", "SVC")
	s.classify(fmt.Sprintf("SVC(C=%g, %s, %s)", cost, s.kernelArguments("kernel"), libsvmLimits), "scaler",
		"The decision value f: 0 on the boundary, and -1 and 1 on the margins.")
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
		if s.Kernel().Straight {
			s.printLine()
		} else {
			s.line(`print("intercept:", model.intercept_[0])`)
		}
		return
	}
	s.function("machine(rows, positive)", `"""Fits one class against the others among some rows."""`, "model = "+estimator,
		fmt.Sprintf("return model.fit(%s.transform(X[rows]), y[rows] == positive%s)",
			transformer, prices+when(balanced, "[rows]")))
	if s.Params.Text("multiclass") == "ovr" {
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
