"""Which names fit what was typed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.formats.codes import readable
from bot.store.sheets import LISTED, Listing

_SERVER_EMOJI = re.compile(r"<a?:\w+:\d+>|:\w+:")


@lru_cache(maxsize=4096)  # autocomplete asks it of every name, at every keystroke
def _split(key: str) -> tuple[list[str], set[str]]:
    """The words of a folded name, and its emoji. Quotes, dashes and brackets only part words."""
    bare = _SERVER_EMOJI.sub(" ", key).replace("'", "")
    groups = [unicodedata.category(each) for each in bare]
    words = "".join(c if group[0] in "LMN" else " " for c, group in zip(bare, groups, strict=True))
    return words.split(), {c for c, group in zip(bare, groups, strict=True) if group == "So"}


def fits(typed_key: str, key: str) -> bool:
    """Whether what was typed begins at some word of the name. A number must be whole."""
    (typed, typed_emoji), (words, emoji) = _split(typed_key), _split(key)
    if not typed or not typed_emoji <= emoji:
        return bool(typed_key) and typed_key in readable(key)
    end = " " if typed[-1].isdecimal() else ""
    return f" {' '.join(typed)}{end}" in f" {' '.join(words)} "


def best_matches(listings: list[Listing], key: str) -> list[Listing]:
    """The whole name, or else its words, or else all that it fits. The retired come last."""
    fitting = [each for each in listings if each.key == key or fits(key, each.key)]
    tiers = (
        [each for each in fitting if key in (each.key, readable(each.key))],
        [each for each in fitting if _split(each.key)[0] == _split(key)[0]],
        [each for each in fitting if each.status in LISTED],
        fitting,
    )
    return next((tier for tier in tiers if tier and key), [])


def labels(listings: Iterable[Listing]) -> dict[str, Listing]:
    """Each by its name. Those who share one are told apart by what they are."""
    listed = list(listings)
    bearers = Counter(each.key for each in listed)
    labelled = {}
    for each in listed:
        if bearers[each.key] == 1:
            labelled[each.name] = each
        elif each.is_cast:
            labelled[f"{each.name} (episode)"] = each
        else:
            labelled[f"{each.name} ({each.kind})"] = each
    return labelled
