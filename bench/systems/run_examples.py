"""Aider's test command for Python: run_examples.py FILE EXAMPLES."""

import json
import math
import runpy
import sys


def same(actual: object, expected: object) -> bool:
    if isinstance(actual, (int, float)) and isinstance(expected, (int, float)):
        return actual == expected or math.isclose(actual, expected, rel_tol=1e-6, abs_tol=1e-9)
    if isinstance(expected, (list, tuple)) and type(actual) is type(expected):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    return actual == expected


def failure(example: dict, names: dict) -> str:
    call, expected = example["expression"], example["expected"]
    try:
        exec(example.get("setup", ""), names)
        actual = eval(call, names)
    except Exception as error:
        return "" if expected["kind"] == "raises" else f"{call} raised {error!r}, expected {expected['text']}"
    try:
        holds = expected["kind"] == "value" and same(actual, eval(expected["text"], names))
    except Exception:
        holds = str(actual) == expected["text"]
    return "" if holds else f"{call} returned {actual!r}, expected {expected['text']}"


module = runpy.run_path(sys.argv[1])
with open(sys.argv[2]) as listed:
    failures = [failure(example, dict(module)) for example in json.load(listed)]
sys.exit("\n".join(filter(None, failures)) or 0)
