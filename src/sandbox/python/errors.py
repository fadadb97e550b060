"""An exception as the `Raised` of requests.ts."""

import dis
from traceback import walk_tb

from .host import Json
from .lacks import State
from .modules import Target

CALL_FILE = "<call>"
RAISE = dis.opmap["RAISE_VARARGS"]


def describe_error(error: BaseException) -> Json:
    frames = [(frame.f_code.co_filename, line or 1) for frame, line in walk_tb(error.__traceback__)]
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    # Not the standard library's: statistics.mean([]) raises with a statement, and is still a crash.
    deliberate = bool(last) and frames[-1][0] in State.user_files and last.tb_frame.f_code.co_code[last.tb_lasti] == RAISE
    places = [{"line": Target.offsets[file] + line - 1, "column": 0} for file, line in frames if file in Target.offsets]
    return {
        "types": [kind.__name__ for kind in type(error).__mro__[:-1]],
        "message": str(error),
        "deliberate": deliberate,
        "places": places[::-1][:50],
        "entered": any(file != CALL_FILE and file in State.user_files for file, _ in frames),
    }
