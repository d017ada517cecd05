"""A quick `dataclasses.replace`, for the two large values that a forecast copies all the time."""

from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def amended(value: T, fields: Mapping[Any, Any]) -> T:
    """A copy of a dataclass with these fields set. A score serves as the name of its field."""
    before = value.__dict__
    after = before.copy()
    after.update(fields)
    if len(after) != len(before):
        raise TypeError(f"{type(value).__name__} lacks one of the fields {list(fields)}")
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", after)
    return copy
