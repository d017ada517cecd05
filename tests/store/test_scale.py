"""Everyday commands do no more work in a long journal: counted in SQLite's steps, not in time."""

import inspect
from datetime import UTC, datetime
from itertools import count
from unittest.mock import patch

from sqlalchemy import event

from bot.play.battle import battles, ending, foes, turns, wounds
from bot.play.calls import calls
from bot.play.core import suggestions
from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.heroes import heroes
from bot.play.journal import log, undo
from bot.play.rolls import actions
from bot.store.engines import sqlite_writer
from bot.store.guild import GuildStore
from bot.store.migrate import migrate
from rules import ScriptedDice
from tools.campaign import repeat_entry


async def test_steps_do_not_grow_with_the_journal(sqlite_url):
    await migrate(sqlite_url)
    engine, ids, steps = sqlite_writer(sqlite_url), count(1), count()
    event.listen(engine, "connect", lambda c, _: c.set_progress_handler(lambda: next(steps) < 0, 1))

    def play(use_case, *arguments, user=1, **options):
        with engine.begin() as connection, patch.object(GameContext, "confirm"):
            caller = Caller(
                interaction_id=next(ids),
                guild_id=1,
                channel_id=1,
                user_id=user,
                manages_server=True,
            )
            store = GuildStore.to_write(connection, 1, caller.place, caller.interaction_id)
            ctx = GameContext(store, caller, ScriptedDice([2] * 2), datetime.now(UTC))
            result = inspect.unwrap(use_case)(ctx, *arguments, **options)
            store.close_writing()
            return result

    def everyday_steps():
        first = next(steps)
        play(log.page, "Eteus")
        play(undo.undo)
        play(actions.check, None, "wit", secret=True)
        play(log.page)
        number = play(calls.call, "wit").entry.number
        play(calls.roll, number, number)
        battle = play(battles.start).battle.id
        play(foes.make, "Ox", foes.FoeNumbers(54, weapon=0))
        play(turns.attack, battle, 1)
        play(turns.foes_act, battle, 1)
        play(ending.end, battle)
        play(wounds.heal, 99, None)
        play(actions.check, None, "wit")
        play(suggestions.names, "e", "anyone")
        return next(steps) - first

    play(heroes.pregen, "Eteus")
    play(heroes.pregen, "Alexander", user=2)
    for _ in range(8):
        play(actions.check, None, "wit")
    everyday_steps()
    short = everyday_steps()
    number = play(actions.check, None, "wit", user=2).first
    repeat_entry(sqlite_url.database, 1, number, {1: 5000})
    assert everyday_steps() < short * 1.2
    engine.dispose()
