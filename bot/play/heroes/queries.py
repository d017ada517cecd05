"""Looking at sheets: one, the caller's, the party's, and a sheet's chances."""

from collections import Counter
from dataclasses import dataclass

from bot.play.core.context import Table
from bot.play.core.game import reads
from bot.play.core.lookup import Who, active_hero, find, find_attempt, in_play
from bot.play.core.refusal import NoHero, Refusal
from bot.store.sheets import Sheet, Standing
from rules.action import Attempt
from rules.folly import may_pray
from rules.odds import Odds, odds
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class SheetView:
    sheet: Sheet
    for_gm: bool
    may_act: bool


@dataclass(frozen=True, slots=True)
class Roster:
    heroes: list[Sheet]
    active_ids: set[int]


@dataclass(frozen=True, slots=True)
class Chances:
    sheet: Sheet
    attempt: Attempt
    checking: Odds
    praying: Odds | None
    settings: Settings


@reads
def sheet(table: Table, who: Who) -> SheetView:
    found = find(table, who)
    return SheetView(found, table.is_gm, table.is_gm or table.owns(found))


@reads
def with_growth(table: Table) -> SheetView:
    active = active_hero(table)
    for found in sorted(_own_heroes(table), key=lambda sheet: sheet != active):
        if found.character.growth and not found.character.dead:
            return SheetView(found, table.is_gm, may_act=True)
    raise Refusal("No hero of yours has growth to spend: see /rules Berserkers for how it is won.")


@reads
def for_export(table: Table, who: Who) -> Sheet:
    found = find(table, who)
    table.require_control(found)
    return found


@reads
def own_heroes(table: Table) -> Roster:
    return Roster(_own_heroes(table), {find(table, None).id})


def _own_heroes(table: Table) -> list[Sheet]:
    owned = table.store.sheets.owned_by(table.caller.user_id)
    return [each for each in owned if each.standing is Standing.HERO]


@reads
def party(table: Table) -> Roster:
    heroes = [
        each for each in table.store.sheets.standing(Standing.HERO) if not each.character.dead
    ]
    if not heroes:
        raise NoHero("Nobody has a hero in play yet: roll one or take a ready-made one below.")
    held = Counter(sheet.owner_id for sheet in heroes)
    # Only a player with several heroes leaves any doubt.
    chosen = (active_hero(table, owner) for owner, count in held.items() if owner and count > 1)
    alone = {sheet.id for sheet in heroes if held[sheet.owner_id] == 1}
    return Roster(heroes, alone | {sheet.id for sheet in chosen if sheet})


@reads
def chances(table: Table, who: Who, ability: str, edge: str | None) -> Chances:
    attempt = find_attempt(ability, edge)
    found = in_play(table, who)
    character = found.character
    if character.is_foe:
        table.require_gm("see a foe's odds")
    prayer = find_attempt(ability, edge, prayer=True)
    praying = (
        odds(character, prayer, table.settings) if may_pray(character, attempt.score) else None
    )
    return Chances(
        found, attempt, odds(character, attempt, table.settings), praying, table.settings
    )
