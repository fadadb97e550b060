"""Values as text: for people to read, and as keys that are equal when the values are."""

import dataclasses
import math
import re
from collections import deque
from collections.abc import Iterable, Mapping
from enum import Enum
from types import ModuleType

MAX_DEPTH = 100
KEY_DIGITS = 9
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def fields_of(value: object) -> dict[str, object] | None:
    """None for a value that is more than its fields."""
    if isinstance(value, type | ModuleType | Enum | BaseException) or type(value).__module__ == "builtins":
        return None
    slots = [name for owner in type(value).__mro__ for name in vars(owner).get("__slots__", ()) if name[:2] != "__"]
    own = getattr(value, "__dict__", None)
    if not slots and not isinstance(own, dict):
        return None
    return {**{name: getattr(value, name) for name in slots if hasattr(value, name)}, **(own or {})}


def show(value: object, as_key: bool = False, path: tuple[int, ...] = ()) -> str:
    kind = type(value)
    if kind is float and as_key and math.isfinite(value):
        rounded = value if value.is_integer() else float(f"{value:.{KEY_DIGITS}g}")
        return repr(int(rounded) if rounded.is_integer() else rounded)
    if kind is int and value.bit_length() > 14_000:
        # Python refuses to write so many decimal digits.
        return hex(value)
    if kind in (int, float, str, bool, bytes) or value is None:
        return repr(value)
    if id(value) in path or len(path) > MAX_DEPTH:
        return "..."

    def inner(item: object) -> str:
        return show(item, as_key, (*path, id(value)))

    def joined(items: Iterable[str], ordered: bool) -> str:
        return ", ".join(items if ordered else sorted(items))

    if kind is list or as_key and isinstance(value, list | deque):
        return f"[{joined(map(inner, value), True)}]"
    if kind is tuple or as_key and isinstance(value, tuple):
        return f"({joined(map(inner, value), True)}{',' * (len(value) == 1)})"
    if (kind is set or as_key and isinstance(value, set | frozenset)) and value:
        return f"{{{joined(map(inner, value), False)}}}"
    if kind is dict or as_key and isinstance(value, Mapping):
        return f"{{{joined((f'{inner(key)}: {inner(item)}' for key, item in value.items()), not as_key)}}}"
    is_plain = kind.__repr__ is object.__repr__ or as_key and dataclasses.is_dataclass(value)
    if is_plain and (fields := fields_of(value)) is not None:
        return f"<{kind.__name__} {joined((f'{name}={inner(item)}' for name, item in fields.items()), not as_key)}>"
    return ADDRESS.sub("", repr(value))
