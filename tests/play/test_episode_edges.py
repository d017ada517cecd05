"""Unusual tables: two heroes to a player, twenty heroes, old cards, undone steps and races."""

import asyncio
import random
from dataclasses import replace

import pytest

from bot.cards.battle.controls import TurnButton
from bot.cards.core.card import Button
from bot.cards.core.entries import entry_card
from bot.cards.episodes import controls as ids
from bot.cards.episodes.scenes import episode_reply, scene_card
from bot.cards.journal.log import undo_reply
from bot.cards.pace.deadlines import away_reply
from bot.play.episodes import joining, leaving_off, party
from bot.play.heroes import gm_overrides
from bot.play.journal import undo
from bot.play.pace.away import go_away
from bot.play.table import settings
from bot.store.shared_cards import SharedCard
from rules.character import Character, Item
from rules.gear import carried
from tests.episodes.table import ENDS, check, file_of
from tests.play.quick_table import GM, QuickTable, controls_of
from tests.play.random_files import random_hero
from tests.strategies import SeededDice

ANN, BEN = 1, 2
HOUR = 3600

HERO = Character(items=(Item("Drachmas", 1),))
DOOMED = replace(HERO, madness=7)

WON = {"won": ENDS["won"]}
ROAD = file_of(road='next = "ford"', ford='next = "won"', **WON)
NIGHT = file_of(night='effects.night = true\nnext = "won"', **WON)
OFFER = '{ label = "Drink", cost = { Drachmas = 1 }, effects = { blessings = 1 } }'
SHOP = file_of(shop=f'offers = [{OFFER}]\nnext = "won"', **WON)


@pytest.fixture
def table(quick_table):
    return quick_table(SeededDice(1))


async def begin(table, text, *heroes, guided=False, turn_time="off"):
    """Users 1, 2 and so on play these heroes, who are named Hero 1, Hero 2 and so on."""
    await table.add_file(text)
    await table.play(GM, settings.change(turn_time=turn_time), lambda _: [])
    for user, hero in enumerate(heroes, 1):
        await table.add_hero(user, replace(hero, name=hero.name or f"Hero {user}"))
    return await table.begin("Trial", range(1, len(heroes) + 1), guided=guided)


async def heroes_of(table, number):
    return [sheet.character for sheet in (await table.scene(number)).members]


async def scene_key(table, number):
    view = await table.scene(number)
    return view.episode.scene_keys[view.game.story.scene]


async def with_two_heroes(table, text, hero):
    number = await begin(table, text, hero, hero)
    await table.play(GM, gm_overrides.assign("Hero 2", ANN), entry_card)
    assert table.refusal is None
    return number


async def test_a_player_with_two_heroes_takes_an_offer_for_each_and_has_one_vote(table):
    number = await with_two_heroes(table, SHOP, HERO)
    for _ in range(2):
        await table.use(ANN, number, ids.OfferMenu, 0)
    assert [hero.blessings for hero in await heroes_of(table, number)] == [1, 1]
    await table.use(ANN, number, ids.NextSceneButton)
    assert await scene_key(table, number) == "won"


async def test_a_double_click_on_face_it_kills_only_one_of_a_players_two_heroes(table):
    number = await with_two_heroes(table, NIGHT, DOOMED)
    [face_it] = table.controls(number, ids.FaceItButton)
    for _ in range(2):
        await table.press(ANN, face_it)
    assert [hero.dead for hero in await heroes_of(table, number)] == [True, False]
    await table.use(ANN, number, ids.FaceItButton)
    assert (await table.scene(number)).game.over


async def test_a_double_click_on_roll_rolls_for_only_one_of_a_players_two_heroes(table):
    number = await with_two_heroes(table, check(), HERO)
    roll = table.controls(number, ids.SceneRollButton)[0]
    for _ in range(2):
        await table.press(ANN, roll)
    assert len((await table.scene(number)).yet_to_act) == 1


async def test_the_bot_rolls_for_all_with_one_who_is_here_before_one_who_is_away(table):
    number = await begin(table, check(', who = "one"'), replace(HERO, stamina=5), HERO)
    await table.play(ANN, go_away("attack", None), away_reply)
    await table.wait(HOUR)
    view = await table.scene(number)
    await table.press(BEN, Button("Go on", ids.NextSceneButton(*ids.scene_ids(view))))
    assert (await table.scene(number)).game.story.lead == view.party[1].id


async def test_an_ending_with_offers_waits_for_everyone(table):
    number = await begin(table, file_of(feast=f'offers = [{OFFER}]\nend = "victory"'), HERO, HERO)
    await table.use(ANN, number, ids.NextSceneButton)
    await table.use(BEN, number, ids.OfferMenu, 0)
    assert not (await table.scene(number)).game.over
    await table.use(BEN, number, ids.NextSceneButton)
    assert (await table.scene(number)).game.ending == "victory"
    assert [hero.blessings for hero in await heroes_of(table, number)] == [0, 1]


async def test_the_time_starts_afresh_when_the_last_in_peril_leaves(table):
    text = file_of(night=f'effects.night = true\noffers = [{OFFER}]\nnext = "won"', **WON)
    number = await begin(table, text, DOOMED, HERO, turn_time="1h")
    await table.wait(HOUR - 1)
    await table.play(ANN, joining.leave(number), episode_reply)
    assert (await table.scene(number)).deadline.due_at == table.time + HOUR


async def put_aside_and_taken_up(table, number):
    await table.play(ANN, leaving_off.put_aside(number), episode_reply)
    await table.play(ANN, party.take_up(number), scene_card, channel=2)


async def test_a_card_from_before_it_was_taken_up_does_not_bring_the_game_back_there(table):
    number = await begin(table, ROAD, HERO)
    [go_on] = table.controls(number, ids.NextSceneButton)
    await put_aside_and_taken_up(table, number)
    await table.use(ANN, number, ids.EnlistButton, channel=2)
    await table.use(ANN, number, ids.BeginButton, channel=2)
    for old in (go_on, Button("Leave", ids.LeaveButton(number))):
        await table.press(ANN, old, channel=1)
        assert "another channel" in str(table.refusal)
    assert await scene_key(table, number) == "road"


async def test_a_player_whose_hero_is_busy_takes_a_game_up_with_another_and_fills_one_place(table):
    number = await begin(table, "heroes = [1, 2]\n" + ROAD, HERO, HERO)
    await put_aside_and_taken_up(table, number)
    await table.begin("Trial", [ANN])
    spare = await table.add_hero(ANN, replace(HERO, name="Spare"))
    for player in (ANN, BEN):
        await table.use(player, number, ids.EnlistButton, channel=2)
        assert table.refusal is None
    await table.use(ANN, number, ids.BeginButton, channel=2)
    view = await table.scene(number)
    assert ([hero.owner_id for hero in view.party], view.party[1].id) == ([BEN, ANN], spare)


async def undo_the_latest(table):
    last = await table.look(lambda ctx: ctx.store.last_entry)
    await table.press(GM, controls_of(await table.play(GM, undo.undo(last), undo_reply))[0])
    assert table.refusal is None


async def test_a_newcomers_welcome_that_is_undone_comes_again_with_go_on(table):
    text = 'if_all_die = "grave"\n' + NIGHT + '[scenes.grave]\ntitle = "G"\ntext = "G."\n'
    number = await begin(table, text + "effects.blessings = 2", DOOMED)
    await table.use(ANN, number, ids.FaceItButton)
    await table.add_hero(ANN, replace(HERO, name="Heir"))
    await table.use(ANN, number, ids.EnlistButton)
    await undo_the_latest(table)
    assert (await heroes_of(table, number))[1].blessings == 0
    await table.use(ANN, number, ids.NextSceneButton)
    assert (await heroes_of(table, number))[1].blessings == 2
    assert await scene_key(table, number) == "grave"


async def test_a_death_that_is_undone_waits_to_be_faced_again(table):
    number = await begin(table, NIGHT, DOOMED, HERO, turn_time="1h")
    await table.use(ANN, number, ids.FaceItButton)
    await undo_the_latest(table)
    await table.wait(100 * HOUR)
    assert [hero.name for hero in (await table.scene(number)).in_peril] == ["Hero 1"]


def pings_in(cards):
    return sum(GM in card.pings for card in cards)


async def test_a_guided_scene_waits_for_face_it_and_offers_and_then_pings_its_gm_once(table):
    text = file_of(night=f'effects.night = true\noffers = [{OFFER}]\nnext = "won"', **WON)
    number = await begin(table, text, DOOMED, HERO, HERO, guided=True)
    cards = await table.use(ANN, number, ids.FaceItButton)
    cards += await table.use(BEN, number, ids.OfferMenu, 0)
    cards += await table.use(BEN, number, ids.NextSceneButton)
    assert pings_in(cards) == 0
    for player in (3, BEN):
        cards += await table.play(player, go_away("attack", None), away_reply)
    assert (pings_in(cards), await scene_key(table, number)) == (1, "night")
    await table.use(GM, number, ids.NextSceneButton)
    assert await scene_key(table, number) == "won"


async def test_a_guided_vote_whose_time_is_up_is_left_to_its_gm_who_is_told(table):
    number = await begin(table, SHOP, HERO, HERO, guided=True, turn_time="1h")
    await table.use(ANN, number, ids.NextSceneButton)
    assert pings_in(await table.wait(100 * HOUR)) == 1
    await table.use(ANN, number, ids.NextSceneButton)
    assert "Only a GM" in str(table.refusal)
    assert await scene_key(table, number) == "shop"


async def test_the_cards_of_twenty_heroes_fit(table):
    effects = 'madness = 3, night = true, items = { Drachmas = "9d6" }, weapon = "Sword"'
    text = "heroes = [1, 20]\n" + file_of(
        camp=f'effects = {{ {effects} }}\noffers = [{OFFER}]\nnext = "test"',
        test='check = { ability = "wit", overreach = "curses", success = "war", failure = "war" }',
        war='battle = { enemies = { thug = 3 }, win = "won", lose = "won" }',
        **WON,
    ).replace("Text.", "So {hero} " * 149)
    draw = random.Random(1)
    number = await begin(table, text, *(random_hero(draw, who) for who in range(20)))
    for hero in (await table.scene(number)).party:
        await table.use(hero.owner_id, number, ids.OfferMenu, 0)
    while not (view := await table.scene(number)).game.over:
        if view.battle:
            board = table.live[SharedCard("battle", view.battle.battle.id)]
            waiting = view.battle.heroes_to_act
            button = controls_of([board], TurnButton)[0]
            if not waiting:
                button = next(each for each in controls_of([board]) if each[0] == "Foes act")
            await table.press(waiting[0].owner_id if waiting else GM, button)
        else:
            button = next(each for each in table.controls(number) if isinstance(each, Button))
            await table.press((view.awaited or view.party)[0].owner_id, button)
        assert table.refusal is None
    assert view.game.ending == "victory"


@pytest.fixture
def racing(database, monkeypatch):
    """A table whose transactions queue as they do in the bot."""
    return QuickTable(database, SeededDice(1), monkeypatch)


async def kinds_of_entry(table):
    entries = await table.look(lambda ctx: ctx.store.journal.load(range(ctx.store.last_entry + 1)))
    return [entry.kind for entry in entries]


async def test_two_presses_at_once_spend_one_coin_once(racing):
    number = await begin(racing, SHOP, HERO)
    [menu] = racing.controls(number, ids.OfferMenu)
    await asyncio.gather(racing.press(ANN, menu, 0), racing.press(ANN, menu, 0))
    assert [(hero.blessings, hero.items) for hero in await heroes_of(racing, number)] == [(1, ())]


@pytest.mark.parametrize("order", [1, -1])
async def test_an_offer_and_a_vote_at_once_spend_one_coin_once(racing, order):
    choices = '[{ label = "Pay", cost.Drachmas = 1, to = "won" }, { label = "Run", to = "lost" }]'
    text = file_of(gate=f"offers = [{OFFER}]\nchoices = {choices}", **ENDS)
    number = await begin(racing, text, HERO)
    [menu], (pay, _) = (racing.controls(number, k) for k in (ids.OfferMenu, ids.ChoiceButton))
    await asyncio.gather(*[racing.press(ANN, menu, 0), racing.press(ANN, pay)][::order])
    [hero] = await heroes_of(racing, number)
    assert carried(hero, "Drachmas") == 0
    assert (hero.blessings, await scene_key(racing, number)) in [(1, "gate"), (0, "won")]


async def test_face_it_twice_at_once_and_by_a_gm_too_is_faced_once(racing):
    text = file_of(night='effects = { madness = 1, night = true }\nnext = "won"', **WON)
    number = await begin(racing, text, replace(HERO, madness=6))
    [face_it] = racing.controls(number, ids.FaceItButton)
    [confirm_it, _] = controls_of(await racing.press(GM, face_it, confirms=False))
    presses = [(ANN, face_it), (ANN, face_it), (GM, confirm_it)]
    await asyncio.gather(*(racing.press(*press) for press in presses))
    [hero] = await heroes_of(racing, number)
    assert (hero.doomed, hero.dead) == (True, False)
    assert (await kinds_of_entry(racing)).count("face") == 1


async def test_of_two_who_take_up_one_game_at_once_one_has_it(racing):
    number = await begin(racing, ROAD, HERO, HERO)
    await racing.play(ANN, leaving_off.put_aside(number), episode_reply)
    taking_up = (racing.play(who, party.take_up(number), scene_card, 10 + who) for who in (1, 2))
    replies = await asyncio.gather(*taking_up)
    [channel] = [10 + who for who, [card] in enumerate(replies, 1) if not card.private]
    assert (await racing.scene(number)).game.channel_id == channel
    assert (await kinds_of_entry(racing)).count("take_up") == 1
