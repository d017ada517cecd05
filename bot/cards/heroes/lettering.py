"""Text for pictures: the font, what stands in for letters that it lacks, and wrapping."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from anyascii import anyascii
from fontpkg.pil import truetype
from PIL.ImageFont import FreeTypeFont, Layout

from bot.formats.codes import readable
from bot.formats.text import shorten
from rules.names import one_line

# One emoji may be spelt out in 40 letters.
_LONGEST = 120


def font(size: int, *, bold: bool = False) -> FreeTypeFont:
    """A new one each time: threads cannot share a font, and an idle bot need not hold one."""
    # The basic layout needs no system library, so every host draws the same picture.
    loaded: FreeTypeFont = truetype(
        "EB Garamond", size, 700 if bold else 500, layout_engine=Layout.BASIC
    )
    return loaded


def legible(text: str, face: FreeTypeFont) -> str:
    """Latin, Greek and Cyrillic stay as they are. The rest is spelt in Latin letters."""
    box = bytes(face.getmask("\uffff"))

    @cache
    def is_drawn(letter: str) -> bool:
        return bytes(face.getmask(letter)) != box

    spelt = ""
    for drawn, letters in groupby(readable(text), is_drawn):
        if drawn:
            spelt += "".join(letters)
        else:
            spelt += anyascii("".join(letters))
    return shorten(one_line(spelt), _LONGEST) or "?"


def wrap(text: str, face: FreeTypeFont, width: int) -> list[str]:
    lines: list[str] = []
    for word in _words(text, face, width):
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _words(text: str, face: FreeTypeFont, width: int) -> Iterator[str]:
    """A word that is wider than a line comes in pieces."""
    for word in text.split(" "):
        piece = ""
        for letter in word:
            if face.getlength(piece + letter) > width:
                yield piece
                piece = ""
            piece += letter
        yield piece
