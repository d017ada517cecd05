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
    repeats = [(len(list(same)), throw) for throw, same in groupby(throws)]
    text = ",".join(
        (f"{times}x" if times > 1 else "") + _shortest(throw) for times, throw in repeats
    )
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
    terms = "".join(("+" if term.sign > 0 else "-") + _term(term) for term in throw.terms)
    return terms.removeprefix("+") + ("" if throw.at_most is None else f"≤{throw.at_most}")


def _term(term: Term) -> str:
    if term.sides is None:
        return str(term.count)
    die = f"{term.count if term.count > 1 else ''}d{'%' if term.sides == 100 else term.sides}"
    if term.keep is None:
        return die
    return f"{die}{'kl' if term.lowest else 'k'}{term.keep if term.keep > 1 else ''}"
