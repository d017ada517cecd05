"""Reading a large JSON object from a stranger, gzipped or not, a piece at a time."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO, Any, cast

import ijson

from bot.formats.unreadable import Unreadable

MEGABYTE = 1_000_000
UNPACKED_LIMIT = 200 * MEGABYTE
# Several times the largest entry, which is a nightfall for 1,000 heroes.
_PIECE_LIMIT = 8 * MEGABYTE
_MOST_VALUES = 200_000
_GZIP_MAGIC = b"\x1f\x8b"
_DEPTH_LIMIT = 20
_AGAIN = "export the table again, and upload that file as it is"
_TOO_LARGE = f"One part of that file is larger than any game makes it: {_AGAIN}."
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class _Text:
    """What the parser reads from: it counts, so that no piece grows without end."""

    def __init__(self, file: IO[bytes]) -> None:
        self._text = io.TextIOWrapper(file, "utf-8-sig")
        self.in_piece = 0

    def read(self, size: int) -> bytes:
        chunk = self._text.read(size).encode()
        self.in_piece += len(chunk)
        if self.in_piece > _PIECE_LIMIT:
            raise Unreadable(_TOO_LARGE)
        return chunk


def require_within_limit(size: int) -> None:
    if size > UNPACKED_LIMIT:
        raise Unreadable(
            f"That file is, or unpacks to, over {UNPACKED_LIMIT // MEGABYTE} MB: "
            "ask whoever hosts the bot to move the database instead."
        )


def members(data: bytes) -> Iterator[tuple[str, Any]]:
    """Each key with its value. A list comes as an empty one, and then as "key[]" for each item."""
    try:
        yield from _members(_Text(_unpacked(data)))
    except (EOFError, OSError, zlib.error):
        raise Unreadable(f"That gzip file is cut off or damaged: {_AGAIN}.") from None
    except UnicodeDecodeError:
        raise Unreadable(f"That file is not UTF-8 text, or gzip: {_AGAIN}.") from None
    except ijson.JSONError as error:
        if "premature EOF" in str(error):
            fault = "is cut off"
        else:
            fault = "is not valid JSON"
        raise Unreadable(f"That file {fault}: {_AGAIN}.") from None


def _unpacked(data: bytes) -> IO[bytes]:
    if not data.strip():
        raise Unreadable(f"That file is empty: {_AGAIN}.")
    if not data.startswith(_GZIP_MAGIC):
        require_within_limit(len(data))
        return io.BytesIO(data)
    # Check the unpacked size first, since unpacking is a hundred times quicker than parsing.
    file = gzip.GzipFile(fileobj=io.BytesIO(data))
    require_within_limit(file.seek(UNPACKED_LIMIT + 1))
    file.seek(0)
    return cast("IO[bytes]", file)


def _members(text: _Text) -> Iterator[tuple[str, Any]]:
    events = ijson.basic_parse(text, use_float=True)
    if next(events)[0] != "start_map":
        raise Unreadable("That is not a table file: use one from /table export.")
    key, in_list = "", False
    for event, value in events:
        if event == "map_key":
            key = value
        elif event == "start_array" and not in_list:
            in_list = True
            yield key, []
        elif event in ("end_array", "end_map"):
            in_list = False
        elif in_list:
            yield f"{key}[]", _build(event, value, events)
        else:
            yield key, _build(event, value, events)
        text.in_piece = 0


def _build(event: str, value: Any, events: Iterator[tuple[str, Any]]) -> Any:
    builder, depth = ijson.ObjectBuilder(), 0
    for _ in range(_MOST_VALUES):
        # Some programs write 12 back as 12.0. An id that they have rounded stays a fraction.
        if type(value) is float and value.is_integer() and abs(value) < 2**53:
            value = int(value)
        builder.event(event, value)
        depth += _STEPS.get(event, 0)
        if depth == 0:
            return builder.value
        if depth > _DEPTH_LIMIT:
            raise Unreadable(f"That file is nested more deeply than any table file: {_AGAIN}.")
        event, value = next(events)
    raise Unreadable(_TOO_LARGE)
