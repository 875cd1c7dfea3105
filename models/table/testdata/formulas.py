"""Writes formulas.json: what NumPy makes of some formulas. Run it in this folder."""

import json

import numpy as np

x = np.array([-7.5, -2, -0.5, 0, 0.25, 1, 2.5, 3, 1000])
t = np.array([2, -3, 0.5, 0, 4, -1, 0.125, 3, 0.001])
names = vars(np) | {"x": x, "t": t, "ln": np.log, "min": np.minimum, "max": np.maximum}
formulas = "abs sqrt exp log ln log2 log10 sin cos tan asin acos atan sinh cosh tanh floor ceil round sign".split()
formulas = [f"{name}(x)" for name in formulas] + [f"{name}(x, t)" for name in ["min", "max", "atan2", "hypot"]]
formulas += ["x^2", "-x^2", "2^-t", "t^3^2", "x**t", "x*t", "x/t", "x % t", "x - t - 1", "x/t/2", "1/2*x", "+x - -t"]
formulas += ["sin(2*pi*t)", "e^t", "(x + t)*(x - t)", "1/(1 + exp(-t))", "2^70*t", "1e-3*x + .5", "2^-t*3"]


def listed(values):
    return [float(v) if np.isfinite(v) else None for v in values]


with np.errstate(all="ignore"):
    results = {f: listed(eval(f.replace("^", "**"), names)) for f in formulas}
lines = [f" {json.dumps(f)}: {json.dumps(v)}" for f, v in results.items()]
with open("formulas.json", "w") as file:
    file.write("{\n" + ",\n".join(lines) + "\n}\n")
