"""The thread on which pictures are read and drawn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVarTuple

Arguments = TypeVarTuple("Arguments")

# Only one, since a large upload unpacks to hundreds of megabytes. Its first job starts it.
_THREAD = ThreadPoolExecutor(1, "pictures")


async def off_the_loop(work: Callable[[*Arguments], bytes], *arguments: *Arguments) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)
