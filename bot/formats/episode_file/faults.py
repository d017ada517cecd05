"""What is wrong with a file, and where, in an author's words."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from bot.formats.episode_file.names import Unknown, quoted
from rules.names import one_line

# The keys that lead to a value from the top of the file. A place in a list counts from 0.
Place = tuple[str | int, ...]

PARTS = {"counters": "Counter", "cast": "Cast member", "scenes": "Scene"}

# By the type of pydantic's error.
_COMPLAINTS = {
    "missing": "is missing",
    "string_type": "must be text in quotation marks",
    "int_type": "must be a whole number, with no quotation marks",
    "bool_type": "must be true or false, with no quotation marks",
    "list_type": "must be a list in square brackets",
    "dict_type": "must be keys and values in curly brackets",
    "model_type": "must be keys and values in curly brackets",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than_equal": "must be {le:,} or less",
    "too_short": "must have {min_length} or more",
    "too_long": "must have {max_length} or fewer",
    "literal_error": "must be {expected} for this release of the bot",
    "value_error": "{error}",
}


class Fault(NamedTuple):
    """A warning has the same form."""

    place: Place
    complaint: str

    def __str__(self) -> str:
        where, keys = "The file", self.place
        if len(keys) > 1 and keys[0] in PARTS:
            where, keys = f"{PARTS[str(keys[0])]} {quoted(str(keys[1]))}", keys[2:]
        if keys:
            where += ", " + " ".join(map(_word, keys))
        return f"{where}: {self.complaint}."


def _word(key: str | int) -> str:
    if isinstance(key, int):
        return str(key + 1)
    return one_line(key[:40])


def faults_in(invalid: ValidationError, within: Place = ()) -> Iterator[Fault]:
    """Pydantic's errors, for the part of the file at this place."""
    for error in invalid.errors(include_url=False, include_input=False):
        place = tuple(key for key in error["loc"] if key != "[key]")
        if place[-2:-1] in (("if",), ("unless",)):
            place = place[:-1]  # its complaint quotes the condition
        context = error.get("ctx", {})
        if isinstance(context.get("error"), Unknown):
            complaint = context["error"].complaint()
        else:
            complaint = _COMPLAINTS.get(error["type"], "is not valid").format(**context)
        yield Fault((*within, *place), complaint)
