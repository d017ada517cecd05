"""Comparing names, whatever their case or accents."""

import re
import unicodedata
from collections.abc import Iterable

_INVISIBLE = ("Cc", "Cf", "Cs")
_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them
# Accents, and the optional vowel points of Hebrew and Arabic. Other scripts' marks make letters.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u200c\u200d\ufe0f]")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼʻʹ′`´＇", "'"))
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
)


def one_line(text: str) -> str:
    """Single spaces, and nothing that is invisible or that a database would reject."""
    text = " ".join(text.split())
    if not text.isprintable():
        shown = (c for c in text if c in _JOINERS or unicodedata.category(c) not in _INVISIBLE)
        text = " ".join("".join(shown).split())
    return unicodedata.normalize("NFC", text)


def fold(name: str) -> str:
    """The key under which a name is found. It is stored: a change here needs a migration."""
    if name.isascii() and name.isalpha():
        return name.lower()
    plain = unicodedata.normalize("NFKD", one_line(name).translate(_APOSTROPHES)).casefold()
    return one_line(_ACCENTS.sub("", plain).translate(_LETTERS))


def name_among(typed: str, names: Iterable[str]) -> str | None:
    """The first of these names that is the typed one, as it is spelt there."""
    key = fold(typed)
    for name in names:
        if fold(name) == key:
            return name
    return None
