"""Runs each script of the JSON list on standard input, and writes what each printed."""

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
        numbers = {}
        for line in printed.getvalue().splitlines():
            label, text = line.split(": ")
            value = ast.literal_eval(text)
            numbers[label] = value if isinstance(value, list) else [value]
        answers.append({"numbers": numbers, "classes": list(names.get("classes", {}).values())})
    except Exception as error:
        answers.append({"error": repr(error)})
json.dump(answers, sys.stdout)
