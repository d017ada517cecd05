"""No deadline is lost, nobody's turn is played twice, and no episode is stuck."""

from collections import Counter
from pathlib import Path

from sqlalchemy import Connection, select

from bot.play.battle.fights import view_of
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game
from bot.store.campaigns import Referent
from bot.store.database import Database
from bot.store.engines import database_url
from bot.store.schema import entries
from tools.loopback.standin import GUILD
from tools.soak.check_episodes import stuck_episodes
from tools.soak.stored import Stored

_TURNS = ("attack", "pass", "shield", "feat", "terrify", "flee")


async def deadline_faults(stored: Stored, copy: Path) -> list[str]:
    game = Game(Database(database_url(f"sqlite:///{copy}")))
    try:
        faults = await game.database.read(doubled_turns)
        for campaign_id in stored.in_play:
            there = Referent("campaign", campaign_id)
            bot = Caller(
                interaction_id=None, guild_id=GUILD, channel_id=0, user_id=0, referent=there
            )
            faults += await game.read(bot, _lost) + await game.read(bot, stuck_episodes)
        return faults
    finally:
        await game.database.close()


def doubled_turns(db: Connection) -> list[str]:
    """A character has one turn in a round, and one answer to a call."""
    turns: Counter[tuple[object, ...]] = Counter()
    for row in db.execute(select(entries).where(~entries.c.undone)):
        details = row.details
        if row.kind in _TURNS or (row.kind in ("check", "pray") and details.get("call")):
            place = details.get("battle"), details.get("round"), details.get("call")
            turns[row.guild_id, row.parts[0]["character"], *place] += 1
    doubled = (turn for turn, count in turns.items() if count > 1)
    return [f"Two turns for one (guild, character, battle, round, call): {t}" for t in doubled]


def _lost(ctx: GameContext) -> list[str]:
    """A round that has just begun, and waits for a player, has a deadline if the table has them."""
    views = [view_of(ctx, battle) for battle in ctx.store.battles.under_way()]
    fresh = [view for view in views if view.battle.round > 1 and view.holding_up and not view.story]
    lost = [view for view in fresh if ctx.settings.turn_time != "off" and not view.deadline]
    return [
        f"Round {view.battle.round} of battle {view.battle.id} has no deadline" for view in lost
    ]
