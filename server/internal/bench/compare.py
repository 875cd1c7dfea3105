"""Prints how long scikit-learn's loop takes to score a comparison's fits on the folds of its answer."""

import json
import sys
import time

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

asked, answer = json.load(sys.stdin)
classifies = answer["score"] != "mean_squared_error"
X = np.array([[p["x"], *([p["y"]] if classifies else []), *p["inputs"]] for p in asked["points"]])
y = np.array([p["class" if classifies else "y"] for p in asked["points"]])
splits = [
    (np.flatnonzero(fold != held), np.flatnonzero(fold == held))
    for fold in np.array(answer["fold"])
    for held in range(answer["folds"])
]


def estimator(model, params):
    penalty, kernel = params.get("lambda", 0), {name: params[name] for name in ("kernel", "gamma") if name in params}
    fit = {
        "ols": LinearRegression(),
        "ridge": Ridge(penalty),
        "lasso": Lasso(penalty / (2 * len(splits[0][0]))),
        "kernel_ridge": KernelRidge(penalty, **kernel),
        "svr": SVR(C=params.get("c"), epsilon=params.get("epsilon"), **kernel),
        "svm": SVC(C=params.get("c"), **kernel),
        "logistic": LogisticRegression(C=params.get("c")),
    }[model]
    return make_pipeline(StandardScaler(), fit)


def timed():
    wall, cpu = time.perf_counter(), time.process_time()
    for fit in asked["fits"]:
        scoring = "accuracy" if classifies else "neg_mean_squared_error"
        cross_val_score(estimator(fit["model"], fit["params"]), X, y, cv=splits, scoring=scoring, error_score="raise")
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


json.dump(np.median([timed() for _ in range(3)], axis=0).tolist(), sys.stdout)
