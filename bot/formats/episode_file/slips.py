"""Saying why a file is not TOML, and how its line should be typed."""

import re
from itertools import combinations

import tomli

from bot.formats.episode_file import skeleton
from bot.formats.episode_file.mends import MENDS, Mend, name_of
from bot.formats.episode_file.skeleton import CLOSERS, line_at, open_brackets, skeleton_of
from bot.formats.episode_file.source import Source
from bot.formats.text import shorten
from rules.names import one_line

_LONGEST_MENDED = 2000
_MOST_MENDS_IN_A_LINE = 3
_SHOWN = 90

_KEY_OR_HEADER = re.compile(r"\s*(?:[\w-]+\s*=|\[+[\w-]+\.)")
# A long text that ends so was closed by the marks that should have opened the next.
_CLOSED_BY_THE_NEXT = re.compile(r"""(?:\n|[{,] ?)[ \t]*\w+ ?= ?(?:"{3}|'{3})\Z""")


def broken(source: Source, error: tomli.TOMLDecodeError) -> str:
    """One sentence on the first thing that stopped the parser."""
    slip = _Slip(source, error)
    explanations = (
        slip.unclosed_text,
        slip.code_fence,
        slip.said_twice,
        slip.bracket_left_open_above,
        slip.text_over_lines,
        slip.mended,
        slip.unclosed_bracket,
        slip.missing_comma,
    )
    return next(filter(None, (explain() for explain in explanations)), slip.unexplained())


def shown(line: str, around: int = 0) -> str:
    """A line in quotation marks or, if it is long, the part around this place."""
    start = 0
    if len(line) > _SHOWN:
        start = max(0, around - _SHOWN // 2)
    part = one_line(line[start : start + 2 * _SHOWN])
    if start:
        return f"“…{shorten(part, _SHOWN)}”"
    return f"“{shorten(part, _SHOWN)}”"


class _Slip:
    """Each way to explain it gives a sentence, or None if it does not fit."""

    def __init__(self, source: Source, error: tomli.TOMLDecodeError) -> None:
        self._source, self._error, self._text = source, error, source.text
        start = self._text.rfind("\n", 0, error.pos) + 1
        self._above = self._text[:start]
        self._line, _, self._below = self._text[start:].partition("\n")
        self._brackets = open_brackets(skeleton_of(self._above))
        self._open_text = skeleton.open_text(self._above)

    def _at(self, cause: str, advice: str, number: int | None = None) -> str:
        line = self._source.line(number or self._error.lineno)
        return f"The file is broken at {line}, where {cause}: {advice}."

    def unclosed_text(self) -> str | None:
        for found in skeleton.STRING_OR_COMMENT.finditer(self._text):
            text, marks = found[0], found[0][:3]
            if found.start() > self._error.pos:
                break
            if marks not in ('"""', "'''"):
                continue
            if not text[3:].endswith(marks) or _CLOSED_BY_THE_NEXT.search(text[-50:]):
                advice = f"put {marks} after its last words"
                if curly := re.search("[“”]{3}", text):
                    advice += f", in place of the curly quotation marks {curly[0]}"
                cause = f"a text opens with {marks} and is never closed"
                return self._at(cause, advice, line_at(self._text, found.start()))
        return None

    def code_fence(self) -> str | None:
        if not self._line.lstrip().startswith(("```", "~~~")):
            return None
        cause = f"{shown(self._line)} is a code fence from a chat or a web page"
        return self._at(cause, "delete that line, and any other like it")

    def said_twice(self) -> str | None:
        if not self._error.msg.startswith(("Cannot", "Duplicate")):
            return None
        cause = f"{shown(self._line)} gives a key or a name for the second time"
        if self._line.lstrip().startswith("["):
            return self._at(cause, "rename one of them, or begin each offer with [[two brackets]]")
        return self._at(cause, "keep one, or add the [scenes.…] line that is missing between them")

    def bracket_left_open_above(self) -> str | None:
        if self._brackets and _KEY_OR_HEADER.match(self._line) and _parses(self._line):
            return self.unclosed_bracket()
        return None

    def unclosed_bracket(self) -> str | None:
        bare = skeleton_of(self._text)
        for bracket in reversed(open_brackets(skeleton_of(self._text[: self._error.pos]))[-3:]):
            if not skeleton.is_closed(bare, bracket):
                advice = f"put {CLOSERS[bracket.sign]} after the last thing in it"
                number = line_at(bare, bracket.at)
                return self._at(f"a {bracket.sign} opens and is never closed", advice, number)
        return None

    def text_over_lines(self) -> str | None:
        opening = re.search(r'=\s*"(?=[^"]*$)', self._line[:_LONGEST_MENDED])
        following = self._below.lstrip()
        if self._open_text or not opening or not following or _KEY_OR_HEADER.match(following):
            return None
        if following[0] in "{]}#" or self._line.rstrip().endswith(("”", "}", "},")):
            return None
        mended = f'{self._line[: opening.end()]}""{self._line[opening.end() :]}'
        return self._at(
            "a text goes on to the next line, which takes three quotation marks",
            f'type it as {shown(mended, opening.end())}, and end the text with """ too',
        )

    def mended(self) -> str | None:
        if len(self._line) > _LONGEST_MENDED or self._fits(self._line):
            return None
        for count in range(1, _MOST_MENDS_IN_A_LINE + 1):
            for mends in combinations(MENDS, count):
                if sentence := self._mended_by(mends):
                    return sentence
        return None

    def _mended_by(self, mends: tuple[Mend, ...]) -> str | None:
        # The end of a long text is mended as if it had opened on this line.
        line, causes = self._open_text + self._line, []
        for mend in mends:
            before, line = line, mend.apply(line)
            if line == before:
                return None
            causes.append(mend.cause or f"it has {name_of(before[_first_change(before, line)])}")
        line = line.removeprefix(self._open_text)
        if not self._fits(line):
            return None
        advice = f"type it as {shown(line, _first_change(self._line, line))}"
        return self._at(", and ".join(dict.fromkeys(causes)), advice)

    def _fits(self, line: str) -> bool:
        """Whether a line would parse inside the brackets and the text that are open above it."""
        openings = [bracket.sign for bracket in self._brackets]
        if self._open_text:
            openings.append(self._open_text)
        text, outer = "", ""
        for opening in openings:
            if outer != "[":  # only in a list does a value need no key
                text += "x = "
            text += opening + "\n"
            outer = opening
        text += line + "\n"
        text += skeleton.open_text(text)
        closers = (CLOSERS[each.sign] for each in reversed(open_brackets(skeleton_of(text))))
        return _parses(text + "".join(closers))

    def missing_comma(self) -> str | None:
        if not self._brackets or not self._error.msg.startswith("Unclosed"):
            return None
        if self._line[: self._error.colno - 1].strip():
            return None
        number = skeleton_of(self._above).rstrip().count("\n") + 1
        line = self._text.split("\n", number)[number - 1]
        advice = f"put one after {shown(line, len(line))}"
        return self._at("a comma is missing at the end", advice, number)

    def unexplained(self) -> str:
        line, character = self._line, self._text[self._error.pos : self._error.pos + 1]
        quoted = shown(line, self._error.colno)
        if character and not character.isprintable() and character != "\n":
            return self._at(f"it has {name_of(character)}", f"delete that from {quoted}")
        if "=" not in line and not self._brackets and not line.lstrip().startswith("["):
            advice = 'put # before a remark, and a long text between two lines of """'
            return self._at(f"{quoted} is not a key and its value", advice)
        cause = f"{quoted} cannot be read from character {self._error.colno:,} on"
        return self._at(cause, 'a line is like title = "The well", or like [scenes.well]')


def _first_change(before: str, after: str) -> int:
    changes = (at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    return next(changes, min(len(before) - 1, len(after)))


def _parses(text: str) -> bool:
    try:
        tomli.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
