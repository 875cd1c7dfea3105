package models

// ridgeRecipe is also that of OLS, whose λ is 0.
func ridgeRecipe(r *Result) Recipe { return featureRecipe(r, (*featureScript).solveRidge) }

func huberRecipe(r *Result) Recipe { return featureRecipe(r, (*featureScript).solveHuber) }

func kernelRidgeRecipe(r *Result) Recipe {
	if r.Kernel().Straight || r.Kernel().Powers && len(r.sample.inputs()) == 1 {
		return ridgeRecipe(r)
	}
	s := newScript(r, false)
	s.use("sklearn.kernel_ridge", "KernelRidge")
	s.line("U = scaler.transform(X)")
	if !s.intercept() {
		s.line("model = KernelRidge(alpha=%s, %s).fit(U, y)", s.number("lambda"), s.kernelArguments("kernel"))
		s.function("predict(X)", "return model.predict(scaler.transform(X))")
		return s.Recipe
	}
	s.use("sklearn.metrics.pairwise", "pairwise_kernels")
	s.use("sklearn.preprocessing", "KernelCenterer")
	s.function("kernel(X)", "return pairwise_kernels(scaler.transform(X), U, "+s.kernelArguments("metric")+")")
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

// A featureScript fits w and b on the powers of x, then any further inputs.
type featureScript struct {
	*script
	degree  int
	further bool
}

func featureRecipe(r *Result, solve func(*featureScript)) Recipe {
	unpenalised := r.Params.Number("lambda") == 0
	s := &featureScript{script: newScript(r, unpenalised), degree: 1, further: len(r.sample.inputs()) > 1}
	if _, given := r.Params["degree"]; given {
		s.degree = int(r.Params.Number("degree"))
	}
	if unpenalised && !s.further {
		s.degree = min(s.degree, s.uniqueDegree())
	}
	s.defineFeatures()
	if s.degree == 0 && !s.further && !s.intercept() {
		s.line("w, b = np.zeros(0), 0  # there is nothing to fit")
	} else {
		solve(s)
	}
	s.function("predict(X)", "return features(X) @ w + b")
	s.printWeights()
	return s.Recipe
}

// uniqueDegree is the highest degree at which an unpenalised fit is unique.
func (s *featureScript) uniqueDegree() int {
	distinct := map[float64]bool{}
	for _, x := range s.sample.x {
		distinct[x] = true
	}
	if s.intercept() {
		return len(distinct) - 1
	}
	delete(distinct, 0)
	return len(distinct)
}

func (s *featureScript) defineFeatures() {
	if s.Kernel().Powers {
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
		when(s.Kernel().Powers, "factors * "))
	s.line("coefficients = np.pad(curve.coef, (0, degree + 1 - len(curve.coef)))")
	if s.further {
		s.line("slopes = w[degree:]%s", when(s.scaled, " / scaler.scale_[1:]"))
		if s.centred {
			s.line("coefficients[0] -= slopes @ scaler.mean_[1:]")
		}
		s.line("coefficients = np.append(coefficients, slopes)")
	}
	if s.Kernel().Powers && !s.intercept() && s.Params.Number("coef0") > 0 {
		s.line(`print("coefficients:", coefficients.tolist())  # the first is the kernel's constant feature`)
		return
	}
	s.line(`print("intercept:", coefficients[0])`)
	s.line(`print("weights:", coefficients[1:].tolist())`)
}

func (s *featureScript) solveRidge() {
	unpenalised := s.Params.Number("lambda") == 0
	switch {
	case s.degree == 0 && !s.further:
		s.line("w, b = np.zeros(0), y.mean()  # the best constant")
	case unpenalised && s.degree <= 1:
		s.solveWith("LinearRegression", "")
	default:
		if unpenalised {
			s.line("# With alpha=0 this is OLS, and more accurate at a high degree than LinearRegression.")
		}
		s.solveWith("Ridge", "alpha="+s.number("lambda")+`, solver="svd", `)
	}
}

func (s *featureScript) solveWith(estimator, arguments string) {
	s.use("sklearn.linear_model", estimator)
	s.line("model = %s(%sfit_intercept=%s).fit(features(X), y)", estimator, arguments, pythonBool(s.intercept()))
	s.line("w, b = model.coef_, model.intercept_")
}

func (s *featureScript) solveHuber() {
	s.use("scipy.linalg", "orth")
	s.use("scipy.optimize", "minimize")
	s.use("scipy.special", "huber")
	s.line(`# scikit-learn's HuberRegressor has another objective, so minimise ours directly:
# the sum of 2 * huber(delta, e), plus penalty * |w|^2.
delta, penalty, n = %s, %s, len(y)
A = np.vstack([features(X), np.sqrt(penalty) * np.eye(features(X).shape[1])])`, s.number("delta"), s.number("lambda"))
	solution := "solution, 0"
	if s.intercept() {
		s.line("A = np.column_stack([A, np.arange(len(A)) < n])  # the intercept, which is not penalised")
		solution = "solution[:-1], solution[-1]"
	}
	s.line("Q = orth(A)  # searching in an orthonormal basis of A's columns converges quickly")
	s.function("objective(z)",
		"e, p = y - Q[:n] @ z, Q[n:] @ z",
		"gradient = 2 * (Q[n:].T @ p - Q[:n].T @ np.clip(e, -delta, delta))",
		"return 2 * huber(delta, e).sum() + p @ p, gradient")
	s.line(`z = minimize(objective, Q[:n].T @ y, jac=True, method="BFGS", options={"gtol": 1e-10 * delta}).x
solution = np.linalg.lstsq(A, Q @ z, rcond=None)[0]
w, b = %s`, solution)
}
