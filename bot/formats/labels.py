"""What the scores and the other fields of a sheet are called."""

from dataclasses import fields

from rapidfuzz import fuzz, process

from bot.formats.text import fold
from rules.character import Character
from rules.scores import ABILITIES, ALIASES, Score

FIELDS = tuple(field.name for field in fields(Character))
FLAGS = tuple(field.name for field in fields(Character) if field.type is bool)
HERO_ONLY = ("madness", "berserker", "rage", "growth")

# "Gold: 40" is 40 of an item called Gold.
MONEY = ("gold", "silver", "coins", "money")
GEAR_LABELS = {
    **dict.fromkeys(("people", "sire", "sire and people"), "people"),
    **dict.fromkeys(("weapon", "weapons"), "weapons"),
    **dict.fromkeys(("armour", "armor"), "armour"),
    **dict.fromkeys(("skill", "skills"), "skills"),
    **dict.fromkeys(("item", "items", "loot", "inventory", *MONEY), "items"),
}

_FULL_NAMES = {**{score.value: score for score in Score}, **ALIASES}
SCORE_NAMES = {**{name[:3]: score for name, score in _FULL_NAMES.items()}, **_FULL_NAMES}

# Folded label -> a field of Character, a pillar, "pathos" or "hit_points".
LABELS: dict[str, str] = {
    **{field.replace("_", " "): field for field in FIELDS},
    **GEAR_LABELS,
    **dict.fromkeys(("hp", "hit points", "hitpoints", "health"), "hit_points"),
    **{
        field[:3]: field for field in ("deeds", "madness", "wounds", "blessings", "saved", "curses")
    },
    **{name: score.value for name, score in SCORE_NAMES.items()},
    # "Stam", "Anim" and the like.
    **{
        name[:length]: score.value
        for name, score in _FULL_NAMES.items()
        if score in ABILITIES
        for length in range(4, len(name))
    },
    "actions": "deeds",
    "act": "deeds",
    "wits": "wit",
    "blessing": "blessings",
    "curse": "curses",
    "earned pathos": "pathos_earned",
    "saved advantage": "saved",
    "saved advantages": "saved",
    "jinx": "jinxed",
    "note": "notes",
    "wound": "wounds",
    "deed": "deeds",
    **dict.fromkeys(("character name", "char name", "hero name", "full name"), "name"),
}
# Words that head a part of a sheet or a column, and say nothing themselves.
HEADINGS = {
    *("abilities", "ability", "attributes", "attribute", "manias", "mania", "pillars"),
    *("scores", "score", "stats", "stat", "field", "value", "gear", "equipment", "status"),
    *("character", "char", "sheet", "hero", "grunt", "rpg", "my", "new", "the", "for"),
    *("physical", "mental", "spiritual"),
}
ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "on", "x", "1"), True),
    **dict.fromkeys(("no", "n", "false", "off", "none", "0"), False),
}


def label_of(field: str) -> str:
    return "Saved advantages" if field == "saved" else field.replace("_", " ").capitalize()


def field_named(label: str) -> str | None:
    words = " ".join(label.replace("_", " ").split())
    # Every word of a typed sheet comes here, and folding is slow.
    return LABELS.get(words.lower() if words.isascii() else fold(words))


def score_named(text: str) -> Score | None:
    """Also reads an autocomplete line such as "Kit 6 · d6 · tools", which phones submit as text."""
    typed = fold(text)
    return SCORE_NAMES.get(typed.split()[0] if " · " in typed else typed)


def nearest_score(text: str, cutoff: int = 70) -> Score | None:
    near = process.extractOne(fold(text), list(_FULL_NAMES), scorer=fuzz.ratio, score_cutoff=cutoff)
    return _FULL_NAMES[near[0]] if near else None
