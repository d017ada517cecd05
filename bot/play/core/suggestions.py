"""What autocomplete offers."""

from contextlib import suppress
from typing import Literal

from bot.play.core.context import GameContext
from bot.play.core.crowds import crowd_name, crowds, state_of
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, find, without_far_namesakes
from bot.play.core.names import fits, labels
from bot.play.core.refusal import Refusal
from bot.play.core.roster import open_to_attack
from bot.store.sheets import LISTED, Sheet, Status
from rules.battle.fighter import Fighter
from rules.character import Character
from rules.names import fold

Among = Literal["anyone", "controlled", "own", "woundable", "targets", "heroes", "foes", "takers"]


@reads
def names(ctx: GameContext, typed: str, among: Among) -> list[tuple[str, str]]:
    """Each suggestion's label and value. Among those to strike, a crowd is one, for its first."""
    key = fold(typed)
    struck = _to_strike(ctx, among)
    found = []
    if among == "takers":
        barred = _in_others_episodes(ctx)
    else:
        barred = set()
    visible = [each for each in ctx.store.sheets.listings(*LISTED) if ctx.can_see(each)]
    for label, each in labels(without_far_namesakes(ctx, visible)).items():
        foe = each.status == Status.FOE
        own = each.owner_id == ctx.caller.user_id and not foe
        offered = {
            "anyone": True,
            "controlled": own or ctx.is_gm,
            "own": own,
            "woundable": own or ctx.is_gm or each.id in struck,
            "targets": each.id in struck,
            "heroes": not foe,
            "foes": foe,
            "takers": not each.hidden and (ctx.is_gm or not (foe or each.id in barred)),
        }[among]
        if offered and (key in each.key or fits(key, each.key)):
            is_down = each.id in struck and not struck[each.id].standing
            # Those who stand come first, then names that begin so, then the caller's own.
            found.append((is_down, not each.key.startswith(key), not own, each.key, label, each.id))
    values = {who: label for *_, label, who in sorted(found)}
    # Typing a number picks one out of a crowd.
    return _in_crowds(values, struck, apart=any(map(str.isdecimal, key)))


def _in_others_episodes(ctx: GameContext) -> set[int]:
    """The heroes of each episode in which the caller has none."""
    own = {sheet.id for sheet in ctx.store.sheets.owned_by(ctx.caller.user_id)}
    games = ctx.store.playthroughs.under_way()
    return {who for game in games if own.isdisjoint(game.party) for who in game.party}


def _to_strike(ctx: GameContext, among: Among) -> dict[int, Fighter]:
    """By id, those whom the caller could attack or wound, if that is what is asked."""
    if among == "targets":
        return open_to_attack(ctx)
    if among != "woundable":
        return {}
    foes = ctx.store.sheets.with_status(Status.FOE)
    return {foe.id: Fighter(foe.character) for foe in foes if ctx.is_gm or not foe.character.ally}


def _in_crowds(
    values: dict[int, str], struck: dict[int, Fighter], *, apart: bool
) -> list[tuple[str, str]]:
    """Each suggestion's label and value. Like foes share one, unless they are wanted `apart`."""
    foes = {
        who: struck[who] for who in sorted(values) if who in struck and struck[who].character.is_foe
    }

    def likeness(sheet: Sheet) -> int | str:
        if apart:
            return sheet.id
        return state_of(foes[sheet.id])

    sheets = [Sheet(who, None, foe.character) for who, foe in foes.items()]
    crowd_led_by = {crowd[0].id: crowd for crowd in crowds(sheets, likeness)}
    suggestions = []
    for who, value in values.items():
        if who not in foes:
            suggestions.append((value, value))
        elif crowd := crowd_led_by.get(who):
            label = value
            if len(crowd) > 1:
                label = crowd_name(crowd)
            if (state := state_of(foes[who])) != "unhurt":
                label += f" · {state}"
            suggestions.append((label, value))
    return suggestions


@reads
def visible_character(ctx: GameContext, who: CharacterRef) -> Character | None:
    """The character whose scores may be shown beside their names."""
    with suppress(Refusal):
        character = find(ctx, who).character
        if ctx.is_gm or not character.is_foe:
            return character
    return None


@reads
def party_skills(ctx: GameContext) -> list[str]:
    """Each skill that some hero in play has."""
    skills = (
        s for hero in ctx.store.sheets.with_status(Status.HERO) for s in hero.character.skills
    )
    return sorted({fold(skill): skill for skill in skills}.values())
