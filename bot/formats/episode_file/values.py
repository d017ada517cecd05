"""The kinds of value that an episode's keys take, each with how it is read."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    WrapValidator,
)

from bot.formats.episode_file.conditions import hero_number, read_condition
from bot.formats.episode_file.names import Known, Names, Unknown, folded, quoted
from bot.formats.gear import GEAR_NAME_LIMIT
from bot.formats.labels import score_named
from bot.formats.notation import read_amount
from bot.formats.text import NAME_LIMIT
from bot.formats.unreadable import Unreadable
from rules.episodes.conditions import Condition
from rules.episodes.episode import Amount, Casting
from rules.free_dice import Throw
from rules.names import fold, one_line
from rules.scores import ABILITIES, Score

TEXT_LIMIT = 1500
MOST_CONDITIONS = 20
MOST_DICE = 20
# A line shorter than this was broken on purpose, and not by the edge of an editor.
SHORT_LINE = 60

_LIST_ITEM_OR_QUOTATION = re.compile(r"""[-*+–] |[0-9]{1,3}[.)] |[•—>"“„«'‘]""")


def _typed_text(typed: Any) -> str:
    if not isinstance(typed, str):
        raise ValueError("must be text in quotation marks")
    return typed


def _names(info: ValidationInfo) -> Names:
    assert isinstance(info.context, Names)  # noqa: S101
    return info.context


# Texts


def _keeping_breaks(typed: str) -> str:
    """Long lines run on. An empty line parts paragraphs, and verse and lists keep their lines."""
    pieces = []
    lines = [one_line(line) for line in typed.splitlines()]
    for line, following in pairwise([*lines, ""]):
        if not line:
            continue
        if not following:
            pieces += [line, "\n\n"]
        elif len(line) < SHORT_LINE or _LIST_ITEM_OR_QUOTATION.match(following):
            pieces += [line, "\n"]
        else:
            pieces += [line, " "]
    return "".join(pieces).rstrip()


def _cannot_fit(typed: str, limit: int) -> bool:
    """Tidying joins letters to their accents, which is slow for a text that is nothing else."""
    if len(typed) <= limit:
        return False
    shown = "".join(typed.split())
    return len(shown) > 3 * limit or sum(map(bool, map(unicodedata.combining, shown))) > limit


def text_within(limit: int, tidy: Callable[[str], str] = one_line) -> Any:
    """The type of a text that has so many characters at most, once it is tidied."""

    def read(typed: str) -> str:
        if _cannot_fit(typed, limit):
            text = typed
        else:
            text = tidy(typed)
        if len(text) > limit:
            raise ValueError(f"has {len(text):,} characters, and may have {limit:,}")
        if not any(map(str.isalnum, text)) and not fold(text):
            raise ValueError("is empty")
        return text

    return AfterValidator(read)


Name = Annotated[str, text_within(NAME_LIMIT)]
GearName = Annotated[str, text_within(GEAR_NAME_LIMIT)]
Label = Annotated[str, text_within(80)]
Text = Annotated[str, text_within(TEXT_LIMIT, _keeping_breaks)]


# The bot's own words


def one_of(what: str, words: Iterable[str]) -> PlainValidator:
    """One of these words, in any case."""
    known = Known(what, words)

    def read(typed: Any) -> str:
        word = known.find(_typed_text(typed))
        if word is None:
            raise Unknown(known, typed, f"use one of {', '.join(known.names)}")
        return word

    return PlainValidator(read, json_schema_input_type=_listing(known.names))


def _listing(words: Iterable[str]) -> Any:
    return Annotated[str, WithJsonSchema({"enum": [str(word) for word in words]})]


def _score_among(scores: Sequence[Score]) -> PlainValidator:
    def read(typed: Any) -> Score:
        score = score_named(_typed_text(typed)[:100])
        if score is None or score not in scores:
            raise Unknown(Known("ability", scores), typed, f"use one of {', '.join(scores)}")
        return score

    return PlainValidator(read, json_schema_input_type=_listing(scores))


def _casting(typed: Any) -> Casting:
    by, _, number = folded(_typed_text(typed)).partition(" ")
    if by == "random" and not number:
        return Casting("random")
    if by == "highest" and number:
        return Casting("highest", hero_number(number))
    if by == "lowest" and number:
        return Casting("lowest", hero_number(number))
    raise ValueError('must be like "highest discord" or "lowest wit", or be "random"')


AnyScore = Annotated[Score, _score_among(list(Score))]
Ability = Annotated[Score, _score_among(ABILITIES)]
Lead = Annotated[Casting, PlainValidator(_casting, json_schema_input_type=str)]


# The file's own names


def _defined(kind: Callable[[Names], Known]) -> AfterValidator:
    def read(typed: str, info: ValidationInfo) -> str:
        return kind(_names(info)).require(typed)

    return AfterValidator(read)


def _condition(typed: Any, info: ValidationInfo) -> Condition:
    return read_condition(_typed_text(typed), _names(info))


def _as_a_list(typed: Any) -> Any:
    if isinstance(typed, list):
        return typed
    return [typed]


SceneKey = Annotated[str, _defined(lambda names: names.scenes)]
CastKey = Annotated[str, _defined(lambda names: names.cast)]
CounterKey = Annotated[str, _defined(lambda names: names.counters)]
Deck = Annotated[str, _defined(lambda names: names.decks)]
Flag = Annotated[str, _defined(lambda names: names.flags)]
ConditionList = Annotated[
    list[Annotated[Condition, PlainValidator(_condition)]],
    Field(max_length=MOST_CONDITIONS),
    BeforeValidator(_as_a_list, json_schema_input_type=str | list[str]),
]


# Numbers


def amount(least: int, most: int) -> PlainValidator:
    """A number in this range, or dice."""

    def read(typed: Any) -> Amount:
        if isinstance(typed, str):
            return _dice(typed, may_be_negative=least < 0)
        if not isinstance(typed, int) or isinstance(typed, bool):
            raise ValueError('must be a whole number, or dice such as "2d6"')
        if not least <= typed <= most:
            raise ValueError(f"must be from {least:,} to {most:,}")
        return typed

    number = Annotated[int, Field(ge=least, le=most)]
    return PlainValidator(read, json_schema_input_type=number | str)


def _dice(typed: str, *, may_be_negative: bool) -> Throw:
    not_dice = ValueError(f'{quoted(typed)} is not an amount: write dice like "2d6" or "d6+1"')
    if len(typed) > 30:
        raise not_dice
    try:
        throw, label = read_amount(typed)
    except Unreadable:
        raise not_dice from None
    dice = [term for term in throw.terms if term.sides]
    if label:
        raise not_dice
    if not dice:
        raise ValueError(f"{quoted(typed)} has no die: write a number with no quotation marks")
    if sum(term.count for term in dice) > MOST_DICE:
        raise ValueError(f"{quoted(typed)} has too many dice: an amount may have {MOST_DICE}")
    if not may_be_negative and all(term.sign < 0 for term in throw.terms):
        raise ValueError(f"{quoted(typed)} is below 0, and this amount cannot be")
    return throw


def names_at_most(most: int, *, each_once: bool = True) -> WrapValidator:
    """A table of names, each with a number. One that is too long is refused unread."""

    def read(typed: Any, read_each: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        if isinstance(typed, dict) and len(typed) > most:
            raise ValueError(f"must have {most} or fewer")
        amounts = read_each(typed)
        if each_once and len(amounts) < len(typed):
            raise ValueError("names one thing twice")
        return amounts

    return WrapValidator(read)
