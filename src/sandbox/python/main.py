"""Serves one request of requests.ts. The interpreter's memory is put back before the next."""

import gc
import importlib
import json
import random
import sys
import warnings
from types import ModuleType
from typing import NoReturn

from . import lacks, modules, timing
from .call import call, capture_output
from .errors import describe_error
from .host import Json, signal
from .lacks import Lack, State
from .modules import NeedsWhole, Target, run_target
from .problems import find_problems

# Taken before a draft can replace it.
encode = json.JSONEncoder().encode


class Loaded:
    module: ModuleType
    drew_numbers = False


def ask_for_whole(name: str) -> NoReturn:
    """Another module has imported the target's, and wants a name that was left out."""
    raise AttributeError(name) if name.startswith("__") else NeedsWhole


def load(request: Json) -> Json:
    Target.request = request
    name = request["module"]
    capture_output()
    try:
        if request["whole"]:
            Loaded.module = importlib.import_module(name)
        else:
            Loaded.module = ModuleType(name)
            Loaded.module.__file__ = request["path"]
            Loaded.module.__package__ = name if request["path"].endswith("__init__.py") else name.rpartition(".")[0]
            Loaded.module.__getattr__ = ask_for_whole
            sys.modules[name] = Loaded.module
            run_target(Loaded.module)
    except NeedsWhole:
        return {"status": "needs-whole"}
    except SyntaxError as error:
        return {"status": "lacks", "reason": f"the code that the target needs does not compile ({error.msg})"}
    for needed in request["needs"]:
        if needed in vars(Loaded.module):
            continue
        if needed in Target.errors:
            return {"status": "raised", "error": describe_error(Target.errors[needed])}
        if reason := State.missing.get(name, {}).get(needed):
            return {"status": "lacks", "reason": reason}
    return {"status": "loaded"}


def respond(request: Json) -> Json:
    if request["action"] == "inspect":
        return find_problems(request)
    # A module that drew numbers as it loaded may have chosen its own seed.
    if request["action"] == "load" or not Loaded.drew_numbers:
        random.seed(int(signal("round", "")))
    before = random.getstate()
    reply = load(request) if request["action"] == "load" else call(request, vars(Loaded.module))
    if random.getstate() != before:
        signal("chance", "")
        Loaded.drew_numbers = True
    return reply


def serve() -> None:
    try:
        reply = respond(json.loads(signal("request", "")))
    except NeedsWhole:
        reply = {"status": "needs-whole"}
    except MemoryError:
        reply = {"status": "exhausted", "resource": "memory"}
    except (Exception, Lack) as error:
        reply = {"status": "lacks", "reason": f"the result could not be read ({error!r})"}
    if State.lacked and reply.get("status") != "needs-whole":
        reply = {"status": "lacks", "reason": State.lacked}
    signal("reply", encode(reply))


def prepare() -> None:
    warnings.simplefilter("ignore")
    timing.install()
    modules.install()
    lacks.install()
    # A collection would otherwise walk the whole standard library, again after every snapshot.
    gc.collect()
    gc.freeze()
