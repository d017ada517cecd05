"""TOML with its strings emptied and its comments gone, whether or not it can be parsed."""

import re
from collections.abc import Callable
from typing import NamedTuple

# One that is never closed runs on as far as it could, so that no text is searched twice.
STRING_OR_COMMENT = re.compile(
    r'''(
      """ (?: [^"\\]++ | \\[\s\S] | "(?!"") )*+ "{0,5}
    | \'\'\' (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# .*
    )''',
    re.VERBOSE,
)
CLOSERS = {"[": "]", "{": "}"}

_BRACKET = re.compile(r"[\[\]{}]")


class Bracket(NamedTuple):
    sign: str
    # Its place in the skeleton.
    at: int


def skeleton_of(text: str) -> str:
    """It has as many lines as the text."""
    return STRING_OR_COMMENT.sub(_emptied, text)


def _emptied(found: re.Match[str]) -> str:
    if found[0].startswith("#"):
        return ""
    return '""' + "\n" * found[0].count("\n")


def outside_strings(change: Callable[[str], str], line: str) -> str:
    """Change a line, but none of its strings or its comment."""
    pieces = STRING_OR_COMMENT.split(line)
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def open_brackets(skeleton: str) -> list[Bracket]:
    """Those that are still open at its end, the outermost first."""
    brackets = []
    for found in _BRACKET.finditer(skeleton):
        if found[0] in CLOSERS:
            brackets.append(Bracket(found[0], found.start()))
        elif brackets:
            brackets.pop()
    return brackets


def is_closed(skeleton: str, bracket: Bracket) -> bool:
    depth = 0
    for found in _BRACKET.finditer(skeleton, bracket.at):
        if found[0] in CLOSERS:
            depth += 1
        else:
            depth -= 1
        if depth == 0:
            return found[0] == CLOSERS[bracket.sign]
    return False


def open_text(text: str) -> str:
    """The three quotation marks of a long text that is still open at the end, or nothing."""
    last = ""
    for found in STRING_OR_COMMENT.finditer(text + "\n"):
        last = found[0]
    is_open = last[:3] in ('"""', "'''") and last.endswith("\n")
    if not is_open:
        return ""
    return last[:3]
