import asyncio

import pytest
from sqlalchemy import text

from bot.play.battle import foes, wounds
from bot.play.calls import calls
from bot.play.core.game import Game
from bot.play.core.refusal import Refusal
from bot.play.heroes import gm_overrides, heroes, queries
from bot.play.rolls import actions, burning
from bot.store.database import Database
from bot.store.engines import async_engine
from bot.store.faults import Unavailable
from bot.store.guild import Redelivered
from rules import ScriptedDice
from tests.stored import dump


async def test_300_at_once_lose_no_update_even_through_two_pools(play, database, url):
    await play(heroes.pregen("Eteus"))
    games = [play.game, Game(Database(url))]
    moves = [play(wounds.damage(1, "Eteus"), game=games[n % 2]) for n in range(300)]
    entry_views = await asyncio.gather(*moves)
    await games[1].database.close()
    assert (await play(queries.sheet(None))).sheet.character.wounds == 300
    assert sorted(view.view.number for view in entry_views) == list(range(2, 302))
    assert len((await dump(database))["entries"]) == 301


async def test_a_redelivered_interaction_is_played_once(play):
    moves = [play(heroes.pregen("Eteus"), interaction=2**62) for _ in range(5)]
    results = await asyncio.gather(*moves, return_exceptions=True)
    assert sum(isinstance(result, Redelivered) for result in results) == 4
    assert len((await play(queries.party())).heroes) == 1


@pytest.mark.parametrize("on_a_call", [False, True])
async def test_a_double_click_on_burn_burns_once(play, database, on_a_call):
    play.game = Game(database, ScriptedDice([6, 6, 6]))
    await play(heroes.pregen("Eteus"))
    await play(gm_overrides.adjust("Eteus", "saved", 5))
    if on_a_call:
        number = (await play(calls.call("wit"))).entry.number
        burn = calls.burn(number, (await play(calls.roll(number, number))).seen)
    else:
        burn = burning.burn((await play(actions.check(None, "wit"))).first)
    results = await asyncio.gather(play(burn), play(burn), return_exceptions=True)
    # On a call, the second click only redraws the card.
    assert sum(isinstance(result, Refusal) for result in results) == (0 if on_a_call else 1)
    assert (await play(queries.sheet(None))).sheet.character.saved == 4


async def test_a_double_click_on_roll_answers_for_one_hero(play):
    await play(heroes.pregen("Eteus"))
    await play(heroes.pregen("Alexander"))
    call = await play(calls.call("wit", players="Eteus Alexander"))
    answered = await play(calls.roll(call.entry.number, call.seen))
    with pytest.raises(Refusal):
        await play(calls.roll(call.entry.number, call.seen))
    assert not (await play(calls.roll(call.entry.number, answered.seen))).waiting


async def test_a_server_holds_1000_characters_not_counting_retired_foes(play):
    for _ in range(25):
        await play(foes.make("Rat", foes.FoeNumbers(3), count=40))
    with pytest.raises(Refusal, match="1,000 characters"):
        await play(heroes.pregen("Eteus"))
    await play(gm_overrides.mark("Rat 7", "retired"))
    await play(heroes.pregen("Eteus"))
    with pytest.raises(Refusal, match="1,000 characters"):
        await play(gm_overrides.mark("Rat 7", "alive"))


async def test_a_guild_that_another_program_has_locked_is_unavailable_and_recovers(play, url):
    await play(heroes.pregen("Eteus"))
    other = async_engine(url, migrating=True)
    async with other.begin() as connection:
        await connection.execute(text("UPDATE guilds SET last_entry = last_entry"))
        with pytest.raises(Unavailable):
            await play(wounds.damage(1, "Eteus"))
        assert (await play(queries.sheet(None))).sheet.character.wounds == 0
    await other.dispose()
    assert (await play(wounds.damage(1, "Eteus"))).view.number == 2
