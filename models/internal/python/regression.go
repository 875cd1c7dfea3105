package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/internal/param"
	"marginalia/models/lists"
)

// Ridge also writes OLS, whose λ is 0.
func Ridge(r Fit) Recipe { return featureRecipe(r, (*featureScript).solveRidge) }

// Huber writes a Huber fit.
func Huber(r Fit) Recipe { return featureRecipe(r, (*featureScript).solveHuber) }

// Lasso writes a lasso.
func Lasso(r Fit) Recipe {
	if r.Params.Number("lambda") == 0 {
		return Ridge(r)
	}
	return featureRecipe(r, func(s *featureScript) {
		s.line("# scikit-learn's Lasso(alpha=%s / (2 * len(y))) has this objective, but crawls on features that are much",
			s.number("lambda"))
		s.line("# alike, and LassoLars goes wrong where they tie.")
		s.solveByOwn("lasso")
	})
}

// KernelRidge writes kernel ridge.
func KernelRidge(r Fit) Recipe {
	if r.Kernel.Straight || r.Kernel.Powers && r.Inputs == 1 {
		return Ridge(r)
	}
	s := newScript(r, false)
	s.use("sklearn.kernel_ridge", "KernelRidge")
	s.line("U = scaler.transform(X)")
	if !s.intercept() && s.Kernel.InScikit {
		s.line("model = KernelRidge(alpha=%s, %s).fit(U, y)", s.number("lambda"), s.kernelArguments("kernel"))
		s.function("predict(X)", "return model.predict(scaler.transform(X))")
		return s.Recipe
	}
	if s.defineColumns(); !s.intercept() {
		s.line(`model = KernelRidge(alpha=%s, kernel="precomputed").fit(kernel(X), y)`, s.number("lambda"))
		s.function("predict(X)", "return model.predict(kernel(X))")
		return s.Recipe
	}
	s.use("sklearn.preprocessing", "KernelCenterer")
	s.line(`# KernelRidge has no intercept. Centring the kernel and y gives it one that is not penalised.
K = kernel(X)
model = KernelRidge(alpha=%s, kernel="precomputed")
alpha = model.fit(KernelCenterer().fit_transform(K), y - y.mean()).dual_coef_
alpha -= alpha.mean()  # they sum to 0, but for rounding
intercept = np.mean(y - K @ alpha)`, s.number("lambda"))
	s.function("predict(X)", "return kernel(X) @ alpha + intercept")
	s.line(`print("intercept:", intercept)`)
	return s.Recipe
}

// TheilSen writes the Theil–Sen line.
func TheilSen(r Fit) Recipe {
	s := &script{Fit: r}
	if r.Undetermined {
		s.line("slope, intercept = 0, np.median(y)  # every x is the same")
	} else {
		s.use("scipy.stats", "theilslopes")
		s.line(`slope, intercept = theilslopes(y, X[:, 0], method="joint")[:2]`)
	}
	s.function("predict(X)", "return slope * X[:, 0] + intercept")
	s.line(`print("intercept:", intercept)`)
	s.line(`print("weights:", [float(slope)])`)
	return s.Recipe
}

// Trimmed writes least trimmed squares.
func Trimmed(r Fit) Recipe {
	return featureRecipe(r, func(s *featureScript) {
		rows := lists.Map(r.Trimmed, strconv.Itoa)
		s.define("least_trimmed")
		s.line("# The search starts from the rows of X that Marginalia trimmed. Raise starts to search afresh too.")
		s.line("trimmed = %s\nA = %s", List(rows), s.design)
		solution := "solution, 0"
		if s.intercept() {
			s.line("A = np.column_stack([A, np.ones(len(A))])")
			solution = "solution[:-1], solution[-1]"
		}
		s.line("solution, objective = least_trimmed(A, y, trimmed, starts=0)\nw, b = %s", solution)
		s.line(`print("objective:", objective)`)
	})
}

// A featureScript fits w and b on the powers of x, then any further inputs.
type featureScript struct {
	*script
	degree  int
	further bool
	// constant says that only b is left to fit.
	constant bool
	// design is the Python for the matrix to fit.
	design string
}

func featureRecipe(r Fit, solve func(*featureScript)) Recipe {
	unpenalised := r.Params.Number("lambda") == 0
	s := &featureScript{
		script: newScript(r, unpenalised), degree: param.Degree(r.Params), further: r.Inputs > 1, design: "features(X)",
	}
	s.defineFeatures()
	rescaled := r.Params.Bool("standardize_powers") && !unpenalised
	if rescaled {
		s.line("# Standardize each column, after the powers are taken.")
		s.line("columns = StandardScaler(with_mean=%s).fit(features(X))", pythonBool(s.intercept()))
		s.design = "columns.transform(features(X))"
	}
	if unpenalised && r.Undetermined {
		s.solveDetermined(solve)
	} else {
		s.constant = s.degree == 0 && !s.further
		solve(s)
	}
	if rescaled {
		s.line("w = w / columns.scale_%s", when(s.intercept(), "\nb -= w @ columns.mean_"))
	}
	s.function("predict(X)", "return features(X) @ w + b")
	s.printWeights()
	return s.Recipe
}

// solveDetermined fits only the features whose weights the points determine, which may be none.
func (s *featureScript) solveDetermined(solve func(*featureScript)) {
	var kept []string
	for j, weight := range s.Weights {
		if weight != 0 {
			kept = append(kept, strconv.Itoa(j))
		}
	}
	s.line("kept = [%s]  # these points determine no other weights, so those are 0", strings.Join(kept, ", "))
	s.design, s.constant = "features(X)[:, kept]", kept == nil
	solve(s)
	s.line("w = np.eye(features(X).shape[1])[:, kept] @ w")
}

func (s *featureScript) defineFeatures() {
	if s.Kernel.Powers {
		s.use("scipy.special", "binom")
		s.line(`# The polynomial kernel is ridge on these features, which lose fewer digits than the kernel does.
degree, gamma, coef0 = %d, %s, %s
powers = np.arange(degree + 1.0)
factors = np.sqrt(binom(degree, powers) * gamma**powers * coef0 ** (degree - powers))`,
			s.degree, s.number("gamma"), s.number("coef0"))
		s.function("features(X)", "return factors * scaler.transform(X) ** powers")
		return
	}
	s.line("degree = %d\npowers = np.arange(1, degree + 1)", s.degree)
	if s.further {
		s.function("features(X)", `"""The powers of x, then the further inputs."""`,
			"U = scaler.transform(X)", "return np.hstack([U[:, :1] ** powers, U[:, 1:]])")
	} else {
		s.function("features(X)", "return scaler.transform(X) ** powers")
	}
}

// printWeights prints the fit in the data's units.
func (s *featureScript) printWeights() {
	origin := "0"
	if s.centred {
		origin = "-scaler.mean_[0]"
	}
	s.line("# The same fit in the data's units, lowest power first.")
	s.line("u = np.polynomial.Polynomial([%s, 1])%s", origin, when(s.scaled, " / scaler.scale_[0]"))
	s.line("curve = b * u**0 + sum(weight * u ** int(power) for weight, power in zip(%sw, powers))",
		when(s.Kernel.Powers, "factors * "))
	s.line("coefficients = np.pad(curve.coef, (0, degree + 1 - len(curve.coef)))")
	if s.further {
		s.line("slopes = w[degree:]%s", when(s.scaled, " / scaler.scale_[1:]"))
		if s.centred {
			s.line("coefficients[0] -= slopes @ scaler.mean_[1:]")
		}
		s.line("coefficients = np.append(coefficients, slopes)")
	}
	if s.Kernel.Powers && !s.intercept() && s.Params.Number("coef0") > 0 {
		s.line(`print("coefficients:", coefficients.tolist())  # the first is the kernel's constant feature`)
		return
	}
	s.line(`print("intercept:", coefficients[0])`)
	s.line(`print("weights:", coefficients[1:].tolist())`)
}

func (s *featureScript) solveRidge() {
	unpenalised := s.Params.Number("lambda") == 0
	switch {
	case s.constant && !s.intercept():
		s.line("w, b = np.zeros(0), 0  # there is nothing to fit")
	case s.constant:
		s.line("w, b = np.zeros(0), y.mean()  # the best constant")
	case unpenalised && s.degree <= 1 && !s.further:
		s.solveWith("LinearRegression", "")
	case !unpenalised && s.uneven() && !s.Params.Bool("standardize_powers"):
		s.line("# This is scikit-learn's Ridge(alpha=%s), which would round away the smaller features.", s.number("lambda"))
		s.solveByOwn("ridge")
	default:
		if unpenalised {
			s.line("# With alpha=0 this is OLS. LinearRegression goes wrong on features that are much alike.")
		}
		s.solveWith("Ridge", "alpha="+s.number("lambda")+`, solver="svd", `)
	}
}

// uneven reports whether the features differ so much in size that one SVD cannot resolve them all.
func (s *featureScript) uneven() bool {
	sizes := lists.Drop(s.FeatureSizes, func(size float64) bool { return size == 0 })
	return len(sizes) > 0 && slices.Max(sizes) > 1e8*slices.Min(sizes)
}

// solveByOwn fits with the function of a .py file, which has no intercept.
func (s *featureScript) solveByOwn(solver string) {
	s.define(solver)
	s.line("A = %s", s.design)
	if !s.intercept() {
		s.line("w, b = %s(A, y, %s), 0", solver, s.number("lambda"))
		return
	}
	s.line("w = %s(A - A.mean(axis=0), y - y.mean(), %s)\nb = np.mean(y - A @ w)", solver, s.number("lambda"))
}

func (s *featureScript) solveWith(estimator, arguments string) {
	s.use("sklearn.linear_model", estimator)
	s.line("model = %s(%sfit_intercept=%s).fit(%s, y)", estimator, arguments, pythonBool(s.intercept()), s.design)
	s.line("w, b = model.coef_, model.intercept_")
}

func (s *featureScript) solveHuber() {
	if s.constant && !s.intercept() {
		s.solveRidge()
		return
	}
	s.line("# scikit-learn's HuberRegressor has another objective, so minimise ours directly.")
	s.define("huber")
	s.line("w, b = %s", s.huberCall(s.design))
}

func (r Fit) huberCall(design string) string {
	return fmt.Sprintf("least_huber(%s, y, delta=%s, penalty=%s, intercept=%s)",
		design, r.number("delta"), r.number("lambda"), pythonBool(r.intercept()))
}
