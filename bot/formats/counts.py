"""The count that people write beside a thing's name: "12 arrows", "torches x3", "two goats"."""

import re

from bot.formats.unreadable import Unreadable

NUMBER = r"[-−+]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **{word: number for number, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
}
_LOTS = {"dozen": 12, "hundred": 100, "thousand": 1000}
NUMBER_WORD = "|".join([*_WORDS, *_LOTS, "sixteen", "seventeen", "eighteen", "nineteen", "half"])

# In "50 ft of rope" and "two handed sword", the number is no count.
_MEASURE = (
    "ft|feet|foot|inch|inches|m|cm|mm|metres?|meters?|yards?|cubits?|lbs?|pounds?|kg|g|oz"
    "|litres?|liters?|days?|weeks?|handed|headed"
)
_NAME = rf"(?!(?:{_MEASURE}|{NUMBER_WORD})\b)(?P<name>\S.*)"
_COUNT = rf"(?P<count>{NUMBER})"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT} ?(?:x |[×*] ?)(?P<name>\S.*)",
        rf"[x×]{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+?)(?: x| ?×| \*) ?{_COUNT}",
        rf"(?P<name>.+?) ?[(\[][x×] ?{_COUNT}[)\]]",
        rf"(?P<name>.+?) \(?{_COUNT}[x×]\)?",
        rf"{_COUNT}(?P<name>gp|sp|cp|g|dr|gold|silver)",
        rf"(?:an? |(?P<count>[0-9]+|{'|'.join(_WORDS)}) )?(?P<lot>{'|'.join(_LOTS)}) {_NAME}",
        rf"(?P<count>{NUMBER}|{'|'.join(_WORDS)}) {_NAME}",
    )
]
_IN_BRACKETS = re.compile(rf"(?P<name>.+?) ?[(\[]{_COUNT}[)\]]")


def split_count(typed: str) -> tuple[str, int | None]:
    """A name without its count, and the count if there is one."""
    for form in _FORMS:
        if found := form.fullmatch(typed):
            lot = found.groupdict().get("lot", "").lower()
            return found["name"], whole_count(found["count"] or "1") * _LOTS.get(lot, 1)
    return typed, None


def split_item_count(typed: str) -> tuple[str, int | None]:
    """Also reads "arrows (20)", which after a weapon would be its damage."""
    name, count = split_count(typed)
    if count is None and (found := _IN_BRACKETS.fullmatch(typed)):
        return found["name"], whole_count(found["count"])
    return name, count


def whole_count(typed: str) -> int:
    """The value of a `NUMBER`, or of a number in words."""
    if typed.casefold() in _WORDS:
        return _WORDS[typed.casefold()]
    if not re.fullmatch(r"[-−+]?[0-9,]{1,15}(\.0)?", typed):
        raise Unreadable(f"A count, damage or protection must be a whole number, not {typed[:20]}.")
    return int(typed.removesuffix(".0").replace(",", "").replace("−", "-"))
