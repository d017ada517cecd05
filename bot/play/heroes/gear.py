"""Taking up weapons, armour and skills, and dropping them."""

import re
from dataclasses import dataclass, replace

from bot.formats.gear import (
    MOST_SKILLS,
    MOST_WEAPONS,
    SKILL_WORDS,
    check_names,
    checked_armour,
    checked_weapon,
    name_among,
)
from bot.formats.text import one_line
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, find_controlled, quote_input
from bot.play.core.refusal import Refusal
from bot.play.heroes.heroes import open_swap
from bot.store.sheets import Sheet
from rules.character import Character
from rules.forbidden import require_living
from rules.gear import ARMOURS, WEAPONS
from rules.scores import Score

# Some clients send a suggestion's label, such as "Spear · damage 3", in place of its value.
_SUGGESTED = re.compile(r"(.+) · (damage \d|protection \d|skill)(?: · [a-z ]+)*")


@dataclass(frozen=True, slots=True)
class Equipped:
    view: EntryView
    # The favoured pillar, while a new hero's swap is still on offer.
    swap: Score | None


@writes
def weapon(
    ctx: GameContext,
    who: CharacterRef,
    typed: str,
    damage: int | None = None,
    skill: str | None = None,
) -> Equipped:
    """Put a weapon in a character's hand."""
    sheet = _bearer(ctx, who)
    carried = {each.name: each for each in sheet.character.weapons}
    name = _name(typed, *carried, *WEAPONS)
    old = carried.pop(name, None)
    new = checked_weapon(name, old.damage if old and damage is None else damage).carried_by(
        sheet.character.kind
    )
    if skill:
        new = replace(new, skill=SKILL_WORDS[skill])
    elif old:
        new = replace(new, skill=old.skill)
    if new == sheet.character.weapon:
        raise Refusal(
            f"{sheet.name} has {name} in hand already: name another, or give a new damage or skill."
        )
    if new != old:
        ctx.require_editor("add or change a weapon")
    if len(carried) >= MOST_WEAPONS:
        raise Refusal(f"{sheet.name} has {MOST_WEAPONS} weapons, the limit: /gear drop one first.")
    return _record(ctx, sheet, replace(sheet.character, weapons=(new, *carried.values())))


@writes
def armour(
    ctx: GameContext, who: CharacterRef, typed: str, protection: int | None = None
) -> Equipped:
    """Put armour on a character, in place of any that it wears."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("change armour")
    old = sheet.character.armour
    name = _name(typed, *([old.name] if old else []), *ARMOURS)
    keeps_number = old and old.name == name and protection is None
    new = old if keeps_number else checked_armour(name, protection)
    if new == old:
        raise Refusal(f"{sheet.name} wears {name} already: name another, or give a new protection.")
    return _record(ctx, sheet, replace(sheet.character, armour=new))


@writes
def skill(ctx: GameContext, who: CharacterRef, typed: str) -> Equipped:
    """Give a character a skill."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("add a skill")
    known = sheet.character.skills
    name = _name(typed, *known)
    if name in known:
        raise Refusal(f"{sheet.name} has the skill {name} already: name it in /check to use it.")
    if len(known) >= MOST_SKILLS:
        raise Refusal(f"{sheet.name} has {MOST_SKILLS} skills, the limit: /gear drop one first.")
    check_names("skill", [name])
    return _record(ctx, sheet, replace(sheet.character, skills=(*known, name)))


@writes
def drop(ctx: GameContext, who: CharacterRef, typed: str) -> Equipped:
    """Of things that share a name, a weapon goes first, unless a suggestion says which is meant."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("drop gear")
    c = sheet.character
    without = {
        "damage": {
            each.name: replace(c, weapons=tuple(w for w in c.weapons if w != each))
            for each in c.weapons
        },
        "protection": {c.armour.name: replace(c, armour=None)} if c.armour else {},
        "skill": {
            each: replace(c, skills=tuple(s for s in c.skills if s != each)) for each in c.skills
        },
    }
    suggested = _SUGGESTED.fullmatch(one_line(typed))
    for group in [without[suggested[2].split()[0]]] if suggested else without.values():
        if name := name_among(suggested[1] if suggested else typed, group):
            return _record(ctx, sheet, group[name])
    raise Refusal(
        f"{sheet.name} has no weapon, armour or skill called “{quote_input(typed)}”: "
        "pick one from the list, or see /sheet."
    )


def _bearer(ctx: GameContext, who: CharacterRef) -> Sheet:
    sheet = find_controlled(ctx, who)
    require_living(sheet.character)
    return sheet


def _name(typed: str, *known: str) -> str:
    """As it is already spelt, if it is known."""
    name = one_line(typed)
    if suggested := _SUGGESTED.fullmatch(name):
        return name_among(name, known) or name_among(suggested[1], known) or name
    return name_among(name, known) or name


def _record(ctx: GameContext, sheet: Sheet, changed: Character) -> Equipped:
    view = ctx.record("gear", Step(sheet, sheet.with_character(changed)))
    return Equipped(view, open_swap(ctx, sheet))
