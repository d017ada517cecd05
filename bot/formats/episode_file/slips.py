"""Saying why a line is not TOML."""

import re

from tomli import TOMLDecodeError

from bot.formats.episode_file.source import Source
from bot.formats.text import one_line, shorten

# One that is never closed runs on as far as it could, so that no text is searched twice.
STRING_OR_COMMENT = re.compile(
    r'''
      """ (?: [^"\\]++ | \\[\s\S] | "(?!"") )*+ "{0,5}
    | \'\'\' (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# .*
    ''',
    re.VERBOSE,
)


def shown(line: str) -> str:
    return f"“{shorten(one_line(line[:200]), 60)}”"


def broken(source: Source, error: TOMLDecodeError) -> str:
    line = source.text.split("\n")[error.lineno - 1]
    return f"The TOML is broken at {source.line(error.lineno)} ({error.msg[:80]}), {shown(line)}."
