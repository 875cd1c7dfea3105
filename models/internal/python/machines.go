package python

import (
	"cmp"
	"fmt"
	"math"

	"marginalia/models/internal/num"
)

// libsvmLimits make LIBSVM go on to the optimum, but not for ever.
const libsvmLimits = "tol=1e-8, max_iter=50_000_000"

const (
	// stallingCost is the C, for a kernel and a y of unit size, above which LIBSVM crawls and loses digits.
	stallingCost = 300
	// mostComponents bounds the points whose kernel a script writes out as features.
	mostComponents = 2000
	// vanishingLoss is the C, for a kernel of unit size, beyond which the log loss can fall below any tolerance.
	vanishingLoss = 1e6
)

// stalls reports whether LIBSVM should give way to a solver of the script's own. It then defines that one.
func (s *script) stalls(cost float64) bool {
	tooMany := !s.Kernel.Straight && len(s.Y) > mostComponents
	if cost*s.KernelSize <= stallingCost || s.Kernel.Indefinite || tooMany {
		return false
	}
	s.line("# At this C and in these units scikit-learn's solver stalls, so minimise its objective directly.")
	s.define("least_slack")
	return true
}

// explicitFeatures returns the name of a transformer whose dot products are the kernel.
func (s *script) explicitFeatures() string {
	if s.Kernel.Straight {
		return "scaler"
	}
	s.use("sklearn.preprocessing", "FunctionTransformer")
	s.line("U = scaler.transform(X)")
	s.defineColumns()
	s.line(`# This solver takes no kernel, so give it features whose dot products are the kernel.
values, vectors = np.linalg.eigh(kernel(X))
kept = values > 1e-14 * values[-1]  # the others are rounding errors
features = FunctionTransformer(lambda X: kernel(X) @ vectors[:, kept] / np.sqrt(values[kept]))`)
	return "features"
}

// cost is an SVM's C, or for a hard margin one that no multiplier reaches.
func (r Fit) cost() float64 {
	if r.Params.Bool("hard_margin") {
		// Each class's multipliers sum to ½‖w‖², so none is above the objective.
		return math.Pow10(int(math.Ceil(math.Log10(r.Objective))) + 1)
	}
	return r.Params.Number("c")
}

func (r Fit) balanced() bool {
	return r.Params.Text("class_weight") == "balanced" && !r.Params.Bool("hard_margin")
}

// SVM writes a soft or a hard margin.
func SVM(r Fit) Recipe {
	const meaning = "The decision value f: 0 on the boundary, and -1 and 1 on the margins."
	s, estimator, cost := newScript(r, false), "SVC", r.cost()
	if r.Params.Bool("hard_margin") {
		s.line("# The hard margin: no multiplier reaches this C.")
	}
	if s.stalls(cost) {
		s.classify(fmt.Sprintf("LeastSlack(C=%g)", cost), s.explicitFeatures(), meaning)
		return s.Recipe
	}
	if r.LooseIntercept {
		estimator = "MidpointSVC"
		s.define("midpoint_svc")
	}
	if r.Kernel.Indefinite {
		s.line("# This kernel's problem is not convex, so two solvers may end at different fits.")
	}
	s.use("sklearn.svm", "SVC")
	s.classify(fmt.Sprintf("%s(C=%g, %s, %s)", estimator, cost, s.kernelArguments("kernel"), libsvmLimits),
		"scaler", meaning)
	return s.Recipe
}

// SVR writes support-vector regression.
func SVR(r Fit) Recipe {
	s, transformer := newScript(r, false), "scaler"
	mean, sd := num.MeanAndDeviation(r.Y)
	sd = cmp.Or(sd, 1)
	var middle, height, over string
	target := "y"
	if sd < 0.1 || sd > 100 || math.Abs(mean) > 1000*sd {
		s.line("# The solver's tolerance suits a y of unit size. Scaling C and epsilon along with y leaves the fit as it is.")
		s.line("middle, height = y.mean(), y.std() or 1")
		middle, height, over, target = "middle + ", "height * ", " / height", "(y - middle) / height"
	}
	arguments := fmt.Sprintf("C=%s%s, epsilon=%s%[2]s", s.number("c"), over, s.number("epsilon"))
	if s.stalls(r.Params.Number("c") / sd) {
		transformer = s.explicitFeatures()
		s.line("model = LeastSlack(%s)", arguments)
	} else {
		s.use("sklearn.svm", "SVR")
		s.line("model = SVR(%s, %s, %s)", arguments, s.kernelArguments("kernel"), libsvmLimits)
	}
	s.line("model.fit(%s.transform(X), %s)", transformer, target)
	s.function("predict(X)", "return "+middle+height+"model.predict("+transformer+".transform(X))")
	s.printCoefficients(middle, height)
	return s.Recipe
}

// Logistic writes logistic regression.
func Logistic(r Fit) Recipe {
	s, estimator := newScript(r, false), `LogisticRegression(C=%s, solver="newton-cholesky", tol=1e-10)`
	if r.Params.Number("c")*s.KernelSize > vanishingLoss {
		s.line("# At this C and in these units LogisticRegression stops early, so minimise its objective directly.")
		s.define("least_log_loss")
		estimator = "LeastLogLoss(C=%s)"
	} else {
		s.use("sklearn.linear_model", "LogisticRegression")
	}
	s.classify(fmt.Sprintf(estimator, s.number("c")), s.explicitFeatures(),
		"The log-odds f: the chance of class 1 is 1 / (1 + exp(-f)).")
	return s.Recipe
}

// classify fits an estimator of two classes on transformed inputs: once, or for more classes once for
// each pair or class. meaning describes the f of two classes.
func (s *script) classify(estimator, transformer, meaning string) {
	balanced := s.balanced()
	if balanced {
		s.use("sklearn.utils.class_weight", "compute_sample_weight")
		s.line(`prices = compute_sample_weight("balanced", y)  # each multiplies its point's C`)
	}
	inputs, prices := transformer+".transform(X)", when(balanced, ", sample_weight=prices")
	if s.Classes == 2 {
		s.line("model = %s\nmodel.fit(%s, y%s)", estimator, inputs, prices)
		s.function("predict(X)", `"""`+meaning+`"""`, "return model.decision_function("+inputs+")")
		s.printCoefficients("", "")
		return
	}
	s.function(
		"machine(rows, positive)",
		`"""Fits one class against the others among some rows."""`,
		"model = "+estimator,
		fmt.Sprintf("return model.fit(%s.transform(X[rows]), y[rows] == positive%s)",
			transformer, prices+when(balanced, "[rows]")),
	)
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
