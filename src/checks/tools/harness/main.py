"""Runs one example under the project's own interpreter, and writes the `CallReply` of sandbox/requests.ts."""

import ast
import asyncio
import contextlib
import importlib
import inspect
import io
import json
import sys
from traceback import walk_tb
from typing import Any

# The build copies these from the sandbox, so that both compare values alike.
from redraft_values.compare import matches
from redraft_values.sequences import unrolled
from redraft_values.show import show

Json = dict[str, Any]
CALL_FILE = "<call>"


def run(job: Json) -> Json:
    phase = "load"
    try:
        sys.path[:1] = job["roots"]
        namespace = vars(importlib.import_module(job["module"]))
        if namespace.get("__file__") != job["path"]:
            return {"status": "lacks", "reason": f"the name {job['module']} is taken by another module"}
        phase = "setup"
        evaluate(job["setup"], "exec", namespace)
        phase = "call"
        with contextlib.redirect_stdout(io.StringIO()) as output:
            original = evaluate(job["expression"].strip(), "eval", namespace)
            value = unrolled(original)
    except BaseException as error:
        frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        places = [{"line": line - 1, "column": 0} for file, line in reversed(frames) if file == job["path"]]
        types = [kind.__name__ for kind in type(error).__mro__]
        raised = {"types": types, "message": str(error), "deliberate": True, "places": places, "entered": bool(places)}
        return {"status": "raised", "phase": phase, "error": raised}
    printed, held = output.getvalue(), None
    if expected := job.get("expected"):
        for reading in (original, value):
            held = held or matches(expected["text"], expected["directives"], reading, printed, namespace)
    shown = {"text": show(value), "isLiteral": False, "key": "", "printed": printed, "changes": []}
    return {"status": "returned", **shown, "matches": held}


def evaluate(source: str, mode: str, namespace: Json) -> Any:
    value = eval(compile(source, CALL_FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), namespace)
    while inspect.iscoroutine(value):
        value = LOOP.run_until_complete(value)
    return value


LOOP = asyncio.new_event_loop()
with open(sys.argv.pop(), "w", encoding="utf-8") as reply:
    json.dump(run(json.load(sys.stdin)), reply)
