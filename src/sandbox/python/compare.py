"""Whether a call gave what an example says: by value where the text is one, and else as doctest would."""

import ast
import cmath
import collections
import dataclasses
import datetime
import decimal
import fractions
import math
import re
from collections.abc import Mapping
from numbers import Number
from typing import Any

from .show import ADDRESS, fields_of, show

RELATIVE = 1e-6
ABSOLUTE = 1e-9
NOT_LITERAL = object()
FLOAT = re.compile(r"-?\d+\.\d+(?:e[-+]?\d+)?")
#: Names that people and reprs use without importing them.
SPELLINGS = {
    **{"true": True, "false": False, "null": None, "nan": math.nan, "NaN": math.nan, "inf": math.inf},
    **{"Decimal": decimal.Decimal, "Fraction": fractions.Fraction, "datetime": datetime, "math": math},
    **{name: getattr(collections, name) for name in ("Counter", "OrderedDict", "deque")},
}


def matches(text: str, directives: list[str], value: object, printed: str, namespace: dict[str, Any]) -> bool | None:
    """None when the text cannot be understood."""
    text = re.sub(r"(?m)^\s*<BLANKLINE>\s*$", "", text).strip()
    if printed:
        if reads_as(printed + ("" if value is None else repr(value)), text, directives):
            return True
        text = text.removeprefix(printed.strip()).strip() if printed.strip() != text else "None"
    if not text:
        return value is None and not printed.strip()
    if reads_as(repr(value), text, directives):
        return True
    is_unquoted = isinstance(value, str) and value.strip() == text
    try:
        expected = eval(text, SPELLINGS | namespace)
    except Exception:
        if isinstance(value, str):
            return is_unquoted or reads_as(value, text, directives)
        if text in (str(value), show(value)):
            return True
        return False if value is None or printed or re.match(r"<.*>$|[\[({]|[\w.]+\(", text, re.S) else None
    if printed and value is None:
        return are_close(literal(printed.strip()), expected) if expected is not None else True
    # An unquoted string can be an expression by accident, as 10-5 is. But 1 is a number.
    return are_close(value, expected) or is_unquoted and literal(text) is NOT_LITERAL


def literal(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except Exception:
        return NOT_LITERAL


def reads_as(actual: str, text: str, directives: list[str]) -> bool:
    def tidy(output: str) -> str:
        output = ADDRESS.sub(" at 0x", output.strip())
        if "+NORMALIZE_WHITESPACE" in directives:
            return " ".join(output.split())
        return re.sub(r"(?m)[ \t]+$", "", output)

    actual, text = tidy(actual), tidy(text)
    # Many projects turn ELLIPSIS on for all their doctests.
    if "..." in text and "-ELLIPSIS" not in directives:
        return re.fullmatch(".*".join(map(re.escape, text.split("..."))), actual, re.S) is not None
    if actual[:1] in "'\"" or FLOAT.sub("0.0", actual) != FLOAT.sub("0.0", text):
        return actual == text
    return all(are_close(float(a), float(b)) for a, b in zip(FLOAT.findall(actual), FLOAT.findall(text)))


def are_close(actual: Any, expected: Any) -> bool:
    if isinstance(actual, Number) and isinstance(expected, Number):
        if actual == expected or actual != actual and expected != expected:
            return True
        if not isinstance(actual, float | complex) and not isinstance(expected, float | complex):
            return False
        try:
            # Far from zero, the usual tolerance would hide a difference of whole units.
            tolerance = max(ABSOLUTE, min(abs(complex(expected)) * RELATIVE, 1e-3))
            return cmath.isclose(complex(actual), complex(expected), rel_tol=1e-12, abs_tol=tolerance)
        except OverflowError:
            return False
    for kind in (list, tuple, collections.deque):
        if isinstance(actual, kind) and isinstance(expected, kind):
            return len(actual) == len(expected) and all(map(are_close, actual, expected))
    if isinstance(actual, Mapping) and isinstance(expected, Mapping):
        return set(actual) == set(expected) and all(are_close(actual[key], expected[key]) for key in expected)
    if (actual == expected) is True:
        return True
    if type(actual) is type(expected) and (type(actual).__eq__ is object.__eq__ or dataclasses.is_dataclass(actual)):
        return fields_of(actual) is not None and show(actual, as_key=True) == show(expected, as_key=True)
    return False
