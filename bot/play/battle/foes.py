"""/gm foe."""

from itertools import islice

from bot.play.battle.roster import battle_here, with_fighters
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import writes
from bot.play.core.limits import add_character, clean_name, free_names
from rules.creation import make_foe

ORDINARY_PILLAR = 9


@writes
def make(
    ctx: GameContext,
    name: str,
    body: int,
    mind: int = ORDINARY_PILLAR,
    spirit: int = ORDINARY_PILLAR,
    pathos: int | None = None,
    count: int = 1,
) -> EntryView:
    ctx.require_gm("make foes")
    names = islice(free_names(ctx.store, clean_name(name), numbered=count > 1), count)
    made = [
        add_character(ctx.store, ctx.caller.user_id, make_foe(each, body, mind, spirit, pathos))
        for each in names
    ]
    battle = battle_here(ctx)
    joined = [(battle, with_fighters(ctx, battle, made))] if battle else []
    return ctx.record("foe", *(Step(None, sheet) for sheet in made), battles=joined)
