"""A market town: all loot is worth something there, and nothing is free or deadly."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from bot.formats.episode_file.reader import read_episode
from bot.formats.episode_file.shipped import SHIPPED
from rules import READY_MADE
from rules.character import Armour, Item
from rules.dice import SeededDice
from rules.episodes import way_on
from rules.episodes.episode import NO_EFFECTS
from rules.episodes.offers import offers_for, take_offer
from rules.episodes.story import Situation
from rules.gear import ARMOURS, carried
from rules.odds import every_outcome
from rules.scores import ABILITIES
from tests.episodes.shipped import Always, set_out, shipped_episode, walk
from tests.episodes.table import game, latest, press, take

MARKET = shipped_episode("a-market-town")
OFFERS = [offer for scene in MARKET.scenes.values() for offer in scene.offers]
STORIES = [shipped_episode(name) for name in SHIPPED if name != "a-market-town"]
# Heroes still carry what these paid.
RELEASED = sorted((Path(__file__).parents[1] / "fixtures/released").glob("*/episodes/*.toml"))
COIN = "Drachmas"
ETEUS = READY_MADE["Eteus"]


def effects_in(episodes):
    scenes = (scene for episode in episodes for scene in episode.scenes.values())
    return [effects for scene in scenes for effects in scene.all_effects]


def is_a_gain(amount):
    if isinstance(amount, int):
        return amount > 0
    return amount.terms[0].sign > 0


def items_given(effects):
    return {name for name, amount in effects.items.items() if is_a_gain(amount)}


def at_the(door, hero):
    now = Situation(MARKET, way_on.new_story(MARKET), {1: hero})
    return way_on.open_scene(now, door, SeededDice(1)).now


def before_any_roll(episode):
    """The effects that a party can have with no check, match or battle, whatever its conditions."""
    waiting, seen, effects = [episode.start], set(), []
    while waiting:
        key = waiting.pop()
        if key is None or key in seen:
            continue
        seen.add(key)
        scene = episode.scenes[key]
        effects.append(scene.effects)
        effects += [each.success.effects for each in scene.offers if not (each.check or each.cost)]
        waiting += [scene.next, *(way.to for way in (*scene.choices, *scene.fork))]
        waiting += [drawn for line in scene.fork if line.draw for drawn in episode.decks[line.draw]]
    return effects


def test_every_item_that_an_episode_pays_buys_something():
    episodes = [*STORIES, *(read_episode(path.read_text("utf-8")) for path in RELEASED)]
    paid = set().union(*map(items_given, effects_in(episodes)))
    assert {COIN, "Darics", "Loaf", "Silver arm rings"} <= paid
    for name in paid:
        hero = replace(ETEUS, items=(Item(name),))
        assert any(offers_for(at_the(door, hero), 1) for door in MARKET.scenes), name


def test_every_offer_has_a_cost_and_no_scene_gives_anything():
    assert all(offer.cost and min(offer.cost.values()) > 0 for offer in OFFERS)
    assert all(scene.effects == NO_EFFECTS for scene in MARKET.scenes.values())
    assert not any(offers_for(at_the(door, ETEUS), 1) for door in MARKET.scenes)


def test_no_skill_ability_deed_or_cure_is_sold():
    for effects in effects_in([MARKET]):
        assert not any([effects.skill, effects.raised, effects.deed, effects.cure])
    # Join gives a hero with no skill one of these.
    assert MARKET.skills == []


def test_trade_runs_one_way_from_loot_to_coin_so_no_circle_of_offers_gains():
    for offer in OFFERS:
        gained = items_given(offer.success.effects) | items_given(offer.failure.effects)
        assert gained <= {COIN}
        assert not (gained and COIN in offer.cost)


def test_what_comes_of_beginning_a_story_and_ending_it_buys_nothing_for_the_sheet():
    effects = [each for episode in STORIES for each in before_any_roll(episode)]
    for each in effects:
        assert not any([each.blessings, each.saved, each.weapon, each.armour, each.deed])
        assert not any([each.skill, each.raised])
    free = set().union(*map(items_given, effects))
    assert free == {"Message stick", "Barley cakes", "Salt"}
    for offer in OFFERS:
        if free & set(offer.cost):
            assert (offer.success.effects, offer.check) == (NO_EFFECTS, None)


@pytest.mark.parametrize("madness", range(8))
def test_no_offer_can_kill_or_doom_whatever_the_dice(madness):
    sixes = dict.fromkeys(map(str, ABILITIES), 6)
    pack = tuple(Item(name, 99) for name in {name for offer in OFFERS for name in offer.cost})
    hero = replace(ETEUS, **sixes, discord=18, fear=18, rout=18, items=pack)
    hero = replace(hero, madness=madness, wounds=17, curses=1, berserker=True)
    taken = 0
    for door, scene in MARKET.scenes.items():
        assert not any([scene.battle, scene.check, scene.match])
        now = at_the(door, hero)
        for place in offers_for(now, 1):
            taken += 1
            for offer, _ in every_outcome(partial(take_offer, now, 1, place)):
                after = offer.step.now.heroes[1]
                assert (after.down, after.doomed) == (False, hero.doomed)
                assert not offer.step.now.story.perils
    assert taken >= 25
    assert MARKET.dangers == []


def test_the_smith_sells_nobody_armour_that_is_no_better_than_one_of_ours():
    given = {effects.armour for effects in effects_in(STORIES) if effects.armour}
    for worn in given | {Armour(*each) for each in ARMOURS.items()}:
        now = at_the("smith", replace(ETEUS, armour=worn, items=(Item(COIN, 99),)))
        shown = (now.scene.offers[place].success.effects.armour for place in offers_for(now, 1))
        protections = [armour.protection for armour in shown if armour]
        assert protections == list(range(worn.protection + 1, 5)), worn


@pytest.mark.parametrize(
    ("door", "fields"),
    [
        ("gate", {"items": (Item(COIN, 40),)}),
        ("gate", {"items": ()}),
        ("gate", {"berserker": True}),
        ("gate", {"items": (Item(COIN, 5), Item("Sea pebble"))}),
        ("surgeon", {"madness": 2}),
    ],
    ids=["rich", "penniless", "berserker", "veteran", "mad"],
)
def test_it_notices_who_has_come(door, fields):
    def paragraphs(hero):
        now = at_the(door, hero)
        return {each.text for each in now.scene.also if each.conditions.hold(now)}

    nobody = replace(ETEUS, items=(Item(COIN, 5),))
    assert paragraphs(replace(nobody, **fields)) - paragraphs(nobody)


async def test_a_veteran_sells_loot_and_spends_it_at_every_door(room):
    room.spare_dice, ann = Always(2), room.ann
    loot = (Item("Gold armlet", 3), Item("Carpet"), Item("Barley cakes"))
    await ann.hero("Eteus", items=loot, wounds=5, madness=1, curses=3)
    await set_out("A market town", ann)
    shopping = {
        "The money-changer": ["Sell a gold armlet"] * 3 + ["Sell a carpet"],
        "The smith": ["A lance"],
        "The surgeon": ["Hellebore", "The needle"],
        "The temple": ["Sacrifice a ram"],
        "The seer": ["Read the bones", "Trade a barley cake"],
    }
    for door, offers in shopping.items():
        await press(ann, door)
        for offer in offers:
            await take(ann, offer)
    await press(ann, "Leave town")

    hero = await room.stored("Eteus")
    assert hero.items == (Item(COIN, 55 - 20 - 12 - 4 - 9 - 3),)
    assert (hero.weapon.name, hero.wounds, hero.madness, hero.curses) == ("Lance", 0, 0, 0)
    assert (hero.saved, hero.deeds, (await game(room)).over) == (1, 0, True)


async def test_six_heroes_buy_on_one_card_and_each_pays_from_their_own_pack(room):
    players = [room.person() for _ in range(6)]
    heroes = [f"Buyer {letter}" for letter in "ABCDEF"]
    for purse, (player, name) in enumerate(zip(players, heroes, strict=True), 5):
        await player.hero("Eteus", name=name, items=(Item(COIN, purse),))
    await set_out("A market town", *players)
    await walk(room, players, "The smith", until="The forge")
    for player in players:
        await take(player, "A sword")

    after = [await room.stored(name) for name in heroes]
    assert [carried(hero, COIN) for hero in after] == [5, 0, 1, 2, 3, 4]
    assert [hero.weapon.name for hero in after] == ["Javelin", *["Sword"] * 5]
    assert set(re.findall(r"Buyer \w(?= · A sword)", latest(room))) == set(heroes[1:])
    assert latest(room).count("wipes the grip") == 1
    await walk(room, players, "Leave town")
    assert (await game(room)).ending == "victory"
