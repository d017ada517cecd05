"""Conditions, the lead, counters, prices, offers and decks, played through the bot."""

from pathlib import Path

import pytest

from rules.character import Armour, Item, Weapon
from rules.dice import SeededDice
from tests.any_control import use
from tests.episodes.table import (
    ENDS,
    begin,
    file_of,
    game,
    gather,
    latest,
    offered,
    pick,
    play_to_the_end,
    press,
    scene,
    take,
)

pytestmark = pytest.mark.usefixtures("heroes")

SALT_ROAD = (Path(__file__).parents[1] / "fixtures/salt-road.toml").read_text("utf-8")
ON = 'next = "won"'


def story(counters="", **scenes):
    return file_of(**scenes, won=ENDS["won"]).replace("[cast.", f"{counters}\n[cast.")


async def coins(room, *names):
    heroes = [await room.stored(name) for name in names]
    return [sum(item.count for item in hero.items) for hero in heroes]


@pytest.mark.parametrize(
    ("keys", "told_of"),
    [
        ('if = "kit >= 6"', "Private Ed"),
        ('if = ["kit >= 6", "agility >= 5"]', None),
        ('if = ["hp < 10", "has RIFLE"]', "Private Ed"),
        ('if = "has 2 Rópe"', "Private Ed"),
        ('if = "has 3 Rope"', None),
        ('if = "named private"', "Private Ed"),
        ('if = "named Priv"', None),
        ('if = "knows climbing"', "Private Ed"),
        ('if = "deeds = 0"', "Eteus"),
        ('if = "is berserker"', None),
        ('if = "lead has Rifle"', None),
        ('if = ["lead has Shield", "heroes = 2", "visits = 1"]', "Eteus"),
        ('unless = "has Rifle"', None),
        ('unless = ["is doomed", "heroes > 2"]', "Eteus"),
    ],
)
async def test_a_paragraph_shows_if_its_conditions_hold_and_names_who_met_them(room, keys, told_of):
    await room.ben("gear item", name="Rope", count=2)
    await room.ben("gear skill", name="Climbing")
    also = f'also = [{{ {keys}, text = "It is {{hero}}." }}]'
    await begin(room, story(one=f"{also}\n{ON}"), room.ben, room.ann)
    assert ("It is" in latest(room)) == bool(told_of)
    assert not told_of or f"It is {told_of}." in latest(room)


@pytest.mark.parametrize("dead", [[], ["Private Ed"]])
async def test_a_story_can_ask_how_many_of_the_party_have_died(room, dead):
    also = 'also = [{ if = "deaths = 1", text = "One grave." }]'
    await begin(room, story(one='next = "two"', two=f"{also}\n{ON}"), room.ann, room.ben)
    for name in dead:
        await room.gm("gm mark", character=name, state="dead")
    await press(room.ann, "Go on")
    assert await scene(room) == "two"
    assert ("One grave." in latest(room)) == bool(dead)


async def test_the_lead_follows_a_choice_a_casting_and_a_roll(room):
    text = story(
        one='choices = [{ label = "{hero} aims", if = "has Rifle", to = "two" }, '
        '{ label = "No", to = "won" }]',
        two='effects = { to = "lead", curses = 1 }\nnext = "three"',
        three='lead = "highest agility"\n'
        'check = { ability = "wit", who = "lead", success = "four", failure = "four" }',
        four='check = { ability = "wit", who = "one", success = "five", failure = "five" }',
        five=f'effects = {{ to = "lead", blessings = 1 }}\n{ON}',
    )
    await begin(room, text, room.ann, room.ben)
    for player in (room.ann, room.ben):
        await press(player, "Private Ed aims")
    await press(room.ann, "Go on")
    await room.refused(press(room.ben, "Roll"), "is for Eteus")
    await press(room.ann, "Roll", dice=[1])
    await press(room.ben, "Roll", dice=[6])
    eteus, ed = await room.stored("Eteus"), await room.stored("Private Ed")
    assert [(each.curses, each.blessings) for each in (eteus, ed)] == [(0, 0), (1, 1)]


async def test_a_heros_name_is_text_and_is_not_stored_in_the_scene(room):
    await room.ann.hero(name="**@everyone** {food}")
    text = story("[counters.food]", one=ON).replace("Text.", "*Look*, {hero}: {food} {x}.")
    seen = await begin(room, text, room.ann)
    shown = seen.message.embeds[0].description
    assert shown.startswith("*Look*, \\*\\*@\u200beveryone\\*\\* {food}: 0 {x}.")
    assert "everyone" not in (await room.entry()).text


async def test_a_price_is_paid_by_its_voters_first_and_the_richest_first(room):
    cleo = room.person()
    await cleo.hero("Achilles")
    for player, count in ((room.ann, 3), (room.ben, 4), (cleo, 50)):
        await player("gear item", name="drachmas", count=count)
    pay = '{ label = "Pay", cost = { Drachmas = 6 }, to = "won" }'
    await begin(
        room,
        story(one=f'choices = [{pay}, {{ label = "No", to = "one" }}]'),
        *(room.ann, room.ben, cleo),
    )
    for player in (room.ann, room.ben):
        await press(player, "Pay (6 Drachmas)")
    assert await coins(room, "Eteus", "Private Ed", "Achilles") == [1, 0, 50]


async def test_a_vote_for_what_can_no_longer_be_paid_lapses(room):
    await room.ann("gear item", name="Coin", count=2)
    text = story(
        one='offers = [{ label = "Wine", cost = { Coin = 1 } }]\nchoices = ['
        '{ label = "Pay", cost = { Coin = 2 }, to = "won" }, { label = "No", to = "one" }]'
    )
    await begin(room, text, room.ann, room.ben)
    voted = await press(room.ben, "Pay (2 Coin)")
    _, pay = voted.control("Pay")
    await take(room.ann, "Wine")
    assert offered(room) == ["No", "More"]
    await room.refused(use(room.ann, pay["custom_id"]), "has 1 Coin, and that costs 2")
    assert "Yet to vote: Private Ed" in (await press(room.ann, "No")).text


async def test_if_every_choice_is_closed_all_show_and_are_free(room):
    choices = '{ label = "A", cost = { Coin = 2 }, to = "won" }, '
    choices += '{ label = "B", if = "is doomed", to = "one" }'
    await begin(room, story(one=f"choices = [{choices}]"), room.ann)
    assert offered(room) == ["A", "B", "More"]
    await press(room.ann, "A")
    assert await scene(room) == "won"


async def test_over_five_open_choices_become_a_menu(room):
    choices = ", ".join(f'{{ label = "Way {n}", to = "won" }}' for n in range(6))
    await begin(room, story(one=f"choices = [{choices}]"), room.ann)
    await pick(room.ann, "Choose", "Way 5")
    assert await scene(room) == "won"


async def test_offers_are_refused_in_private_and_a_refusal_costs_no_pick(room):
    await room.ann("gear item", name="Coin", count=3)
    offers = """picks = 2
offers = [
  { label = "Dear", cost = { Coin = 9 } },
  { label = "Rifles", if = "has Rifle" },
  { label = "Charm", once = true, cost = { Coin = 1 }, effects = { saved = 1 } },
  { label = "Bread", cost = { Coin = 1 }, text = "{hero} eats." },
  { label = "Hidden", if = "is doomed" },
]
"""
    await begin(room, story(one=offers + ON), room.ann, room.ben)
    await room.refused(take(room.ann, "Dear"), "has 3 Coin")
    await room.refused(take(room.ann, "Rifles"), "not for Eteus, who lacks 1 Rifle")
    await take(room.ann, "Charm")
    await room.refused(take(room.ann, "Charm"), "only once")
    seen = await take(room.ann, "Bread")
    await room.refused(take(room.ann, "Bread"), "no pick left")
    await room.refused(take(room.person(), "Bread"), "Join")
    assert ("Eteus eats." in seen.text, "Hidden" in seen.options("For your")) == (True, False)
    assert (await coins(room, "Eteus"), (await room.stored("Eteus")).saved) == ([1], 1)
    await press(room.ann, "Go on")
    assert await scene(room) == "one"
    await press(room.ben, "Go on")
    assert await scene(room) == "won"


async def test_nobody_pays_for_gear_that_they_would_leave_behind(room):
    for player in (room.ann, room.ben):
        await player("gear item", name="Coin", count=3)
    offer = '{ label = "Hides", cost = { Coin = 3 }, effects = { armour = "Hides" } }'
    await begin(room, story(one=f"offers = [{offer}]\n{ON}"), room.ann, room.ben)
    await room.refused(take(room.ann, "Hides"), "as good already")
    await take(room.ben, "Hides")
    assert await coins(room, "Eteus", "Private Ed") == [3, 0]


async def test_an_offer_is_undone_with_its_pick_and_its_counter(room):
    offer = '{ label = "Dig", once = true, effects = { count = { food = 2 }, wounds = 1 } }'
    await begin(room, story("[counters.food]", one=f"offers = [{offer}]\n{ON}"), room.ann)
    before = await game(room)
    await take(room.ann, "Dig")
    assert (await game(room)).story.counters == (2,)
    await room.ann.confirm("undo")
    assert (await game(room), await room.wounds("Eteus")) == (before, [0])


@pytest.mark.parametrize(("faces", "food", "wounds"), [([5, 3], 1, 0), ([5, 4], 0, 1)])
async def test_an_offers_check_uses_a_skill_and_has_its_own_failure(room, faces, food, wounds):
    await room.ann("gear skill", name="tracking")
    await begin(room, SALT_ROAD, room.ann, dice=[1, 1])
    await press(room.ann, "Go on")
    await take(room.ann, "Forage", dice=faces)
    assert ((await game(room)).story.counters[1] - 3, await room.wounds("Eteus")) == (
        food,
        [wounds],
    )


async def test_a_deck_gives_each_scene_once_and_when_empty_its_line_does_not_apply(room):
    text = story(
        '[counters.day]\nname = "Day"',
        camp='again = "Again."\nnext = "dawn"',
        dawn="effects = { count = { day = 1 }, repeat = true }\n"
        'fork = [{ if = "day > 9", chance = 1, to = "won" }, { draw = "road" }, { to = "won" }]',
        wolves='deck = "road"\nnext = "camp"',
        well='deck = "road"\nnext = "camp"',
        ghost='deck = "road"\nif = "is doomed"\nnext = "camp"',
    ).replace('title = "dawn"\ntext = "Text."\n', "")
    await begin(room, text, room.ann)
    await press(room.ann, "Go on", dice=[2])
    assert (await scene(room), "Day 1 (+1)" in latest(room)) == ("well", True)
    assert [die.face for die in (await room.entry()).dice] == [2]
    assert "well" in (await room.ann("log")).text
    await press(room.ann, "Go on")
    assert "Again." in latest(room)
    road = []
    for _ in range(3):
        await press(room.ann, "Go on")
        road.append(await scene(room))
    assert road == ["wolves", "camp", "won"]


async def test_after_100_scenes_with_no_text_the_story_waits_for_go_on(room):
    text = story(
        "[counters.n]",
        one='next = "round"',
        round="effects = { count = { n = 1 }, repeat = true }\n"
        'fork = [{ if = "n >= 150", to = "won" }, { to = "round" }]',
    ).replace('title = "round"\ntext = "Text."\n', "")
    await begin(room, text, room.ann)
    await press(room.ann, "Go on")
    await room.ann("check", ability="wit", dice=[1])
    assert (await game(room)).story.counters == (100,)
    await press(room.ann, "Go on")
    assert await scene(room) == "won"


async def test_gear_is_taken_in_hand_or_worn_only_if_better_and_the_card_says_so(room):
    await room.ben("gear armour", name="Bronze panoply")
    effects = 'weapon = "Spear", armour = "Shield and helmet", skill = "Omens", lower = "stamina"'
    await room.ben("damage", amount=8, target="Private Ed")
    await begin(room, story(one=f"effects = {{ {effects} }}\n{ON}"), room.ann, room.ben)
    eteus, ed = await room.stored("Eteus"), await room.stored("Private Ed")
    assert (eteus.weapon, eteus.armour) == (
        Weapon("Spear", 3, "skilled"),
        Armour("Shield and helmet", 2),
    )
    assert ([each.name for each in ed.weapons], ed.armour.protection) == (["Rifle", "Spear"], 4)
    assert (ed.skills, ed.stamina, ed.hit_points) == (("Omens",), 2, 1)
    assert "leaves this behind" in latest(room)


async def test_loot_that_a_full_pack_cannot_hold_is_said(room):
    await room.ann.hero(name="Mule", items=tuple(Item(f"Pot {n}") for n in range(40)))
    await begin(room, story(one=f"effects = {{ items = {{ Gold = 5 }} }}\n{ON}"), room.ann)
    assert (len((await room.stored("Mule")).items), "no room" in latest(room)) == (40, True)


async def test_an_ally_comes_once_grows_with_the_party_rests_and_is_dismissed(room):
    text = story(
        one='effects = { allies = ["thug"] }\nnext = "two"',
        two='effects = { allies = ["thug"], rest = true }\nnext = "three"',
        three=f'effects = {{ dismiss = ["thug"] }}\n{ON}',
    ).replace("body = 9", "body = 9\nbody_per_hero = 4")
    await begin(room, text, room.ann, room.ben)
    assert ("On your side" in latest(room), "No longer" in latest(room)) == (True, False)
    await room.gm("damage", amount=3, target="Thug")
    await press(room.ann, "Go on")
    assert (len((await game(room)).allies), (await room.stored("Thug")).hit_points) == (1, 13)
    await press(room.ann, "Go on")
    assert ((await game(room)).allies, (await room.stored("Thug")).retired) == ((), True)


async def test_join_readies_a_hero_with_a_weapon_and_a_skill_and_warns_the_doomed(room):
    await room.ann.hero(name="Bare", weapons=(), madness=7)
    await gather(room, SALT_ROAD, room.ben)
    card = await press(room.ann, "Join")
    assert (card.message.ephemeral, "Bare is doomed" in card.text) == (True, True)
    assert list(card.options("Take a skill")) == ["Tracking", "Climbing"]
    _, again = card.control("Axe")
    await room.ann.pick(await room.ann.click(card, "Spear"), "Take a skill", "Climbing")
    bare = await room.stored("Bare")
    assert (bare.weapons, bare.skills) == ((Weapon("Spear", 3, "skilled"),), ("Climbing",))
    await room.refused(use(room.ann, again["custom_id"]), "already")


@pytest.mark.parametrize(("how", "ending"), [("pays", "The coast"), ("loses", "The long way")])
async def test_the_sample_plays_to_its_endings(room, how, ending):
    room.spare_dice = SeededDice(3)
    await room.ann("gear item", name="Drachmas", count=12)
    await begin(room, SALT_ROAD, room.ann)
    while await scene(room) != "The bridge":
        await press(room.ann, offered(room)[0])
    if how == "pays":
        await press(room.ann, "Pay (12 Drachmas)")
    else:
        board = await press(room.ann, "Cut the rope")
        asked = await room.ann.pick(board, "Something else", "Flee")
        await room.ann.click(asked, "Flee")
        await play_to_the_end(room, [room.ann], seed=1)
    assert (await scene(room), (await game(room)).over) == (ending, True)


async def test_the_sample_plays_to_its_ending_for_a_death(room):
    room.spare_dice = SeededDice(3)
    await room.ann.hero("Achilles", name="Ulf", madness=7)
    await begin(room, SALT_ROAD, room.ann)
    while await scene(room) != "The bridge":
        await press(room.ann, offered(room)[0])
    await press(room.ann, "Cut the rope")
    await play_to_the_end(room, [room.ann], seed=1)
    assert (await scene(room), (await game(room)).ending) == ("Crows", "defeat")
