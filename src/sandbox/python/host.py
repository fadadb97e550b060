"""The way out of the interpreter. Signals and their meanings are in protocol.ts."""

import marshal
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from json import dumps, loads
from typing import Any, TypedDict

from _blake2 import blake2b
from _redraft_host import signal

Json = dict[str, Any]


class Found(TypedDict, total=False):
    path: str
    text: str
    folder: str


def find_module(name: str, folder: str = "") -> Found | None:
    """A module of the project or its environment; with `folder`, a member of that package."""
    return loads(signal("question", dumps({"module": name, "from": folder})))


def cached(source: str, build: Callable[[], Any]) -> Any:
    """Compiling is most of the cost of an import, so its result is kept outside the snapshots."""
    key = blake2b(source.encode(errors="replace"), digest_size=16).hexdigest()
    if known := signal("recall", key):
        return marshal.loads(a2b_base64(known))
    built = build()
    signal("remember", f"{key} {b2a_base64(marshal.dumps(built), newline=False).decode()}")
    return built


@contextmanager
def off_the_clock() -> Iterator[None]:
    signal("pause", "")
    try:
        yield
    finally:
        signal("resume", "")
