"""Rolls packed into a button's id, so that Roll again needs nothing stored.

The longest roll fills an id by itself, so its symbols are read as digits and rewritten in base 64.
"""

import base64
from collections.abc import Sequence
from itertools import groupby

from bot.formats.notation import read_rolls
from rules.free_dice import Term, Throw

# Posted ids depend on this order.
_SYMBOLS = "0123456789dkl+-≤,x%"


def pack(throws: Sequence[Throw]) -> str:
    rolls = []
    for throw, same in groupby(throws):
        times = len(list(same))
        repeat = f"{times}x" if times > 1 else ""
        rolls.append(repeat + _shortest(throw))
    text = ",".join(rolls)
    number = 1
    for symbol in text:
        number = number * len(_SYMBOLS) + _SYMBOLS.index(symbol)
    return base64.urlsafe_b64encode(number.to_bytes(number.bit_length() // 8 + 1)).decode()


def unpack(packed: str) -> list[Throw]:
    number, text = int.from_bytes(base64.urlsafe_b64decode(packed)), ""
    while number > 1:
        number, digit = divmod(number, len(_SYMBOLS))
        text = _SYMBOLS[digit] + text
    return read_rolls(text)[0]


def _shortest(throw: Throw) -> str:
    """Never longer than what was typed."""
    terms = ""
    for term in throw.terms:
        sign = "+" if term.sign > 0 else "-"
        terms += sign + _term(term)
    if throw.at_most is not None:
        terms += f"≤{throw.at_most}"
    return terms.removeprefix("+")


def _term(term: Term) -> str:
    if term.sides is None:
        return str(term.count)
    sides = "%" if term.sides == 100 else term.sides
    die = f"{_unless_one(term.count)}d{sides}"
    if term.keep is None:
        return die
    keep = "kl" if term.lowest else "k"
    return f"{die}{keep}{_unless_one(term.keep)}"


def _unless_one(number: int) -> str:
    if number > 1:
        return str(number)
    return ""
