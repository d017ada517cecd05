"""Small pieces of wording that every card shares."""

import re
from collections.abc import Iterable

from bot.formats.text import shorten
from bot.store.sheets import Sheet
from rules.berserk import falls_at_nightfall, mortal_wounds
from rules.character import Character
from rules.madness import BRINK
from rules.scores import Score

GLOSS = {
    Score.BODY: "fighting, any feat of arms",
    Score.STRENGTH: "force",
    Score.STAMINA: "endurance",
    Score.AGILITY: "speed, balance",
    Score.MIND: "any feat of thought",
    Score.KNIT: "body mechanics",
    Score.KIT: "tools",
    Score.WIT: "reading a situation",
    Score.SPIRIT: "any feat of will",
    Score.ANIMISM: "courage, beasts",
    Score.SOCIAL: "dealing with people",
    Score.ESOTERIC: "faith, sanity",
    Score.PATHOS: "leading others",
    Score.DISCORD: "the envy stirred",
    Score.FEAR: "dread of a keen mind",
    Score.ROUT: "the terror of a name",
}

FALLS_AT_NIGHTFALL = "at Death's Door by nightfall unless healed"

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[#>+-]|(?<=^\d)\.|:(?=//)", re.MULTILINE)


def escape(text: str) -> str:
    """Users' words, shown as they were typed: no markup, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def name_of(sheet: Sheet, limit: int = 50) -> str:
    return escape(shorten(sheet.name, limit)) or "Someone erased"


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "someone erased"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def dotted(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))


def listed(things: Iterable[str]) -> str:
    """One, two and three."""
    *most, last = [*things] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def quoted(text: str) -> list[str]:
    return [f"“{escape(text)}”"] if text else []


def indented(lines: Iterable[str]) -> list[str]:
    """One character's lines, or one entry's, set off under its heading."""
    return [f"> {line}" for line in lines if line]


def condition(foe: Character) -> str:
    """All that players learn of a foe's hit points."""
    return "down" if foe.down else "wounded" if foe.wounds else "unhurt"


def felled(character: Character) -> str:
    return "down" if character.is_foe else "at Death's Door"


def peril(hero: Character) -> str:
    wounds = mortal_wounds(hero)
    clear = f"{wounds + 1:,} to avoid Death's Door"
    return f"dies at nightfall unless healed of {counted(wounds, 'wound')} ({clear})"


def holdings(sheet: Sheet, *, gm: bool = False) -> str:
    """What a character now holds, on one line."""
    c = sheet.character
    if sheet.deleted:
        return ""
    if c.is_foe and not gm:
        return condition(c).capitalize()
    if c.dead:
        return "Dead"
    held = (
        (True, f"HP {c.hit_points}/{c.full_hit_points}"),
        (c.at_deaths_door, felled(c)),
        (c.blessings, counted(c.blessings, "blessing")),
        (c.saved, counted(c.saved, "saved advantage")),
        (c.curses, counted(c.curses, "curse")),
        (c.jinxed, "jinxed"),
        (c.boost, f"boost +{c.boost}"),
        (c.madness, f"madness {c.madness}{' (doomed at 7)' if c.madness == BRINK else ''}"),
        (c.doomed, "doomed"),
        (c.raging, "raging"),
        (mortal_wounds(c), peril(c)),
        (falls_at_nightfall(c), FALLS_AT_NIGHTFALL),
        (c.growth, f"{c.growth} growth"),
        (c.retired, "retired"),
    )
    return dotted(*(words for holds, words in held if holds))
