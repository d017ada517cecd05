"""JSON as people edit it by hand."""

from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

_NUMBER = TypeAdapter(int)


class Pairs(list[tuple[str, Any]]):
    """A JSON object that keeps a key which is given twice."""


def whole_number(value: Any) -> int | None:
    with suppress(ValidationError):
        if not isinstance(value, bool) and abs(number := _NUMBER.validate_python(value)) < 1e9:
            return number
    return None
