"""Finding what a misspelt word may stand for."""

from collections.abc import Collection


def likest(typed: str, words: Collection[str], least: int, most: int = 1) -> list[str]:
    """The words that are at least so alike to it, out of 100, with the likest first."""
    from rapidfuzz import fuzz, process  # on first use, to save memory

    found = process.extract(typed, list(words), scorer=fuzz.ratio, score_cutoff=least, limit=most)
    return [word for word, _, _ in found]
