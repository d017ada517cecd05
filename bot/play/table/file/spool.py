"""A list that is kept in a temporary file, so that memory stays flat."""

import json
import tempfile
from array import array
from collections.abc import Iterator
from typing import Any

from bot.formats.table_file.writer import BUFFER_SIZE


class Spool:
    """Append all its items before reading any."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile(buffering=BUFFER_SIZE)  # noqa: SIM115
        self._starts = array("q")

    def append(self, item: Any) -> None:
        self._starts.append(self.file.tell())
        self.file.write(json.dumps(item).encode() + b"\n")

    def __iter__(self) -> Iterator[Any]:
        self.file.seek(0)
        return map(json.loads, self.file)

    def __reversed__(self) -> Iterator[Any]:
        for start in reversed(self._starts):
            self.file.seek(start)
            yield json.loads(self.file.readline())
