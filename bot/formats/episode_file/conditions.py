"""Reading one condition of an `if` or an `unless`, such as `has 10 Drachmas`."""

import re
from typing import get_args

from bot.formats.episode_file.names import Known, Names, Unknown, folded, quoted
from bot.formats.gear import GEAR_NAME_LIMIT
from bot.formats.labels import SCORE_NAMES
from bot.formats.text import NAME_LIMIT
from rules.episodes import conditions as asks
from rules.episodes.conditions import AboutAHero, Comparison, Condition, SheetNumber, Sign
from rules.episodes.episode import HIGHEST_COUNT
from rules.names import fold, one_line
from rules.scores import Score

CONDITION_LIMIT = 100

_SHEET_NUMBERS: tuple[SheetNumber, ...] = get_args(SheetNumber)
_HERO_NUMBERS: dict[str, Score | SheetNumber] = {
    **SCORE_NAMES,
    **{number: number for number in _SHEET_NUMBERS},
    "hit points": "hp",
}
_NUMBERS = Known("score", [*Score, *_SHEET_NUMBERS])
# What a comparison or a text could not tell from a counter.
_TAKEN_WORDS = {*_NUMBERS.names, "hero", "heroes", "deaths", "visits"}
_STATES: dict[str, asks.HeroState] = {state: state for state in get_args(asks.HeroState)}
_SIGNS: dict[str, Sign] = {sign: sign for sign in get_args(Sign)}
_SIGNS |= {"==": "=", "≤": "<=", "≥": ">="}

_SIGN = re.compile(r"(!?[<>=≤≥≠]+)")
_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+")
_VERB = re.compile(r"(?:has|knows|named|is|with|lead) ", re.IGNORECASE)
_JOINER = re.compile(r",? (?:and|or) |, | ?[&|]+ ?", re.IGNORECASE)
_DENIAL = re.compile(r"(?:lead )?(?:(?:has|is|knows) not? |not |no |!)", re.IGNORECASE)

_FORMS = (
    "a condition is a flag that a scene sets, or is like food <= 2, heroes >= 3, deaths >= 1, "
    "visits = 1, with goatherd, wit >= 5, has 10 Drachmas, knows Climbing, named Alexander, "
    "is berserker or lead is berserker"
)


def read_condition(typed: str, names: Names) -> Condition:
    """A text that is a flag's name is that flag, whatever else it looks like."""
    flag = names.flags.find(typed)
    if flag is not None:
        return asks.FlagIsSet(flag)
    if len(typed) > CONDITION_LIMIT:
        raise ValueError(f"{quoted(typed)} is no flag, and is over {CONDITION_LIMIT} characters")
    text = one_line(typed)
    condition = _about_the_story(text, names)
    if condition is not None:
        return condition
    _require_one(text, names)
    verb, _, rest = text.partition(" ")
    if verb.lower() == "with" and rest:
        return asks.With(names.cast.require(rest))
    if verb.lower() == "lead" and looks_like_a_condition(rest):
        return asks.OfTheLead(_about_a_hero(rest, names))
    return _about_a_hero(text, names)


def looks_like_a_condition(text: str) -> bool:
    return bool(_VERB.match(text) or _SIGN.search(text))


def can_name_a_counter(key: str) -> bool:
    """Whether conditions and texts can speak of a counter by this key."""
    if _SIGN.search(key) or "{" in key or "}" in key:
        return False
    return len(key) <= NAME_LIMIT and fold(key) not in {"", *_TAKEN_WORDS}


def hero_number(typed: str) -> Score | SheetNumber:
    """A score, or another number of a hero's sheet."""
    if folded(typed) not in _HERO_NUMBERS:
        raise Unknown(_NUMBERS, typed, f"use one of {', '.join(_NUMBERS.names)}")
    return _HERO_NUMBERS[folded(typed)]


def _require_one(text: str, names: Names) -> None:
    """Refuse `and`, `or` and `not`, which would otherwise be taken for part of a name."""
    for part in _JOINER.split(text)[1:]:
        if looks_like_a_condition(part) or names.flags.find(part) is not None:
            raise ValueError(
                f"{quoted(text)} is several conditions: list them, as in "
                '["has Rope", "wit >= 5"]. For either of two, write two choices or lines'
            )
    if _DENIAL.match(text):
        raise ValueError(f"{quoted(text)} says what must not hold: put that under unless")


def _about_the_story(text: str, names: Names) -> Condition | None:
    """A comparison of a counter, the party's size, its dead or the visits, if it is one."""
    parts = _SIGN.split(text)
    if len(parts) != 3 or _JOINER.search(parts[2]):
        return None
    subject, sign, number = (part.strip() for part in parts)
    counter = names.counters.find(subject)
    if counter is not None:
        return asks.CounterIs(counter, _comparison(sign, number))
    if subject.lower() == "heroes":
        return asks.HeroesAre(_comparison(sign, number))
    if subject.lower() == "deaths":
        return asks.DeathsAre(_comparison(sign, number))
    if subject.lower() == "visits":
        return asks.VisitsAre(_comparison(sign, number))
    return None


def _about_a_hero(text: str, names: Names) -> AboutAHero:
    if _SIGN.search(text):
        return _number_is(text, names)
    verb, _, rest = text.partition(" ")
    if rest:
        match verb.lower():
            case "has":
                return _has(rest)
            case "knows":
                return asks.Knows(_within(GEAR_NAME_LIMIT, rest))
            case "named":
                return asks.Named(_within(NAME_LIMIT, rest))
            case "is":
                return _is(rest)
    counter = names.counters.find(text)
    if counter is not None:
        raise ValueError(f"{quoted(text)} is a counter: compare it, as in {counter} >= 1")
    raise _UnknownForm(names.flags, text, _FORMS)


class _UnknownForm(Unknown):
    """A slip in a flag's name, or in a condition's first word."""

    def complaint(self) -> str:
        first, _, rest = self.typed.partition(" ")
        verb = Known("word", ["has", "knows", "named", "is", "with", "lead"]).nearest(first)
        if verb and verb != first.lower() and rest and not self.known.nearest(self.typed, 80):
            guess = quoted(f"{verb} {rest}")
            return f"{quoted(self.typed)} is no condition (did you mean {guess}?): {self.advice}"
        return super().complaint()


def _number_is(text: str, names: Names) -> asks.NumberIs:
    subject, sign, number = (part.strip() for part in _SIGN.split(text, maxsplit=1))
    if fold(subject) in _HERO_NUMBERS:
        return asks.NumberIs(hero_number(subject), _comparison(sign, number))
    if names.counters.find(subject) is not None:
        raise ValueError(f"{quoted(text)} must be only a counter, a sign and a number")
    comparable = [*names.counters.names, *_NUMBERS.names, "heroes", "deaths", "visits"]
    raise Unknown(Known("counter or score", comparable), subject, _FORMS)


def _comparison(sign: str, number: str) -> Comparison:
    if sign in ("!=", "≠", "<>"):
        raise ValueError(f"there is no sign {quoted(sign)}: use = under unless")
    if sign not in _SIGNS:
        raise ValueError(f"there is no sign {quoted(sign)}: use <, <=, =, >= or >")
    return Comparison(_SIGNS[sign], _number(number, least=0))


def _number(typed: str, least: int) -> int:
    if _NUMBER.fullmatch(typed):
        number = int(typed.replace(",", ""))
        if least <= number <= HIGHEST_COUNT:
            return number
    raise ValueError(f"{quoted(typed)} must be a whole number from {least} to {HIGHEST_COUNT:,}")


def _has(text: str) -> asks.Has:
    count, _, name = text.partition(" ")
    if not re.fullmatch(r"[-+]?[0-9][0-9,.]*", count):
        return asks.Has(_within(GEAR_NAME_LIMIT, text))
    if not name:
        raise ValueError(f"has {count} of what? Name the item, as in has 10 Drachmas")
    return asks.Has(_within(GEAR_NAME_LIMIT, name), _number(count, least=1))


def _is(text: str) -> asks.Is:
    state = fold(text).removeprefix("a ")
    if state not in _STATES:
        raise Unknown(Known("state", _STATES), text, f"use one of {', '.join(_STATES)}")
    return asks.Is(_STATES[state])


def _within(limit: int, name: str) -> str:
    if len(name) > limit:
        raise ValueError(f"{quoted(name)} has {len(name)} characters, and may have {limit}")
    return name
