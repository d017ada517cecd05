"""Taking up weapons, armour, skills and items, dropping them, and giving them away."""

from collections.abc import Mapping
from dataclasses import replace

from bot.formats.gear import (
    SKILL_WORDS,
    check_names,
    checked_armour,
    checked_weapon,
)
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import CharacterRef, find, find_controlled, find_in_play, quote_input
from bot.play.core.refusal import Refusal
from bot.play.core.roster import in_episodes
from bot.play.heroes.belongings import (
    find_gear,
    handed_over,
    name_and_count,
    spelt,
    with_more,
    without,
)
from bot.store.sheets import LISTED, Sheet
from rules.character import Character
from rules.forbidden import require_living
from rules.gear import ARMOURS, MOST_SKILLS, MOST_WEAPONS, WEAPONS


@writes
def weapon(
    ctx: GameContext,
    who: CharacterRef,
    typed: str,
    damage: int | None = None,
    skill: str | None = None,
) -> EntryView:
    """Put a weapon in a character's hand."""
    sheet = _bearer(ctx, who)
    carried = {each.name: each for each in sheet.character.weapons}
    name = spelt(typed, *carried, *WEAPONS)
    old = carried.pop(name, None)
    if old and damage is None:
        damage = old.damage
    new = checked_weapon(name, damage).carried_by(sheet.character.kind)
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
) -> EntryView:
    """Put armour on a character, in place of any that it wears."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("change armour")
    old = sheet.character.armour
    worn = [old.name] if old else []
    name = spelt(typed, *worn, *ARMOURS)
    if old and old.name == name and protection is None:
        new = old
    else:
        new = checked_armour(name, protection)
    if new == old:
        raise Refusal(f"{sheet.name} wears {name} already: name another, or give a new protection.")
    return _record(ctx, sheet, replace(sheet.character, armour=new))


@writes
def skill(ctx: GameContext, who: CharacterRef, typed: str) -> EntryView:
    """Give a character a skill."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("add a skill")
    known = sheet.character.skills
    name = spelt(typed, *known)
    if name in known:
        raise Refusal(f"{sheet.name} has the skill {name} already: name it in /check to use it.")
    if len(known) >= MOST_SKILLS:
        raise Refusal(f"{sheet.name} has {MOST_SKILLS} skills, the limit: /gear drop one first.")
    check_names("skill", [name])
    return _record(ctx, sheet, replace(sheet.character, skills=(*known, name)))


@writes
def item(ctx: GameContext, who: CharacterRef, typed: str, count: int | None = None) -> EntryView:
    """Add to the count of an item or, with a number below 0, take from it."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("change items")
    typed, count = name_and_count(sheet.character, typed, count)
    if not count:
        raise Refusal(f"A count of 0 changes nothing of “{quote_input(typed)}”: give another.")
    return _record(ctx, sheet, with_more(sheet.character, typed, count))


@writes
def drop(ctx: GameContext, who: CharacterRef, typed: str) -> EntryView:
    """Take a weapon, armour, a skill or all of an item off a sheet."""
    sheet = _bearer(ctx, who)
    ctx.require_editor("drop gear")
    return _record(ctx, sheet, without(sheet.character, *find_gear(sheet.character, typed)))


@writes
def give(
    ctx: GameContext, who: CharacterRef, typed: str, to: CharacterRef, count: int | None = None
) -> EntryView:
    """Hand over items, a weapon or armour. A GM may give from anyone, even the dead or a foe."""
    if ctx.is_gm:
        giver = find(ctx, who)
    else:
        giver = _bearer(ctx, who)
    ctx.require_editor("give gear away")
    taker = find_in_play(ctx, to)
    typed, count = name_and_count(giver.character, typed, count)
    field, name = find_gear(giver.character, typed, ("weapons", "armour", "items"))
    if bar := _bar_to_giving(ctx, giver, taker, in_episodes(ctx)):
        raise Refusal(f"{bar}: give “{name}” to someone else.")
    left, gained = handed_over(giver.character, taker.character, field, name, count)
    return ctx.record(
        "give", Step(giver, giver.with_character(left)), Step(taker, taker.with_character(gained))
    )


def _bar_to_giving(
    ctx: GameContext, giver: Sheet, taker: Sheet, episodes: Mapping[int, int]
) -> str:
    """Why the caller may not make a gift between these two, or nothing if they may."""
    if taker.id == giver.id:
        return f"{giver.name} has it already"
    if taker.hidden:
        return f"{taker.name} is hidden, and a gift is public"
    if taker.character.dead:
        return f"{taker.name} is dead, and takes no gifts"
    if ctx.is_gm:
        return ""
    if taker.character.is_foe:
        return f"Only a GM may give to {taker.name}, who is not a hero"
    if taker.id in episodes and episodes[taker.id] != episodes.get(giver.id):
        return f"{taker.name} is in an episode, and takes gifts only from its party or a GM"
    return ""


@reads
def for_giving(ctx: GameContext, who: int) -> tuple[Sheet, list[Sheet]]:
    """Find a giver, and those who can be given to: the heroes first, and the newest first."""
    giver = find(ctx, who)
    ctx.require_control(giver)
    everyone, episodes = ctx.store.sheets.with_status(*LISTED), in_episodes(ctx)
    takers = [each for each in everyone if not _bar_to_giving(ctx, giver, each, episodes)]
    return giver, sorted(takers, key=lambda each: (each.character.is_foe, -each.id))


def _bearer(ctx: GameContext, who: CharacterRef) -> Sheet:
    sheet = find_controlled(ctx, who)
    require_living(sheet.character)
    return sheet


def _record(ctx: GameContext, sheet: Sheet, changed: Character) -> EntryView:
    return ctx.record("gear", Step(sheet, sheet.with_character(changed)))
