"""Speech under a name that is no character's. The name is stored as the first line of its text."""

from typing import NamedTuple, Self


class SpeechText(NamedTuple):
    """After its writer's erasure, both parts are empty."""

    speaker: str
    words: str

    @classmethod
    def of(cls, text: str) -> Self:
        speaker, _, words = text.partition("\n")
        return cls(speaker, words)
