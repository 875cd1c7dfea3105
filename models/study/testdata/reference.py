"""Writes reference.json: cross-validation by scikit-learn, and gradient descent by NumPy.

The folds and the order of visits are inputs, read from plan.json, which the Go tests check against
the package's own. Run it in this folder.
"""

import json

import numpy as np
from scipy.optimize import minimize
from scipy.special import huber
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KernelCenterer, PolynomialFeatures, StandardScaler
from sklearn.svm import SVC


def automatic_gamma(X):
    return 1 / X.var(axis=0).sum()


class AutomaticSVC(SVC):
    """SVC whose gamma, where none is given, is Marginalia's and comes from the training points."""

    def fit(self, X, y):
        if self.gamma == "scale":
            self.gamma = automatic_gamma(X)
        return super().fit(X, y)


class InterceptKernelRidge(RegressorMixin, BaseEstimator):
    def __init__(self, alpha, gamma):
        self.alpha, self.gamma = alpha, gamma

    def fit(self, X, y):
        self.X_, self.mean_, self.gamma_ = X, y.mean(), self.gamma or automatic_gamma(X)
        self.model_ = make_pipeline(KernelCenterer(), KernelRidge(alpha=self.alpha, kernel="precomputed"))
        self.model_.fit(rbf_kernel(X, gamma=self.gamma_), y - self.mean_)
        return self

    def predict(self, X):
        return self.model_.predict(rbf_kernel(X, self.X_, gamma=self.gamma_)) + self.mean_


class HuberLine(RegressorMixin, BaseEstimator):
    """A line by Huber's loss, with the threshold iterated with the fit."""

    def __init__(self, alpha):
        self.alpha = alpha

    def fit(self, X, y):
        x = X[:, 0]

        def objective(line, delta):
            e = y - np.polyval(line, x)
            pull = np.clip(e, -delta, delta)
            gradient = 2 * np.array([self.alpha * line[0] - pull @ x, -pull.sum()])
            return 2 * huber(delta, e).sum() + self.alpha * line[0] ** 2, gradient

        self.line_ = np.polyfit(x, y, 1)
        for _ in range(200):
            delta = 1.345 * np.median(abs(y - np.polyval(self.line_, x))) / 0.6745
            self.line_ = minimize(objective, self.line_, args=(delta,), jac=True, tol=1e-12).x
        return self

    def predict(self, X):
        return np.polyval(self.line_, X[:, 0])


def estimator(model, params, value, gamma):
    steps = [StandardScaler()] if params.get("standardize") else []
    if model == "ridge":
        steps += [PolynomialFeatures(params["degree"], include_bias=False), Ridge(value, solver="svd")]
    elif model == "kernel_ridge":
        steps += [InterceptKernelRidge(value, gamma)]
    elif model == "huber":
        steps += [HuberLine(value)]
    else:
        steps += [AutomaticSVC(C=value, kernel=params["kernel"], gamma=gamma or "scale", coef0=1, tol=1e-9)]
    return make_pipeline(*steps)


def cross_validation(case, points):
    request, fold = case["request"], np.array(case["fold"])
    svm = request["model"] == "svm"
    X = np.array([[p["x"], p["y"]] if svm else [p["x"]] for p in points])[fold >= 0]
    y = np.array([p["class" if svm else "y"] for p in points])[fold >= 0]

    def errors(gamma):
        """Indexed by value, then training or validation, then fold."""
        runs = [
            cross_validate(
                estimator(request["model"], request["params"], value, gamma),
                X,
                y,
                cv=PredefinedSplit(fold[fold >= 0]),
                scoring="accuracy" if svm else "neg_mean_squared_error",
                return_train_score=True,
                error_score="raise",
            )
            for value in request["values"]
        ]
        return int(svm) - np.array([[run["train_score"], run["test_score"]] for run in runs])

    own = errors(request["params"].get("gamma"))
    want = {
        name: {"mean": own[:, i].mean(axis=1).tolist(), "spread": own[:, i].std(axis=1).tolist()}
        for i, name in enumerate(["training", "validation"])
    }
    want["grid"] = [errors(gamma)[:, 1].mean(axis=1).tolist() for gamma in request.get("gammas", [])]
    return want


def descent(case, points):
    """The state after each visit, with standardized inputs."""
    raw = np.array([[p["x"], p["y"]] for p in points])
    y = np.array([1 if p["class"] == "b" else -1 for p in points])
    fitted = np.array([not p.get("test") and not p.get("outlier") for p in points])
    scaler = StandardScaler().fit(raw[fitted])
    X, n, C = scaler.transform(raw), fitted.sum(), case["c"]
    w, b, steps = np.zeros(2), 0.0, []
    for t, i in enumerate(case["visits"]):
        rate, margin = 0.1 / (1 + 0.1 * t / n), y[i] * (X[i] @ w + b)
        if margin < 1:
            w, b = w - rate * (w / n - C * y[i] * X[i]), b + rate * C * y[i]
        else:
            w = w - rate * w / n
        objective = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b))[fitted].sum()
        raw_w = w / scaler.scale_
        steps.append([rate, margin, *raw_w, b - raw_w @ scaler.mean_, objective])
    return steps


with open("plan.json") as file:
    plan = json.load(file)
reference = {
    "cross_validation": {
        name: cross_validation(case, plan["points"][case["points"]]) for name, case in plan["cross_validation"].items()
    },
    "descent": descent(plan["descent"], plan["points"]["classes"]),
}
with open("reference.json", "w") as file:
    json.dump(reference, file)
    file.write("\n")
