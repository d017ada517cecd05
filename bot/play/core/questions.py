"""What a use case asks before it does something that is hard to take back."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import dataclass_transform

from bot.play.core.refusal import Refusal
from bot.store.guild import GuildStore
from bot.store.sheets import Sheet


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True)
class Question:
    """What is to be confirmed. Every subclass is a frozen dataclass.

    Confirm acts only if its fields still come out the same, and nothing has touched a sheet among
    them. A field with `compare=False` is only shown.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Unconfirmed(Exception):
    """Ends a use case that must ask first. Like a refusal, it rolls the transaction back."""

    def __init__(self, question: Question, stamp: str) -> None:
        self.question, self.stamp = question, stamp


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That is done already, or something has changed since the question was asked: "
            "see /log, and give the command again if you still want it."
        )


def stamp_of(store: GuildStore, question: Question) -> str:
    """A hash of all that a question describes, and of the settings that its odds depend on."""
    values = [getattr(question, each.name) for each in fields(question) if each.compare]
    ids = [sheet.id for sheet in _sheets_among(values)]
    touched = []
    if ids:
        touched = sorted(store.journal.last_touches(ids).items())
    settings = store.settings.hubris_test, store.settings.seventh_point
    return hashlib.sha256(repr([type(question), values, touched, settings]).encode()).hexdigest()


def _sheets_among(values: list[object]) -> Iterator[Sheet]:
    for value in values:
        if isinstance(value, Sheet):
            yield value
        elif isinstance(value, list):
            yield from _sheets_among(value)
