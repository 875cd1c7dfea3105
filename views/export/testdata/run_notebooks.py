"""Runs the notebooks on standard input, and prints for each what its figures' cells printed and predicted."""

import contextlib
import io
import json
import sys
import traceback
import warnings

import matplotlib.pyplot as plt
import nbformat
from threadpoolctl import threadpool_limits


def run(text):
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    names, figures = {}, []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        names.pop("models", None)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell.source, names)
        if "plt.show()" not in cell.source:
            continue
        drawn = sum(len(ax.lines) + len(ax.collections) for ax in plt.gcf().axes)
        plt.close("all")
        values = {}
        for name, model in names.get("models", {}).items():
            classes = list(getattr(model, "classes_", []))
            if len(classes) == 2:
                values[name] = (model.decision_function(names["X"]) * (1 if classes == sorted(classes) else -1)).tolist()
            elif not classes:
                values[name] = model.predict(names["X"]).tolist()
        figures.append({"printed": printed.getvalue(), "values": values, "drawn": drawn})
    return figures


plt.switch_backend("agg")
plt.show = lambda: None
threadpool_limits(1)
warnings.simplefilter("error")
results = []
for text in json.load(sys.stdin):
    try:
        results.append({"figures": run(text)})
    except Exception:
        results.append({"error": traceback.format_exc(limit=-4)})
json.dump(results, sys.stdout)
