"""A line of a typed sheet as labels, numbers, words and separators."""

import re
from typing import NamedTuple

from bot.formats.labels import field_named

# What matches no named group, such as a bullet, an emoji or a bold mark, is skipped.
_TOKEN = re.compile(
    r"""^(?:[#>*\s]*\d{1,2}[.)]\s(?=.*[\d:]) | -(?!\d))
      | \d\ufe0f?\u20e3 | <a?:\w+:\d+> | (?<!\S):[a-z]\w*:
      | (?P<die>\b[dD]\d+)
      | (?P<number>(?:(?<![^\W_])[-−–]|−\s?)? (?:\d{1,3}(?:,\d{3})+(?!\d)|\d+) (?:\.\d+)?
          | (?<![\w.])\.\d+)
      | (?P<word>[^\W\d_]+)
      | (?P<colon>[:=]) | (?P<plus>\+) | (?P<strike>~~)
      | (?P<separator>[,;|/·•.—] | (?<=\s)[-–](?=\s))
      | (?P<open>[(\[]) | (?P<close>[)\]])""",
    re.VERBOSE,
)
_BULLET = re.compile(r"^(?:(?:[-–—*+>#]+|\d{1,2}[.)])\s|[•·◦○●▪‣|,; ]|-(?=[^\W\d]))+")
# No line's first word is further in than this.
_OPENING = 200


class Token(NamedTuple):
    # "label", or the name of a group in _TOKEN.
    kind: str
    text: str
    start: int
    end: int
    field: str = ""
    struck_out: bool = False


def tokenise(line: str) -> list[Token]:
    tokens: list[Token] = []
    struck_out = False
    for match in _TOKEN.finditer(line):
        kind, start = match.lastgroup, match.start()
        field = field_named(match[0]) if kind == "word" else None
        # A label may have two words, as "Pathos earned" has.
        follows_a_word = kind == "word" and tokens and tokens[-1].kind in ("word", "label")
        if follows_a_word and (longer := field_named(line[tokens[-1].start : match.end()])):
            field, start = longer, tokens.pop().start
        if kind == "strike":
            struck_out = not struck_out
        elif kind:
            text = line[start : match.end()]
            kind = "label" if field else kind
            tokens.append(Token(kind, text, start, match.end(), field or "", struck_out))
    return tokens


def first_word(line: str) -> Token | None:
    """Or number. Bullets and marks come before it."""
    return next((token for token in tokenise(line[:_OPENING]) if token.text[0].isalnum()), None)


def strip_bullet(line: str) -> str:
    return _BULLET.sub("", line)


def has_digit(text: str) -> bool:
    return any(map(str.isnumeric, text))
