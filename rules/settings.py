"""The two places where the book reads both ways, and each table chooses."""

from dataclasses import dataclass
from typing import Literal

HubrisTest = Literal["mania", "pathos"]
SeventhPoint = Literal["any", "six"]


@dataclass(frozen=True, slots=True)
class Settings:
    hubris_test: HubrisTest = "mania"
    seventh_point: SeventhPoint = "any"


DEFAULTS = Settings()
