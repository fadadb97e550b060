"""Makes one call, and reports what it did."""

import ast
import builtins
import inspect
import io
import sys
from typing import Any

from .compare import SPELLINGS, are_close, matches
from .errors import CALL_FILE, describe_error
from .host import Json
from .sequences import unrolled
from .show import fields_of, show
from .timing import LOOP, NeverFinishes

OUTPUT_LIMIT = 100_000
MAX_LITERAL = 10_000
BUILTINS = dict(vars(builtins))


class TooMuchOutput(BaseException):
    pass


class Output(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > OUTPUT_LIMIT:
            raise TooMuchOutput
        return super().write(text)


def capture_output() -> Output:
    sys.stdout, sys.stderr = Output(), Output()
    return sys.stdout


def evaluate(source: str, mode: str, namespace: dict[str, Any]) -> Any:
    value = eval(compile(source, CALL_FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), namespace)
    while inspect.isawaitable(value):
        value = LOOP.run_until_complete(value)
    return value


def parts(label: str, value: object) -> dict[str, str]:
    """An object field by field, and anything else whole."""
    try:
        fields = fields_of(value)
        whole = {label: show(value)} if fields is None or isinstance(value, list | dict | set) else {}
        return whole | {f"{label}.{name}": show(field) for name, field in (fields or {}).items()}
    except Exception:
        return {}


def call(request: Json, namespace: dict[str, Any]) -> Json:
    watched: list[tuple[str, object, dict[str, str]]] = []

    def watch(label: str, value: object) -> object:
        watched.append((label, value, parts(label, value)))
        return value

    namespace["__watch__"] = watch
    is_set_up = False
    output = capture_output()
    try:
        evaluate(request["setup"], "exec", namespace)
        is_set_up, output = True, capture_output()
        original = evaluate(request["expression"].strip(), "eval", namespace)
        value = unrolled(original)
    except MemoryError:
        return {"status": "exhausted", "resource": "memory"}
    except NeverFinishes:
        return {"status": "exhausted", "resource": "promise"}
    except BaseException as error:
        builtins.__dict__.update(BUILTINS)
        if isinstance(error, TooMuchOutput):
            return {"status": "exhausted", "resource": "output"}
        phase = "setup" if not is_set_up else "arguments" if len(watched) < request["watches"] else "call"
        return {"status": "raised", "phase": phase, "error": describe_error(error)}

    builtins.__dict__.update(BUILTINS)
    if output.tell() > OUTPUT_LIMIT:
        return {"status": "exhausted", "resource": "output"}
    printed, text = output.getvalue(), show(value)
    changes = [
        f"{name} = {after}"
        for label, watched_value, before in watched
        for name, after in (dict.fromkeys(before, "(deleted)") | parts(label, watched_value)).items()
        if before.get(name) != after
    ]
    held = None
    if expected := request.get("expected"):
        readings = [value] if value is original else [original, value]
        for reading in readings:
            held = held or matches(expected["text"], expected["directives"], reading, printed, namespace)
    return {
        "status": "returned",
        "text": text,
        "isLiteral": len(text) < MAX_LITERAL and is_expression_for(text, value, namespace),
        "key": show(value, as_key=True),
        "printed": printed,
        "changes": changes,
        "matches": held,
    }


def is_expression_for(text: str, value: object, namespace: dict[str, Any]) -> bool:
    try:
        return are_close(value, eval(text, SPELLINGS | namespace))
    except Exception:
        return False
