"""Prints how long GridSearchCV takes on the folds of a cross-validation's answer, or without one a linear fit."""

import json
import sys
import time

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.preprocessing import scale
from sklearn.svm import SVC, SVR

asked, answer = json.load(sys.stdin)
points, params, model = asked["points"], asked.get("params", {}), asked["model"]
if answer is None:
    X, y = scale([[p["x"], p["y"], *p["inputs"]] for p in points]), np.array([p["class"] for p in points])
    work = SVC(kernel="linear", C=params["c"]) if model == "svm" else LogisticRegression(C=params["c"])
    runs = 51
else:
    X, y = np.array([[p["x"], *p["inputs"]] for p in points]), np.array([p["y"] for p in points])
    values = np.array(asked["values"])
    if model == "lasso":
        values /= 2 * len(y) * (1 - 1 / answer["folds"])
    estimator = {"ridge": Ridge, "lasso": Lasso, "kernel_ridge": KernelRidge, "svr": SVR}[model](**params)
    work = GridSearchCV(
        estimator,
        {"C" if model == "svr" else "alpha": values},
        cv=PredefinedSplit(answer["fold"]),
        scoring="neg_mean_squared_error",
        refit=False,
        error_score="raise",
    )
    runs = 1 if model == "kernel_ridge" and len(y) > 1000 else 3


def timed():
    wall, cpu = time.perf_counter(), time.process_time()
    work.fit(X, y)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


json.dump(np.median([timed() for _ in range(runs)], axis=0).tolist(), sys.stdout)
