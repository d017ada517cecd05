"""The two places where the book reads both ways, and each table chooses."""

from dataclasses import dataclass
from typing import ClassVar, Literal

HubrisTest = Literal["mania", "pathos"]
SeventhPoint = Literal["any", "six"]


@dataclass(frozen=True, slots=True)
class Settings:
    hubris_test: HubrisTest = "mania"
    seventh_point: SeventhPoint = "any"
    # No table chooses this, so it is not a field: see `not_deadly`.
    deadly: ClassVar[bool] = True


DEFAULTS = Settings()


@dataclass(frozen=True, slots=True)
class _NotDeadly(Settings):
    deadly: ClassVar[bool] = False


def not_deadly(settings: Settings) -> Settings:
    """The same settings, under which madness stops at 6 and the doomed outlive a battle."""
    return _NotDeadly(settings.hubris_test, settings.seventh_point)
