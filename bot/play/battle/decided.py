"""Calling whoever began a battle back to it, when it waits for a GM."""

from dataclasses import dataclass

from bot.play.core.caller import Aftermath
from bot.play.core.context import GameContext
from bot.store.battles import Battle
from rules.battle.fight import Fight


@dataclass(frozen=True, slots=True)
class FightDecided(Aftermath):
    battle: Battle
    fight: Fight
    gm_to_ping: int


def other_gm(ctx: GameContext, battle: Battle) -> int | None:
    """Whoever began the battle, unless they have just pressed something in it."""
    journal = ctx.store.journal
    start = journal.get(journal.first_of_battle(battle.id))
    if start is None or start.user_id == ctx.caller.user_id:
        return None
    return start.user_id


def tell_if_decided(ctx: GameContext, battle: Battle, before: Fight, after: Fight) -> None:
    """Ping its GM if this move has decided a fight by post. An episode's ends by itself."""
    if before.is_decided or not after.is_decided:
        return
    if ctx.settings.turn_time == "off" or battle.episode:
        return
    if gm := other_gm(ctx, battle):
        ctx.aftermath.append(FightDecided(battle, after, gm))
