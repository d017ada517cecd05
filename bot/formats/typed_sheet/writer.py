"""A character as the typed sheet that /hero edit opens with."""

from collections.abc import Callable
from typing import Any

from bot.formats.gear import SKILL_WORDS, StatedWeapon
from bot.formats.labels import FLAGS, HERO_ONLY, label_of
from bot.formats.typed_sheet.pieces import Stated, quoted, split_line
from bot.formats.typed_sheet.values import read_values
from rules.character import Character
from rules.gear import default_skill
from rules.scores import MANIAS, PILLARS

# Only the GM's commands change these; notes have a box of their own.
LOCKED = ("kind", "dead", "retired", "ally")
# Several to a line, since a phone shows only a few lines of a form.
ROWS = (
    *PILLARS.values(),
    MANIAS,
    ("wounds", "madness", "deeds", "pathos_earned"),
    ("blessings", "saved", "curses", "jinxed", "boost"),
    ("berserker", "rage", "growth", "barbarian", "prelude_done"),
)
_SKILLS = {skill: word for word, skill in reversed([*SKILL_WORDS.items()])}


def write_typed_sheet(c: Character, *, whole: bool = False) -> str:
    """Without the notes and, unless `whole`, without what cannot be edited."""
    hidden = HERO_ONLY if c.is_foe else ("ally",)
    rows = (
        ", ".join(write_value(name, getattr(c, name)) for name in row if name not in hidden)
        for row in ((*ROWS, LOCKED) if whole else ROWS)
    )
    usual = default_skill(c.kind)
    weapons = [
        StatedWeapon(each.name, each.damage, "usual" if each.skill == usual else each.skill)
        for each in c.weapons
    ]
    gear: list[tuple[str, object]] = [
        ("people", c.people),
        *(("weapons", (each,)) for each in weapons),
    ]
    gear += [("armour", c.armour), ("skills", c.skills), ("items", c.items)]
    lines = (write_value(name, value) for name, value in gear if value)
    return "\n".join([write_value("name", c.name), *rows, *lines])


def write_value(name: str, value: Any) -> str:
    """A label and its value. Words go in quotation marks only if they would be misread without."""
    if name in FLAGS:
        return f"{label_of(name)}: {'yes' if value else 'no'}"
    plain = _write(name, value, str)
    line = split_line(plain)
    read_values(line)
    stated = [Stated(name, (each,)) for each in value] if name == "items" else [Stated(name, value)]
    is_read_back = line.stated == stated and not line.is_doubtful
    return plain if is_read_back else _write(name, value, quoted)


def _write(name: str, value: Any, words: Callable[[str], str]) -> str:
    if name == "weapons":
        return "Weapon: " + ", ".join(
            f"{words(each.name)} {each.damage}"
            + ("" if each.skill == "usual" else f" ({_SKILLS[each.skill]})")
            for each in value
        )
    if name == "armour":
        return f"Armour: {words(value.name)} {value.protection}"
    if name == "items":
        items = (f"{each.count} " * (each.count > 1) + words(each.name) for each in value)
        return f"Items: {', '.join(items)}"
    if name == "skills":
        return f"Skills: {', '.join(map(words, value))}"
    return f"{label_of(name)}: {words(value) if name in ('name', 'people') else value}"
