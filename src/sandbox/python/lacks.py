"""Notices when code needs what the sandbox lacks, even if that code then catches the error."""

import locale
import os
import shutil
import sys
import threading
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, NoReturn

from .host import signal

FILES = "the sandbox has no files"
PROCESSES = "the sandbox starts no programs"
NETWORK = "the sandbox has no network"
ENVIRONMENT = "the sandbox has no environment variables"
NARROW = "the sandbox's Python is a 32-bit build"

AUDITED = {
    **dict.fromkeys(["os", "shutil", "tempfile", "glob", "pathlib", "mmap", "open"], FILES),
    **dict.fromkeys(["subprocess", "pty", "webbrowser", "os.system", "os.exec", "os.fork", "os.kill"], PROCESSES),
    **dict.fromkeys(["socket", "urllib", "http", "smtplib", "ftplib", "imaplib", "poplib"], NETWORK),
    **dict.fromkeys(["os.putenv", "os.unsetenv"], ENVIRONMENT),
    "builtins.input": "the sandbox has no keyboard",
    "builtins.breakpoint": "the sandbox has no debugger",
    "ctypes": "the sandbox has no native libraries",
}
UNAUDITED = [
    (os, "stat lstat access getcwd readlink statvfs", FILES),
    (os, "getpid getlogin getuid uname cpu_count get_terminal_size", "the sandbox is another machine"),
    (shutil, "which", PROCESSES),
    (locale, "setlocale getlocale localeconv strcoll strxfrm", "the sandbox has no locales"),
    (threading.Thread, "start", "the sandbox has no threads"),
]
PLATFORM_MODULES = {"os", "sys", "signal", "socket", "select", "time", "errno", "hashlib", "ssl", "ast", "asyncio"}
#: Modules that consult the environment, or the caller's source, for their own ends.
SELF_SUFFICIENT = ("zipimport", "importlib", "_frozen", "linecache", "gettext", "_colorize", "asyncio", "sysconfig")


class Lack(BaseException):
    """Not an Exception, so that most handlers let it through."""


class State:
    #: The first thing that was missed.
    lacked: str | None = None
    #: The file of each chunk of code that is not the standard library's.
    user_files: set[str] = set()
    #: For each module's namespace, the names that could not be made, and why.
    missing: dict[str, dict[str, str]] = {}


def note(reason: str | None) -> None:
    State.lacked = reason and (State.lacked or reason)
    signal("excuse", State.lacked or "")


def lack(reason: str) -> NoReturn:
    note(reason)
    raise Lack(reason)


def is_for_user() -> bool:
    """False when the standard library is only loading or configuring itself."""
    frame = sys._getframe(2)
    while frame and frame.f_code.co_filename not in State.user_files:
        if frame.f_code.co_name == "<module>" or frame.f_globals.get("__name__", "").startswith(SELF_SUFFICIENT):
            return False
        frame = frame.f_back
    return frame is not None


def guarded(original: Callable[..., Any], reason: str) -> Callable[..., Any]:
    def guard(*arguments: Any, **keywords: Any) -> Any:
        return lack(reason) if is_for_user() else original(*arguments, **keywords)

    return guard


def audit(event: str, _arguments: tuple[Any, ...]) -> None:
    reason = AUDITED.get(event) or AUDITED.get(event.partition(".")[0])
    if reason and is_for_user():
        lack(reason)


def reason_for(error: BaseException, module: str) -> str | None:
    match error:
        case NameError():
            return State.missing.get(module, {}).get(error.name)
        case AttributeError(obj=ModuleType(__name__=owner)):
            if owner in PLATFORM_MODULES:
                return f"the sandbox has no {owner}.{error.name}"
            return State.missing.get(owner, {}).get(error.name)
        case ImportError(name=str(owner)):
            known = State.missing.get(owner, {}).get(error.name_from)
            return known or f"the sandbox has no {'.'.join(filter(None, [owner, error.name_from]))}"
        case ImportError():
            return f"an import failed in the sandbox ({error})"
        case OverflowError() | ValueError() if any(word in str(error) for word in ("to C ", "index-sized", "maxsize")):
            return NARROW
        case KeyError() if type(error).__name__ == "ZoneInfoNotFoundError":
            return "the sandbox has no time zones"
        case OSError(errno=int()) if error.__traceback__ and error.__traceback__.tb_next:
            return f"the sandbox has no operating system ({error})"
    return None


def on_raise(code: CodeType, _offset: int, error: BaseException) -> None:
    if code.co_filename in State.user_files and not isinstance(error, RecursionError):
        if reason := reason_for(error, sys._getframe(1).f_globals.get("__name__", "")):
            note(reason)


def set_recursion_limit(limit: int, original: Callable[[int], None] = sys.setrecursionlimit) -> None:
    signal("excuse", "the sandbox has a smaller stack than this code asks for")
    original(limit)


class NoInput:
    def __getattr__(self, _name: str) -> NoReturn:
        lack(AUDITED["builtins.input"])

    def __iter__(self) -> NoReturn:
        lack(AUDITED["builtins.input"])


def install() -> None:
    for owner, names, reason in UNAUDITED:
        for name in filter(lambda name: hasattr(owner, name), names.split()):
            setattr(owner, name, guarded(getattr(owner, name), reason))
    for name in ("__getitem__", "__iter__", "__len__"):
        setattr(type(os.environ), name, guarded(getattr(type(os.environ), name), ENVIRONMENT))
    sys.stdin = NoInput()
    sys.setrecursionlimit = set_recursion_limit
    # Code uses it for infinity. Where it meets a real limit, that is noticed above.
    sys.maxsize = 2**63 - 1
    sys.addaudithook(audit)
    sys.monitoring.use_tool_id(sys.monitoring.DEBUGGER_ID, "redraft")
    sys.monitoring.register_callback(sys.monitoring.DEBUGGER_ID, sys.monitoring.events.RAISE, on_raise)
    sys.monitoring.set_events(sys.monitoring.DEBUGGER_ID, sys.monitoring.events.RAISE)
