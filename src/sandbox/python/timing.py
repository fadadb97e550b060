"""Sleeping moves the clock on at once, and asyncio works as it does anywhere else."""

import asyncio
import time
from typing import Any

from .host import signal


class NeverFinishes(BaseException):
    """Every task waits for something that cannot happen."""


def sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    signal("sleep", str(seconds * 1000))


class Loop(asyncio.BaseEventLoop):
    """An event loop with nothing to listen to."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        if timeout is None:
            raise NeverFinishes
        sleep(timeout)
        return []

    def _process_events(self, _events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


class Policy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = Loop


LOOP = Loop()


def install() -> None:
    time.sleep = sleep
    asyncio.run = asyncio.runners.run
    asyncio.events._set_running_loop(None)
    asyncio.events._set_event_loop_policy(Policy())
    asyncio.set_event_loop(LOOP)
