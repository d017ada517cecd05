"""/gm foe."""

from itertools import islice

from bot.play.battle.roster import battle_here, with_fighters
from bot.play.core.context import Table
from bot.play.core.entry_view import Account, Step
from bot.play.core.game import writes
from bot.play.core.limits import clean_name, enrol, free_names
from rules.creation import make_foe

ORDINARY_PILLAR = 9


@writes
def make(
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
