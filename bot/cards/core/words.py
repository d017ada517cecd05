"""Small pieces of wording that every card shares."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.cards.core.card import Option
from bot.formats.text import shorten
from bot.play.core.crowds import condition
from bot.store.shared_cards import Posted
from bot.store.sheets import Sheet
from rules.berserk import death_at_nightfall, falls_at_nightfall, mortal_wounds
from rules.character import Character
from rules.madness import BRINK
from rules.names import fold
from rules.scores import Score

SCORE_HINTS = {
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

_ERASED = "Someone erased"
_MARKUP = re.compile(
    r"""[\\*_~`|\[\]<] | ^[#>+-] | :(?=//)
      | :(?=[\w+-]+:)  # an emoji's name""",
    re.MULTILINE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])", re.MULTILINE)
# No backslash stops a mention, or a link such as discord.gg/x. An invisible space does.
_MENTION_OR_LINK = re.compile(r"@|(?<=\w)\.(?=[^\W\d_]{2})")


def escape(text: str) -> str:
    """Users' words, shown as they were typed: no markup, emoji, link or mention."""
    text = _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text))
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", text)


def story_text(text: str) -> str:
    """An episode's words, which may be bold or italic, and nothing else."""

    def without_its_backslash(escaped: re.Match[str]) -> str:
        if escaped[1] in "*_":
            return escaped[1]
        return escaped[0]

    return re.sub(r"\\(.)", without_its_backslash, escape(text))


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.replace("\u200b", ""))


def plain_name(sheet: Sheet) -> str:
    """For a label or a page. It is not escaped."""
    return sheet.name or _ERASED


def name_of(sheet: Sheet, limit: int = 50) -> str:
    """A name that is cut short keeps its number, which may be all that tells it from others."""
    stem, _, number = sheet.name.rpartition(" ")
    if len(sheet.name) > limit and stem and number.isdecimal() and len(number) <= 4:
        return escape(f"{shorten(stem, limit - len(number) - 1)} {number}")
    return escape(shorten(sheet.name, limit)) or _ERASED


def message_link(guild_id: int, posted: Posted) -> str:
    """Discord shows this as a small button that jumps to the message."""
    return f"https://discord.com/channels/{guild_id}/{posted.channel_id}/{posted.message_id}"


def mention(user_id: int | None) -> str:
    if user_id:
        return f"<@{user_id}>"
    return "someone erased"


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(map(mention, user_ids))


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 curse", or "2 curses"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(shift: int) -> str:
    """A change, such as "+2". A fall has a true minus sign."""
    return f"{shift:+,}".replace("-", "−")


def percent(chance: Fraction) -> str:
    """Never rounds an uncertain thing to a certain one."""
    tenths = round(chance * 1000)
    if chance not in (0, 1) and tenths in (0, 1000):
        if tenths == 0:
            return "under 0.1%"
        return "over 99.9%"
    return f"{tenths / 10:g}%"


def dotted(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))


def listed(things: Iterable[str], most: int | None = None) -> str:
    """One, two and three. A list of more than `most` ends in a count of the rest."""
    *first, last = [*things] or [""]
    if most and len(first) >= most:
        first, last = first[: most - 1], f"{len(first) - most + 2:,} more"
    if first:
        return f"{', '.join(first)} and {last}"
    return last


def few_names(sheets: Iterable[Sheet], most: int = 6) -> str:
    return listed((name_of(sheet, 20) for sheet in sheets), most)


def quoted(text: str) -> list[str]:
    if not text:
        return []
    return [f"“{escape(text)}”"]


def indented(lines: Iterable[str]) -> list[str]:
    """One character's lines, or one entry's, set off under its heading."""
    return [f"> {line}" for line in lines if line]


def bar(value: int, full: int, width: int = 8) -> str:
    """It is empty only at 0, and full only when nothing is missing. Give the number beside it."""
    filled = max(0, min(width, round(value * width / full)))
    if 0 < value < full:
        filled = max(1, min(width - 1, filled))
    return "▰" * filled + "▱" * (width - filled)


def down_word(character: Character) -> str:
    if character.is_foe:
        return "down"
    return "at Death's Door"


def death_warning(hero: Character) -> str:
    """Of a hero who will die tonight."""
    if hero.doomed:
        return "dies at the next battle's end or nightfall, whatever is healed"
    wounds = mortal_wounds(hero)
    clear = f"{wounds + 1:,} to avoid Death's Door"
    return f"dies at nightfall unless healed of {counted(wounds, 'wound')} ({clear})"


def status_line(sheet: Sheet, *, gm: bool = False, under_bars: bool = False) -> str:
    """What a character now holds, on one line. Under bars, it does not repeat their numbers."""
    c = sheet.character
    if sheet.deleted:
        return ""
    if c.is_foe and not gm:
        return condition(c).capitalize()
    if c.dead:
        return "Dead"
    held = []
    if not under_bars:
        held.append(f"HP {c.hit_points}/{c.full_hit_points}")
    if c.at_deaths_door:
        held.append(down_word(c))
    held += _luck(c)
    if c.madness == BRINK and not under_bars:
        held.append(f"madness {c.madness} (doomed at 7)")
    elif c.madness and not under_bars:
        held.append(f"madness {c.madness}")
    held += _rage_and_doom(c)
    if c.retired:
        held.append("retired")
    if sheet.away:
        held.append("away")
    return dotted(*held)


def _luck(c: Character) -> list[str]:
    """All that will bend a character's next rolls."""
    held = []
    if c.blessings:
        held.append(counted(c.blessings, "blessing"))
    if c.saved:
        held.append(counted(c.saved, "saved advantage"))
    if c.curses:
        held.append(counted(c.curses, "curse"))
    if c.jinxed:
        held.append("jinxed")
    if c.boost:
        held.append(f"boost +{c.boost}")
    return held


def _rage_and_doom(c: Character) -> list[str]:
    """What nightfall will settle, and the growth that earlier ones gave."""
    held = []
    if c.doomed:
        held.append("doomed")
    if c.raging:
        held.append("raging")
    if death_at_nightfall(c):
        held.append(death_warning(c))
    if falls_at_nightfall(c):
        held.append(FALLS_AT_NIGHTFALL)
    if c.growth:
        held.append(f"{c.growth} growth")
    return held


def players_of(heroes: Iterable[Sheet]) -> list[int]:
    """Whom to ping for these heroes: nobody, for one who is away."""
    return sorted({hero.owner_id for hero in heroes if hero.owner_id and not hero.away})


def named_options(sheets: Iterable[Sheet]) -> list[Option]:
    """A menu's entries, whose values are these characters' ids."""
    return [Option(plain_name(sheet), str(sheet.id)) for sheet in sheets]


def so_many(name: str, count: int) -> str:
    """Such as "rope", or "12 drachmas". It is not escaped."""
    if count == 1:
        return name
    return f"{count:,} {name}"


def file_stem(name: str) -> str:
    """A name in letters that any file system takes, such as "the-runner". It may be empty."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(name)))
