"""Free dice as people type them: 2d6+1, 4d6k3, d% <= 40, d20 # to hit, 3#d6, d20, d6."""

import re
from collections.abc import Iterable

from bot.formats.text import shorten
from bot.formats.unreadable import Unreadable
from rules.free_dice import Term, Throw
from rules.names import one_line

LENGTH_LIMIT = 100
DICE_LIMIT = 100
SIDES_LIMIT = 1000
NUMBER_LIMIT = 9999

# Full-width characters, and the many dashes, as their ASCII twins.
_TO_ASCII = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict.fromkeys("−‐‑‒–—―﹣➖", "-")
    | dict.fromkeys("﹢➕", "+")
)
_TERM = re.compile(
    r"""\s*(?P<sign>\+\s*-|[-+])?\s*(?:
        (?P<count>\d+)?\s*d\s*(?P<sides>\d+|%)
        (?:\s*(?P<keep>k\s*[hl]|k)(?![^\W\d_])(?:\s*(?P<kept>\d+))?)?
      | (?P<number>\d+))""",
    re.IGNORECASE | re.VERBOSE,
)
_AT_MOST = re.compile(r"\s*(?:<\s*=|≤)\s*(\d+)")
# Notation of other dice bots. It is refused, since as a label it would be ignored in silence.
_NOTATION = re.compile(
    r"""^(?: [^\w"“'‘@]
           | [^\W\d]*\d
           | (?:[a-z]|d[hlf]|k[hl]|r[ro]|mi|ma|min|max|ie|cs|cf|vs|dc|under|over
               |against|below|above|at\ (?:least|most))\W*\d
           | (?:keep|drop|re-?roll|explode|exploding|take|best|worst|highest|lowest)\b
           | (?:[b-hj-z]|d[hlf]|r[ro])$ )
      | \b(?:adv|dis|disadv|advantage|disadvantage|twice|doubled|halved)\b
      | \b(?:double|half)\W*$
      | \b\d*d[\d%] | \bk[hl]?\d
      | (?:[-+*/<>=×✕✖÷≤≥±^] | \b(?:x|plus|minus|times))[\s(\[\ufe0f]*\d
      | \d\s*(?:x\b|×) | [½¼¾²³]""",
    re.IGNORECASE | re.VERBOSE,
)
_DIE = r"[-+]?\s*\d*\s*d\s*[\d%]"
_REPEAT = re.compile(rf"\s*(\d+)\s*[#x×]\s*(?={_DIE})", re.IGNORECASE)
_NEXT_ROLL = re.compile(rf"[,;](?=\s*(?:\d+\s*[#x×]\s*)?{_DIE})", re.IGNORECASE)
# What other games ask of dice, and GRUNT does not.
_NOT_IN_GRUNT = {
    "exploding dice": re.compile(r"!|^\s*(?:i?e\b|i?e\d|explod)", re.IGNORECASE),
    "counting of successes": re.compile(r"^\s*(?:[>≥]|cs|t\d|count\b|success)", re.IGNORECASE),
    "saved rolls": re.compile(r"^\s*(?:save|macro|alias|\$\w)", re.IGNORECASE),
}
_HOW = "try 2d6+1, 4d6k3 or d20<=12, and put any label after a #"


def read_rolls(typed: str) -> tuple[list[Throw], str]:
    """One roll or several, each perhaps repeated, and their labels as one."""
    rest, throws, labels = _within_length(typed), [], []
    while rest:
        times = 1
        if repeat := _REPEAT.match(rest.translate(_TO_ASCII)):
            times, rest = int(repeat[1]), rest[repeat.end() :]
        plain = rest.translate(_TO_ASCII)
        comma = _NEXT_ROLL.search(plain)
        end = len(rest)
        if comma and "#" not in plain[: comma.start()]:  # after a #, all is the label
            end = comma.start()
        throw, label = read_dice(rest[:end])
        if not times:
            raise Unreadable("That is 0 rolls: repeat it at least once.")
        throws += [throw] * min(times, DICE_LIMIT + 1)
        labels.append(label)
        rest = rest[end + 1 :]
    if not throws:
        raise Unreadable(f"There is no die in that: {_HOW}.")
    _require_few(term for throw in throws for term in throw.terms)
    return throws, ", ".join(filter(None, labels))


def _within_length(typed: str) -> str:
    if len(text := one_line(typed)) > LENGTH_LIMIT:
        raise Unreadable(f"A roll may have {LENGTH_LIMIT} characters at most: shorten it.")
    return text


def _require_few(terms: Iterable[Term]) -> None:
    if sum(term.count for term in terms if term.sides) > DICE_LIMIT:
        raise Unreadable(f"That is more than the limit of {DICE_LIMIT} dice: roll fewer.")


def _unknown(rest: str) -> Unreadable:
    unknown = f"The bot does not know “{shorten(rest.strip(), 40)}” as dice"
    for what, pattern in _NOT_IN_GRUNT.items():
        if pattern.search(rest):
            return Unreadable(f"{unknown}, since GRUNT has no {what}: {_HOW}.")
    return Unreadable(f"{unknown}: {_HOW}.")


def read_dice(typed: str) -> tuple[Throw, str]:
    """One roll, and its label."""
    throw, label = _read(typed)
    if not any(term.sides for term in throw.terms):
        raise Unreadable(f"There is no die in that: {_HOW}.")
    return throw, label


def read_amount(typed: str) -> tuple[Throw, str]:
    """Dice or a plain sum, such as 4+1, and the label."""
    throw, label = _read(typed)
    if not throw.terms:
        raise Unreadable("There is no amount in that: try 4, 4+1 or d6+1.")
    if throw.at_most is not None:
        raise Unreadable("An amount cannot succeed or fail: leave out the <= and its number.")
    return throw, label


def _read(typed: str) -> tuple[Throw, str]:
    original = _within_length(typed)
    expression = original.translate(_TO_ASCII).partition("#")[0]
    terms: list[Term] = []
    at = 0
    while (match := _TERM.match(expression, at)) and (match["sign"] or not terms):
        terms.append(_term(match))
        at = match.end()
    at_most = None
    if terms and (match := _AT_MOST.match(expression, at)):
        at_most, at = _bounded(match[1]), match.end()

    rest, comment = original[at : len(expression)], original[len(expression) + 1 :]
    if rest.strip() and not (terms and _is_label(rest)):
        raise _unknown(rest)
    _require_few(terms)
    return Throw(tuple(terms), at_most), one_line(f"{_strip_brackets(rest)} {comment}")


def _is_label(rest: str) -> bool:
    words = _strip_brackets(rest)
    set_apart = rest[0].isspace() or words != rest.strip()
    return set_apart and not _NOTATION.search(words.translate(_TO_ASCII))


def _strip_brackets(label: str) -> str:
    label = label.strip()
    enclosed = label[:1] + label[-1:] in ("()", "[]", "（）") and label[-1] not in label[1:-1]
    if enclosed:
        return label[1:-1].strip()
    return label


def _term(match: re.Match[str]) -> Term:
    sign = 1 if match["sign"] in (None, "+") else -1
    if match["number"]:
        return Term(sign, _bounded(match["number"]))
    count = int(match["count"] or 1)
    if match["sides"] == "%":
        sides = 100
    else:
        sides = int(match["sides"])
    if count < 1:
        raise Unreadable("That is 0 dice: roll at least one.")
    if not 1 <= sides <= SIDES_LIMIT:
        raise Unreadable(f"A die has 1 to {SIDES_LIMIT:,} sides: choose one in that range.")
    if not match["keep"]:
        return Term(sign, count, sides)
    keep = int(match["kept"] or 1)
    if not 1 <= keep <= count:
        raise Unreadable(f"You cannot keep {keep} of {count}: keep 1 to {count} of those dice.")
    return Term(sign, count, sides, keep, lowest=match["keep"][-1] in "lL")


def _bounded(digits: str) -> int:
    if int(digits) > NUMBER_LIMIT:
        raise Unreadable(f"Numbers go up to {NUMBER_LIMIT:,}: use a smaller one.")
    return int(digits)


def write_term(term: Term) -> str:
    if term.sides is None:
        return str(term.count)
    dice = f"{term.count}d{term.sides}"
    if not term.keep:
        return dice
    end = "l" if term.lowest else "h"
    return f"{dice}k{end}{term.keep}"


def write_dice(throw: Throw) -> str:
    pieces = []
    for term in throw.terms:
        sign = "+" if term.sign > 0 else "−"
        pieces.append(f"{sign} {write_term(term)}")
    if throw.at_most is not None:
        pieces.append(f"≤ {throw.at_most}")
    return " ".join(pieces).removeprefix("+ ")
