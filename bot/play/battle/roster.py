"""Finding a battle, and those who are in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.play.core.context import Table
from bot.play.core.lookup import active_hero, actor
from bot.play.core.refusal import Refusal
from bot.store.battles import Battle
from bot.store.sheets import LISTED, Listing, Sheet, Standing
from rules.battle.fighter import Fighter

MOST_FIGHTERS = 40


@dataclass(frozen=True, slots=True)
class Field:
    """A battle, with its fighters in the order of joining."""

    battle: Battle
    fighters: list[Sheet]
    # The table's latest entry.
    turn: int = 0
    # While it has no foes: those that were made beforehand, and are in no battle.
    waiting: Sequence[Listing] = ()


def battle_here(table: Table) -> Battle | None:
    battles = table.store.battles.under_way()
    return next((each for each in battles if each.channel_id == table.caller.channel_id), None)


def battle_of(table: Table, sheet: Sheet) -> Battle | None:
    return next((each for each in table.store.battles.under_way() if sheet.id in each.roster), None)


def in_battle_of(table: Table, sheet: Sheet) -> dict[str, int]:
    battle = battle_of(table, sheet)
    return {"battle": battle.id} if battle else {}


def own_fighter(table: Table, battle: Battle | None) -> Sheet:
    """Whom the caller means in a battle: a hero of theirs who is in it, or else the active one."""
    own = own_fighters(table, battle)
    if len(own) > 1:
        raise Refusal("You have several heroes in this battle: choose one with /hero switch.")
    return own[0] if own else actor(table, None)


def own_fighters(table: Table, battle: Battle | None) -> list[Sheet]:
    """The active hero if it is fighting, or else the caller's others who are."""
    sheets = fighters(table, battle) if battle else []
    living = [sheet for sheet in sheets if table.owns(sheet) and not sheet.character.dead]
    able = [sheet for sheet in living if not sheet.character.down] or living
    active = active_hero(table) if len(able) > 1 else None
    return [active] if active and active in able else able


def find_battle(table: Table, battle_id: int | None) -> Battle:
    """The battle that a control names, or else this channel's."""
    if battle_id is None:
        if battle := battle_here(table):
            return battle
        raise Refusal("There is no battle in this channel: a GM begins one with /battle start.")
    battle = table.store.battles.get(battle_id)
    if battle is None or battle.over:
        raise Refusal("That battle is over: see /log for its end, or /battle status for a new one.")
    return battle


def fighters(table: Table, battle: Battle) -> list[Sheet]:
    # An erasure can take a character out from under a battle.
    sheets = table.store.sheets.get(battle.roster)
    return [sheets[who] for who in battle.roster if sheets[who].standing in LISTED]


def field(table: Table, battle_id: int | None) -> Field:
    return field_of(table, find_battle(table, battle_id))


def field_of(table: Table, battle: Battle) -> Field:
    sheets = fighters(table, battle)
    waiting = []
    if not any(sheet.character.is_foe for sheet in sheets):
        engaged = {who for each in table.store.battles.under_way() for who in each.roster}
        foes = table.store.sheets.listings(Standing.FOE)
        waiting = sorted(foe for foe in foes if foe.id not in engaged)[-MOST_FIGHTERS:]
    return Field(battle, sheets, table.store.last_entry, waiting)


def fighter(sheet: Sheet, battle: Battle | None) -> Fighter:
    return Fighter(sheet.character, battle.stance(sheet.id)) if battle else Fighter(sheet.character)


def with_fighters(table: Table, battle: Battle, joining: list[Sheet]) -> Battle:
    if len(fighters(table, battle)) + len(joining) > MOST_FIGHTERS:
        raise Refusal(
            f"A battle holds {MOST_FIGHTERS} at most: a GM can make room with /battle remove."
        )
    return replace(battle, roster=(*battle.roster, *(sheet.id for sheet in joining)))


def require_out_of_battle(table: Table, sheet: Sheet) -> None:
    if battle_of(table, sheet):
        raise Refusal(f"{sheet.name} is in a battle: a GM must first use /battle remove.")
