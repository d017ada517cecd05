"""Common slips in a line of TOML, each with a guess at the line as it should be typed.

A guess may be wrong. `slips.py` offers one only if it parses.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from bot.formats.episode_file.skeleton import outside_strings

_CURLY = "“”„‟«»″‘’"
_LOOKALIKES = {**dict.fromkeys("‐‑‒–—―−", "-"), "，": ",", "＝": "="}
_PLAIN_NAMES = {
    **dict.fromkeys(_CURLY, "curly quotation mark"),
    "\ufeff": "byte order mark",
    "\t": "tab",
}

# What comes after a value: the line's end, or the next key or value.
_AFTER_A_VALUE = rf"""(?=\s*(?:,?\s*$|\#|[}}\]]|,\s*[\w-]+\s*=|,\s*["{_CURLY}][^ ]))"""
_OPENING_CURLY = re.compile(rf"""((?:^|[=\[{{]|["{_CURLY}\d],)\s*)([{_CURLY}]+)""")
_CLOSING_CURLY = re.compile(rf"[{_CURLY}](?:[{_CURLY}]{{2}})?(?:{_AFTER_A_VALUE}|(?=\s*=))")
_QUOTED_VALUE = re.compile(rf'(=\s*")(?!"")(.*?)"{_AFTER_A_VALUE}')
_NO_WORD = re.compile(r"true|false|[-+]?\d+", re.IGNORECASE)
_ANSWERS = {"true": "true", "yes": "true", "false": "false", "no": "false"}


class Mend(NamedTuple):
    # With none, the cause is the first character that it changes.
    cause: str | None
    apply: Callable[[str], str]


def name_of(character: str) -> str:
    """Such as "a no-break space (U+00A0)"."""
    name = _PLAIN_NAMES.get(character) or unicodedata.name(character, "control character").lower()
    if character.isprintable():
        seen = character
    else:
        seen = f"U+{ord(character):04X}"
    article = "an" if name[0] in "aeiou" else "a"
    return f"{article} {name} ({seen})"


def _straight_quotes(line: str) -> str:
    line = _CLOSING_CURLY.sub(lambda found: '"' * len(found[0]), line)
    return _OPENING_CURLY.sub(lambda found: found[1] + '"' * len(found[2]), line)


def _plain_characters(piece: str) -> str:
    return "".join(map(_plain_character, piece))


def _plain_character(character: str) -> str:
    if character.isspace() and character not in "\t\n":
        return " "
    if not character.isprintable() and character not in "\t\n":
        return ""
    return _LOOKALIKES.get(character, character)


def _quoted_header(line: str) -> str:
    found = re.fullmatch(r"(\s*\[+\s*\w+\.)([^\]\".]+)((?:\.\w+)*\s*\]+\s*)", line)
    if found:
        return f'{found[1]}"{found[2].strip()}"{found[3]}'
    return line


def _quoted_keys(line: str) -> str:
    def quote(found: re.Match[str]) -> str:
        is_bare = re.fullmatch(r"[A-Za-z0-9_.-]+", found[2])
        if is_bare:
            return found[0]
        return f'{found[1]}"{found[2]}"'

    return re.sub(r"((?:^|[{,])\s*)(\w[\w '’-]*?)(?=\s*=)", quote, line)


def _plain_answers(piece: str) -> str:
    return re.sub(
        r"(=\s*)(true|false|yes|no)\b",
        lambda found: found[1] + _ANSWERS[found[2].lower()],
        piece,
        flags=re.IGNORECASE,
    )


def _plain_numbers(piece: str) -> str:
    piece = re.sub(r"(?<=\d),(?=\d{3}\b(?!\s*=))", "", piece)
    return re.sub(r"(=\s*-?) *0*(?=\d)", r"\1", piece)


def _quoted_words(piece: str) -> str:
    def quote(found: re.Match[str]) -> str:
        if _NO_WORD.fullmatch(found[2]):
            return found[0]
        return f'{found[1]}"{found[2]}"'

    return re.sub(r"([=\[,]\s*)(-?\w(?:[^,=\[\]{}]|(?<=[<>])=)*?)(?=\s*(?:[,\]}]|$))", quote, piece)


def _quoted_rest(line: str) -> str:
    return re.sub(r"""^(\s*[\w-]+\s*=\s*)([^\s"'\[{][^"]*?)\s*$""", r'\1"\2"', line)


def _escaped_quotes(line: str) -> str:
    def escape(found: re.Match[str]) -> str:
        return found[1] + re.sub(r'(?<!\\)"', r'\\"', found[2]) + '"'

    return _QUOTED_VALUE.sub(escape, line)


def _closed_quote(line: str) -> str:
    return re.sub(r'(=\s*"[^"]*?)(,\s*[\w-]+\s*=.*|[\s,}\]]*)$', r'\1"\2', line, count=1)


def _with_commas(line: str) -> str:
    return re.sub(r'(["}\]\d]|true|false)( +)(?=[a-z_]+\s*=|\{)', r"\1,\2", line)


def _only_outside(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda line: outside_strings(change, line)


def _replacing(pattern: str, by: str) -> Callable[[str], str]:
    return lambda line: re.sub(pattern, by, line)


# The likelier and the narrower come first.
MENDS = (
    Mend(None, _straight_quotes),
    Mend(None, _only_outside(_plain_characters)),
    Mend("a name with spaces or accents needs quotation marks", _quoted_header),
    Mend("a name with spaces or accents needs quotation marks", _quoted_keys),
    Mend("a key takes = and not a colon", _only_outside(_replacing(r"(?<=\w)\s*:", " ="))),
    Mend("yes and no are true and false, in small letters", _only_outside(_plain_answers)),
    Mend("a number is only its digits", _only_outside(_plain_numbers)),
    Mend("only a list or a table has a comma after a value", _replacing(r"\s*[,;]\s*$", "")),
    Mend("a comma is missing", _with_commas),
    Mend("a backslash in a text must be doubled", _replacing(r'\\\\|\\(?!["n])', r"\\\\")),
    Mend("a quotation mark inside a text needs a backslash before it", _escaped_quotes),
    Mend("words need quotation marks", _only_outside(_quoted_words)),
    Mend("words need quotation marks", _quoted_rest),
    Mend("a quotation mark is never closed", _closed_quote),
    Mend("the square brackets are never closed", _replacing(r"^(\[[\w.-]+)\s*$", r"\1]")),
)
