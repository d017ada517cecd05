"""The table file: a whole campaign as JSON, written a piece at a time."""

import gzip
import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from typing import IO, Any

FORMAT = "grunt-table"
VERSION = 2
# Large buffers: a thread that does many small reads or writes starves the event loop of the GIL.
BUFFER_SIZE = 2**20


def _temporary_file() -> IO[bytes]:
    # On Windows a plain TemporaryFile is no io.IOBase, and discord.py would take it for a path.
    return tempfile.SpooledTemporaryFile(BUFFER_SIZE, buffering=BUFFER_SIZE)


class TableFile:
    """Spools to a nameless temporary file, so that memory does not grow with the journal."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.file: IO[bytes] = _temporary_file()
        self.name = "grunt-table.json"
        self._end_of_list = self._comma = ""
        head = {"format": FORMAT, "version": VERSION, "settings": settings}
        self._write(json.dumps(head).removesuffix("}"))

    def begin_list(self, key: str) -> None:
        self._write(f'{self._end_of_list},\n"{key}": [')
        self._end_of_list, self._comma = "\n]", ""

    def add(self, items: Iterable[Mapping[str, Any]]) -> None:
        for item in items:
            self._write(f"{self._comma}\n{json.dumps(item, ensure_ascii=False)}")
            self._comma = ","

    def finish(self, limit: int) -> bool:
        """End the file, gzipped if it would pass the limit. Returns whether it fits."""
        self._write(f"{self._end_of_list}}}\n")
        if self.file.tell() > limit:
            with self.file as plain:
                plain.seek(0)
                self.file = _temporary_file()
                with gzip.GzipFile(self.name, "wb", 6, self.file) as zipped:
                    shutil.copyfileobj(plain, zipped)
            self.name += ".gz"
        fits = self.file.tell() <= limit
        self.file.seek(0)
        return fits

    def _write(self, text: str) -> None:
        self.file.write(text.encode())
