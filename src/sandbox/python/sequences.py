"""What a generator yields stands for it. Any other value stands for itself."""

import asyncio
import inspect
import io
from collections.abc import AsyncIterator, Iterator
from itertools import islice

MAX_YIELDED = 1000


def unrolled(value: object) -> object:
    if isinstance(value, Iterator) and not isinstance(value, io.IOBase):
        return list(islice(value, MAX_YIELDED))
    return asyncio.run(yielded(value)) if inspect.isasyncgen(value) else value


async def yielded(sequence: AsyncIterator[object]) -> list[object]:
    items: list[object] = []
    async for item in sequence:
        items.append(item)
        if len(items) >= MAX_YIELDED:
            break
    return items
