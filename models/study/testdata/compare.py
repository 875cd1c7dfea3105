"""Scores comparisons with scikit-learn and SciPy, on the folds and grids that it is given."""

import json
import sys

import numpy as np
from scipy import stats
from sklearn.base import clone
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import balanced_accuracy_score, mean_squared_error, zero_one_loss
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

ERRORS = {
    "mean_squared_error": mean_squared_error,
    "misclassified": zero_one_loss,
    "mean_recall": lambda y, predicted: 1 - balanced_accuracy_score(y, predicted),
}
NAMES = {"lambda": "fit__alpha", "c": "fit__C", "gamma": "fit__gamma"}


class SummedLasso(Lasso):
    """Lasso whose alpha multiplies the penalty beside a sum of squares, and not half their mean."""

    def fit(self, X, y):
        solved = Lasso(self.alpha / (2 * len(y)), tol=1e-12, max_iter=100000).fit(X, y)
        self.coef_, self.intercept_ = solved.coef_, solved.intercept_
        return self


def estimator(model, params):
    kernel = params.get("kernel", "linear")
    fit = {
        "ols": LinearRegression(),
        "ridge": Ridge(),
        "lasso": SummedLasso(),
        "kernel_ridge": KernelRidge(kernel=kernel),
        "svm": SVC(kernel=kernel, tol=1e-9),
        "logistic": LogisticRegression(solver="newton-cholesky", tol=1e-10),
    }[model]
    steps = Pipeline([("scale", StandardScaler() if params.get("standardize") else None), ("fit", fit)])
    return steps.set_params(**{NAMES[name]: value for name, value in params.items() if name in NAMES})


def tuned(model, grid, chosen, X, y, inner, error):
    """Takes the chosen setting if it is among those that tie for the best, and else scikit-learn's choice."""
    grid = {NAMES[name]: values for name, values in grid.items()}
    chosen = {NAMES[name]: value for name, value in chosen.items()}
    search = GridSearchCV(model, grid, cv=PredefinedSplit(inner), scoring=lambda m, X, y: -error(y, m.predict(X)))
    results = search.set_params(refit=False).fit(X, y).cv_results_
    score = results["mean_test_score"][results["params"].index(chosen)]
    ties = np.isclose(score, search.best_score_, rtol=1e-9, atol=0)
    return clone(model).set_params(**(chosen if ties else search.best_params_))


def compare(asked, got):
    classifies, error = got["score"] != "mean_squared_error", ERRORS[got["score"]]
    X = np.array([[p["x"], *([p["y"]] if classifies else []), *p.get("inputs", [])] for p in asked["points"]])
    y = np.array([p["class" if classifies else "y"] for p in asked["points"]])
    k, table = got["folds"], []
    for fit, standing in zip(asked["fits"], got["fits"], strict=True):
        errors = []
        for fold in map(np.array, got["fold"]):
            for held in range(k):
                train, model = (fold >= 0) & (fold != held), estimator(fit["model"], fit.get("params", {}))
                if "grid" in standing:
                    chosen = standing["chosen"][len(errors)]
                    model = tuned(model, standing["grid"], chosen, X[train], y[train], fold[train], error)
                errors.append(error(y[fold == held], model.fit(X[train], y[train]).predict(X[fold == held])))
        table.append(errors)
    table = np.array(table)
    fits, count = table.shape
    best, factor = int(table.mean(axis=1).argmin()), np.sqrt(1 / count + 1 / (k - 1))
    t, want = stats.t.ppf(1 - 0.025 / (fits - 1), count - 1), []
    for errors in table:
        difference = errors - table[best]
        mean, reach = difference.mean(), t * factor * difference.std(ddof=1)
        want.append(
            {
                "errors": errors.tolist(),
                "mean": errors.mean(),
                "standard_error": factor * errors.std(ddof=1),
                "difference": mean,
                "interval": [mean - reach, mean + reach],
            }
        )
    return {"best": best, "fits": want}


json.dump([compare(case["Asked"], case["Got"]) for case in json.load(sys.stdin)], sys.stdout)
