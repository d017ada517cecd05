"""What the scores and the other fields of a sheet are called."""

from collections.abc import Mapping
from dataclasses import fields
from itertools import permutations, product

from bot.formats.likeness import likest
from rules.character import Character
from rules.names import fold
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

# The fields whose label has a list after it. One under "gear" may hold weapons, armour and items.
LISTS = ("weapons", "armour", "skills", "items", "gear")
MONEY_LABELS = (*MONEY, "coin", "cash", "wealth", "drachmas", "drachma", "darics", "obols")
_CONTAINERS = ("pack", "backpack", "bag", "sack", "pouch", "purse", "supplies")
# Alone on a line of a list, these are things in it, and not labels.
THINGS_TOO = (*MONEY_LABELS, *_CONTAINERS)
_KINDS_OF_GEAR = {
    **dict.fromkeys(("weapon", "weapons", "weapon ( s )"), "weapons"),
    **dict.fromkeys(("armour", "armor"), "armour"),
    **dict.fromkeys(("skill", "skills", "talents", "proficiencies"), "skills"),
    **dict.fromkeys(("item", "items", "loot", "treasure"), "items"),
    **dict.fromkeys(
        ("gear", "equipment", "inventory", "possessions", "belongings", "stuff", "arms"), "gear"
    ),
}
_QUALIFIERS = (
    *("main", "primary", "second", "secondary", "backup", "side", "melee", "ranged", "missile"),
    *("other", "misc", "starting", "personal", "special", "known", "carried", "body", "my"),
)
_HIT_POINTS = [label for label, field in LABELS.items() if field == "hit_points"]
# A typed sheet has more labels than a hero file has keys. Their marks are set apart by spaces.
TYPED_LABELS: dict[str, str] = {
    **LABELS,
    **_KINDS_OF_GEAR,
    **{f"{word} {label}": field for word in _QUALIFIERS for label, field in _KINDS_OF_GEAR.items()},
    **{
        f"{first} {joint} {second}": "gear"
        for first, second in permutations(_KINDS_OF_GEAR, 2)
        for joint in ("and", "&", "/")
        if "skills" not in (_KINDS_OF_GEAR[first], _KINDS_OF_GEAR[second])
    },
    **dict.fromkeys(MONEY_LABELS, "items"),
    **dict.fromkeys((*_CONTAINERS, "inv", "equipped", "carries", "carrying", "carried"), "gear"),
    **dict.fromkeys(("wears", "wearing", "worn", "off hand", "off-hand", "offhand"), "gear"),
    **dict.fromkeys(("wields", "wielding", "in hand", "main hand", "sidearm"), "weapons"),
    **dict.fromkeys(("melee", "ranged"), "weapons"),
    **{
        label: field
        for field, words in (
            ("full_hit_points", ("max", "maximum", "full", "total")),
            ("hit_points", ("current", "cur", "remaining", "left", "now")),
        )
        for word, name in product(words, _HIT_POINTS)
        for label in (f"{word} {name}", f"{name} {word}", f"{name} ( {word} )")
    },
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
    if field == "saved":
        return "Saved advantages"
    return field.replace("_", " ").capitalize()


def field_named(label: str, among: Mapping[str, str] = LABELS) -> str | None:
    words = " ".join(label.replace("_", " ").split())
    # Every word of a typed sheet comes here, and folding is slow.
    return among.get(words.lower() if words.isascii() else fold(words))


def score_named(text: str) -> Score | None:
    """Also reads an autocomplete line such as "Kit 6 · d6 · tools", which phones submit as text."""
    typed = fold(text)
    return SCORE_NAMES.get(typed.split()[0] if " · " in typed else typed)


def nearest_score(text: str, cutoff: int = 70) -> Score | None:
    near = likest(fold(text), _FULL_NAMES, cutoff)
    if not near:
        return None
    return _FULL_NAMES[near[0]]
