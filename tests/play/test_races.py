import asyncio
import random
from collections import Counter
from unittest.mock import patch

import pytest
from sqlalchemy import Engine, event, text

from bot.play.battle import battles, foes, wounds
from bot.play.calls import calls
from bot.play.core.game import Game
from bot.play.core.refusal import Refusal
from bot.play.core.shared_cards import CardPlaces
from bot.play.heroes import gear, gm_overrides, heroes, queries
from bot.play.rolls import actions, burning
from bot.store.database import Database
from bot.store.engines import async_engine
from bot.store.faults import Locked, Unavailable
from bot.store.guild import Redelivered
from bot.store.shared_cards import Posted, SharedCard
from rules import ScriptedDice
from rules.gear import carried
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
        burn = calls.burn(number, (await play(calls.roll(number, number))).as_of)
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
    answered = await play(calls.roll(call.entry.number, call.as_of))
    with pytest.raises(Refusal):
        await play(calls.roll(call.entry.number, call.as_of))
    assert not (await play(calls.roll(call.entry.number, answered.as_of))).waiting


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


async def test_writes_that_wait_share_a_commit_and_a_refusal_spoils_no_other(play, database):
    await play(heroes.pregen("Eteus"))
    commits = []
    event.listen(Engine, "commit", listener := lambda _: commits.append(1))
    moves = [play(wounds.damage(1, "Eteus" if n % 2 else "Nobody")) for n in range(20)]
    with patch("bot.store.write_queue._COMMIT_AFTER_SECONDS", 60):
        results = await asyncio.gather(*moves, return_exceptions=True)
    event.remove(Engine, "commit", listener)
    assert len(commits) == 1
    assert [each.view.number for each in results[1::2]] == list(range(2, 12))
    assert all(isinstance(each, Refusal) for each in results[::2])
    assert (await dump(database))["guilds"][0]["last_entry"] == 11


async def test_a_guild_does_not_wait_behind_anothers_queue(play):
    for guild in (1, 2):
        await play(heroes.pregen("Eteus"), guild=guild)
    busy = [asyncio.create_task(play(wounds.damage(0, "Eteus"))) for _ in range(200)]
    await asyncio.sleep(0)
    await play(wounds.damage(1, "Eteus"), guild=2)
    assert sum(task.done() for task in busy) < 100
    await asyncio.gather(*busy)


async def test_all_who_meet_one_lock_share_one_wait_and_nothing_plays_afterwards(
    play, database, url, monkeypatch
):
    monkeypatch.setattr("bot.store.database.LOCK_WAIT_SECONDS", 0.5)
    await play(heroes.pregen("Eteus"))
    other, before = async_engine(url, migrating=True), await dump(database)
    async with other.begin() as connection:
        await connection.execute(text("UPDATE guilds SET last_entry = last_entry"))
        with patch.object(Locked, "__init__", return_value=None) as tries:
            moves = [play(wounds.damage(1, "Eteus")) for _ in range(100)]
            results = await asyncio.gather(*moves, return_exceptions=True)
    await other.dispose()
    assert all(isinstance(each, Unavailable) for each in results)
    assert 0 < tries.call_count < 25
    assert await dump(database) == before


async def test_a_card_that_arrives_after_its_game_was_erased_is_not_remembered(play, database):
    board = SharedCard("battle", (await play(battles.start())).battle.id)

    async def remember(game, caller):
        await CardPlaces(game.database).save(caller.guild_id, board, Posted(1, 2))

    async def begin_to_erase(game, caller):
        await game.write(caller, lambda ctx: ctx.store.start_afresh())

    await play(remember)
    await play(begin_to_erase)
    await play(remember)
    assert [row["campaign_id"] for row in (await dump(database))["shared_cards"]] == [0]


async def test_gifts_at_once_never_make_or_lose_an_item_even_through_two_pools(play, url):
    names = ["Eteus", "Achilles", "Alexander"]
    for name in names:
        await play(heroes.pregen(name))
        await play(gear.item(name, "Drachmas", 10))
    draw, games = random.Random(1), [play.game, Game(Database(url))]
    gifts = [(*draw.sample(names, 2), draw.randint(1, 12)) for _ in range(90)]
    moves = (play(gear.give(a, "drachmas", b, n), game=draw.choice(games)) for a, b, n in gifts)
    results = await asyncio.gather(*moves, return_exceptions=True)
    await games[1].database.close()

    expected = Counter(dict.fromkeys(names, 10))
    for (giver, taker, count), result in zip(gifts, results, strict=True):
        if not isinstance(result, Refusal):
            expected.update({giver: -count, taker: count})
    sheets = [(await play(queries.sheet(name))).sheet for name in names]
    assert {s.name: carried(s.character, "Drachmas") for s in sheets} == expected
    assert 10 < sum(isinstance(result, Refusal) for result in results) < 80
