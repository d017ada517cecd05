"""An episode's text: one file, or the files of a folder, read as one."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable

from bot.formats.episode_file.faults import Fault
from bot.formats.unreadable import Unreadable

SIZE_LIMIT = 1024 * 1024

_HEADER = re.compile(r"""^[ \t]*\[+[ \t]*(\w+)\.(?:([\w-]+)|["'](.*?)["'])""", re.MULTILINE)


def require_small(size: int) -> None:
    if size > SIZE_LIMIT:
        raise Unreadable("That is over the limit of 1 MiB for an episode: shorten it, or split it.")


@dataclass(frozen=True)
class Source:
    # Each file's text, by its name. A lone file needs no name.
    files: dict[str, str]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.files.values())

    def line(self, number: int) -> str:
        """What to call a line of the whole text: "line 3", or "line 3 of 02-road.toml"."""
        for name, text in self.files.items():
            lines = text.count("\n") + 1
            if number <= lines and name:
                return f"line {number} of {name}"
            if name:
                number -= lines
        return f"line {number}"

    def sentence(self, fault: Fault) -> str:
        """A fault, after the name of the file that it is in."""
        name = self._homes.get(fault.place[:2], next(iter(self.files)))
        if name:
            return f"{name}: {fault}"
        return str(fault)

    @cached_property
    def _homes(self) -> dict[tuple[str | int, ...], str]:
        """The file in which each scene, counter and cast member begins."""
        homes: dict[tuple[str | int, ...], str] = {}
        for name, text in self.files.items():
            if not name:
                continue
            for part, bare, in_quotes in _HEADER.findall(text):
                homes.setdefault((part.lower(), bare or in_quotes), name)
        return homes


def source_of(data: bytes) -> Source:
    """An upload."""
    require_small(len(data))
    return Source({"": _decoded(data, "That file")})


def source_at(path: Traversable) -> Source:
    """A file, or a folder's .toml files in the order of their names."""
    if not path.is_dir():
        return source_of(_start_of(path))
    files, size = {}, -1
    for file in toml_files(path.iterdir()):
        data = _start_of(file)
        size += len(data) + 1  # with the line break that joins it on
        require_small(size)
        files[file.name] = _decoded(data, file.name)
    if not files:
        raise Unreadable("That folder has no file whose name ends in .toml.")
    return Source(files)


def toml_files(entries: Iterable[Traversable]) -> list[Traversable]:
    """In order, and without the hidden files that editors leave."""
    files = (each for each in entries if each.name.lower().endswith(".toml") and each.is_file())
    return sorted((each for each in files if each.name[0] != "."), key=lambda each: each.name)


def _start_of(file: Traversable) -> bytes:
    with file.open("rb") as opened:
        return opened.read(SIZE_LIMIT + 1)


def _decoded(data: bytes, name: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise Unreadable(f"{name} is not UTF-8 text: save it as plain text, in UTF-8.") from None
