"""Users' words: tidied to be kept, folded to be compared."""

import re
import unicodedata

from bot.formats.codes import readable

NAME_LIMIT = 50
ACTION_LIMIT = 200
NOTES_LIMIT = 1000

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


def paragraphs(text: str) -> str:
    return "\n".join(one_line(line) for line in text.splitlines()).strip()


def fold(name: str) -> str:
    """The key under which a name is found. It is stored: a change here needs a migration."""
    plain = unicodedata.normalize("NFKD", one_line(name).translate(_APOSTROPHES)).casefold()
    return one_line(_ACCENTS.sub("", plain).translate(_LETTERS))


def shorten(text: str, limit: int) -> str:
    if len(text) > limit:
        text = readable(text)  # half a code could no longer be made readable
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def name_fault(name: str) -> str | None:
    if not fold(name):
        return "The name is empty: give one."
    if len(name) > NAME_LIMIT:
        return f"The name has {len(name)} characters: shorten it to {NAME_LIMIT}."
    return None
