"""/gm adjust, mark and assign."""

from dataclasses import replace

from bot.play.battle.roster import in_battle_of, require_out_of_battle
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, Step, step
from bot.play.core.game import writes
from bot.play.core.lookup import Who, active_hero, find, in_play, keep_active, make_active
from bot.play.core.refusal import Refusal
from rules import gm_overrides
from rules.beats import Adjustable, Mark


@writes
def adjust(table: Table, who: Who, what: Adjustable, amount: int) -> Account:
    table.require_gm("adjust a sheet")
    sheet = in_play(table, who)
    outcome = gm_overrides.adjust(sheet.character, what, amount)
    if outcome.character == sheet.character:
        raise Refusal(f"That would change nothing for {sheet.name}: see /sheet, and try again.")
    return table.record("adjust", step(sheet, outcome), asked=in_battle_of(table, sheet))


@writes
def mark(table: Table, who: Who, state: Mark) -> Account:
    table.require_gm("mark a character")
    sheet = find(table, who)
    outcome = gm_overrides.mark(sheet.character, state)
    if outcome.character == sheet.character:
        raise Refusal(f"{sheet.name} is {state} already: choose another state.")
    if state == "retired":
        require_out_of_battle(table, sheet)
    return table.record("mark", step(sheet, outcome), asked=in_battle_of(table, sheet))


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
    else:
        keep_active(table, player_id)
    return table.record("assign", Step(sheet, handed))
