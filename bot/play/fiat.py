"""/gm adjust, mark, assign and foe."""

from dataclasses import replace
from itertools import islice

from bot.play.account import Account, Step, step
from bot.play.battlefield import battle_here, require_out_of_battle, with_fighters
from bot.play.finding import Who, active_hero, find, in_play, make_active
from bot.play.game import writes
from bot.play.limits import clean_name, enrol, free_names
from bot.play.refusal import Refusal
from bot.play.table import Table
from rules import fiat
from rules.beats import Adjustable, Mark
from rules.creation import make_foe

ORDINARY_PILLAR = 9


@writes
def adjust(table: Table, who: Who, what: Adjustable, amount: int) -> Account:
    table.require_gm("adjust a sheet")
    sheet = in_play(table, who)
    outcome = fiat.adjust(sheet.character, what, amount)
    if outcome.character == sheet.character:
        raise Refusal(f"That would change nothing for {sheet.name}: see /sheet, and try again.")
    return table.record("adjust", step(sheet, outcome))


@writes
def mark(table: Table, who: Who, state: Mark) -> Account:
    table.require_gm("mark a character")
    sheet = find(table, who)
    outcome = fiat.mark(sheet.character, state)
    if outcome.character == sheet.character:
        raise Refusal(f"{sheet.name} is {state} already: choose another state.")
    if state == "retired":
        require_out_of_battle(table, sheet)
    return table.record("mark", step(sheet, outcome))


@writes
def assign(table: Table, who: Who, player_id: int, *, is_bot: bool = False) -> Account:
    table.require_gm("hand a hero over")
    sheet = find(table, who)
    if sheet.character.is_foe:
        raise Refusal(f"{sheet.name} is a foe, and foes stay with the GM: name a hero.")
    if is_bot:
        raise Refusal("A bot cannot play a hero: name a person.")
    if sheet.owner_id == player_id:
        raise Refusal(f"{sheet.name} is theirs already: name another player.")
    handed, active = replace(sheet, owner_id=player_id), active_hero(table, player_id)
    if active and active.character.dead:
        make_active(table, handed)
    return table.record("assign", Step(sheet, handed))


@writes
def foes(
    table: Table,
    name: str,
    body: int,
    mind: int = ORDINARY_PILLAR,
    spirit: int = ORDINARY_PILLAR,
    pathos: int | None = None,
    count: int = 1,
) -> Account:
    table.require_gm("make foes")
    names = islice(free_names(table.store, clean_name(name), numbered=count > 1), count)
    made = [
        enrol(table.store, table.caller.user_id, make_foe(each, body, mind, spirit, pathos))
        for each in names
    ]
    battle = battle_here(table)
    joined = [(battle, with_fighters(table, battle, made))] if battle else []
    return table.record("foe", *(Step(None, sheet) for sheet in made), battles=joined)
