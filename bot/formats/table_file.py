"""The table file: a whole server's game as JSON, written a piece at a time."""

import gzip
import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from typing import IO, Any

from bot.formats.hero_file import hero_document
from rules.character import Character

FORMAT = "grunt-table"
VERSION = 1


class TableFile:
    """Spools to a nameless temporary file, so that memory does not grow with the journal."""

    def __init__(self, settings: Mapping[str, Any], characters: Iterable[Character]) -> None:
        self.file: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115 - closed once it is sent
        self.name = "grunt-table.json"
        self._comma = ""
        head = {
            "format": FORMAT,
            "version": VERSION,
            "settings": settings,
            "characters": [hero_document(character) for character in characters],
        }
        self._write(json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "journal": [')

    def add(self, entry: Mapping[str, Any]) -> None:
        self._write(f"{self._comma}\n{json.dumps(entry, ensure_ascii=False)}")
        self._comma = ","

    def finish(self, limit: int) -> bool:
        """End the file, gzipped if it would pass the limit. Returns whether it fits."""
        self._write("\n]}\n")
        if self.file.tell() > limit:
            with self.file as plain:
                plain.seek(0)
                self.file = tempfile.TemporaryFile()  # noqa: SIM115
                with gzip.GzipFile(self.name, "wb", 6, self.file) as zipped:
                    shutil.copyfileobj(plain, zipped)
            self.name += ".gz"
        fits = self.file.tell() <= limit
        self.file.seek(0)
        return fits

    def _write(self, text: str) -> None:
        self.file.write(text.encode())
