"""Runs each script of the JSON list on standard input, and writes what each of its fits printed."""

import ast
import contextlib
import io
import json
import sys
import warnings

warnings.simplefilter("error")
answers = []
for script in json.loads(sys.stdin.buffer.read()):
    names, printed = {}, io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(script, names)
        lone, *sections = printed.getvalue().split("\n== ")
        fits = []
        for section in sections or ["\n" + lone]:
            name, *lines = section.rstrip("\n").split("\n")
            numbers, verdict = {}, ""
            for line in lines:
                if "Marginalia" in line:
                    verdict = line
                    continue
                label, text = line.split(": ")
                value = ast.literal_eval(text)
                numbers[label] = value if isinstance(value, list) else [value]
            fits.append({"name": name, "numbers": numbers, "verdict": verdict})
        answers.append({"fits": fits, "classes": list(names.get("classes", {}).values())})
    except Exception as error:
        answers.append({"error": repr(error)})
json.dump(answers, sys.stdout)
