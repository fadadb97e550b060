"""Runs the real Aider once for each line of JSON on standard input, and answers with a line.

Aider's imports take seconds, so they are done once and each job runs in a fork.
"""

import json
import os
import signal
import sys
import time

import aider.main
from aider.llm import litellm


def run(job: dict) -> None:
    os.setsid()
    os.chdir(job["folder"])
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    log = os.open(job["log"], os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(log, 1)
    os.dup2(log, 2)
    coder = aider.main.main(job["arguments"], return_coder=True)
    os.write(started_write, str(time.monotonic()).encode())
    signal.alarm(job["seconds"])
    coder.run(with_message=job["message"])


aider.main.load_slow_imports()
litellm.encode(model="", text="load the tokenizer")
litellm._lazy_module.disable_hf_tokenizer_download = True

for line in sys.stdin:
    started_read, started_write = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            run(json.loads(line))
        except Exception as error:
            print(repr(error))
        finally:
            sys.stdout.flush()
            os._exit(0)
    os.close(started_write)
    _, status = os.waitpid(child, 0)
    ended = time.monotonic()
    started = os.read(started_read, 64)
    os.close(started_read)
    ms = round((ended - float(started)) * 1000) if started else None
    print(json.dumps({"ms": ms, "timedOut": os.WIFSIGNALED(status)}), flush=True)
