"""Prints how long scikit-learn takes to fit an SVM request, and with matplotlib to draw it as SVG."""

import io
import json
import sys
import timeit

import numpy as np
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.svm import SVC

request = json.load(sys.stdin)
settings = {"C" if name == "c" else name: value for name, value in request["params"].items()}
inputs = np.array([(point["x"], point["y"]) for point in request["points"]])
labels = np.unique([point["class"] for point in request["points"]], return_inverse=True)[1]


def train() -> SVC:
    return SVC(**settings).fit(inputs, labels)


def draw() -> None:
    svm, axes = train(), Figure().add_subplot()
    regions = DecisionBoundaryDisplay.from_estimator(
        svm, inputs, grid_resolution=200, response_method="decision_function", ax=axes, levels=(-1, 0, 1), extend="both"
    )
    axes.contour(regions.xx0, regions.xx1, regions.response, levels=(-1, 0, 1))
    axes.scatter(inputs[:, 0], inputs[:, 1], c=labels)
    axes.plot(inputs[svm.support_, 0], inputs[svm.support_, 1], "ko", fillstyle="none")
    axes.figure.savefig(io.StringIO(), format="svg")


works = {"fit_ms": train, "figure_ms": draw}
json.dump({key: 1000 * np.median(timeit.repeat(work, number=1, repeat=7)) for key, work in works.items()}, sys.stdout)
