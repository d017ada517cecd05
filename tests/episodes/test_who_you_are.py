"""The four short stories read the party: who is in it, what it carries, and who is standing."""

from dataclasses import replace

import pytest

from rules import READY_MADE
from rules.character import Item
from rules.dice import SeededDice
from rules.episodes import way_on
from rules.episodes.conditions import FlagIsSet, VisitsAre
from rules.episodes.effects import cast_member
from rules.episodes.moments import Fought, Opened
from rules.episodes.story import Ally, Situation
from rules.episodes.trials import Party, play_once
from rules.episodes.words import scene_words
from tests.episodes.shipped import Always, set_out, shipped_episode, walk
from tests.episodes.table import game, latest, more, offered, press, scene
from tests.person import plain, raw_text
from tests.story.pages import chronicle_of

ALEXANDER, ETEUS = READY_MADE["Alexander"], READY_MADE["Eteus"]
GRANICUS = shipped_episode("the-granicus")
TO_THE_BANK = ("Agree, and wait", "Straight at the bank")
SAVED = "Saved the king at the Granicus"


def plays_of(name, *heroes, count=150):
    party = Party(len(heroes), heroes)
    return [play_once(shipped_episode(name), party, 1, number) for number in range(count)]


def openings_of(play):
    return [moment for moment in play.moments if isinstance(moment, Opened)]


def reads_the_party(conditions):
    asked = (*conditions.only_if, *conditions.unless)
    return not all(isinstance(each, FlagIsSet | VisitsAre) for each in asked)


async def names(room):
    return {row["name"] for row in await room.rows("characters")}


@pytest.mark.parametrize("name", ["a-first-fight", "the-runner", "the-granicus", "the-wolf-coats"])
def test_at_least_five_scenes_read_the_party(name):
    scenes = shipped_episode(name).scenes.values()
    assert sum(any(map(reads_the_party, each.all_conditions)) for each in scenes) >= 5


@pytest.mark.parametrize("name", ["the-runner", "the-granicus", "the-wolf-coats"])
def test_only_the_ending_for_a_death_names_the_dead(name):
    episode, weakling = shipped_episode(name), replace(ETEUS, strength=2, stamina=2, agility=2)
    party = [replace(weakling, name="Alexander"), replace(weakling, berserker=True, madness=3)]
    plays = plays_of(name, *party[: episode.heroes[1]], count=60)
    for opened in (each for play in plays for each in openings_of(play)):
        if opened.keys[-1] != episode.if_all_die:
            assert set(scene_words(opened.now).heroes) <= set(opened.now.living)
    assert any(play.opened[-1] == episode.if_all_die for play in plays)


# A first fight


@pytest.mark.parametrize("face", [1, 6, 20])
async def test_a_first_fight_cannot_doom_a_clever_berserker_on_the_brink(room, face):
    room.spare_dice = Always(face)
    await room.ann.hero("Alexander", berserker=True, madness=6)
    await set_out("A first fight", room.ann)
    assert await scene(room) == "For once"
    await press(room.ann, "Attack")
    hero = await room.stored("Alexander")
    assert (hero.madness, hero.dead) == (6, False)


def test_a_first_fight_is_three_scenes_at_most_and_nobody_dies_or_is_doomed():
    mad = replace(READY_MADE["Achilles"], berserker=True, madness=6)
    for hero in (replace(ETEUS, strength=1, agility=1), mad, replace(mad, wit=6)):
        for play in plays_of("a-first-fight", hero, count=60):
            assert len(openings_of(play)) <= 3
            assert (play.last.heroes[1].dead, play.last.heroes[1].doomed) == (False, False)


# The runner


async def runner_sets_out(room, **hero):
    room.spare_dice = Always(2)
    await room.ann.hero("Achilles", **hero)
    await set_out("The runner", room.ann)


async def test_a_runner_with_the_stick_hands_it_over(room):
    await runner_sets_out(room)
    await walk(room, [room.ann], "Take the mountain", "Drink", "Wade", "Put the stick")
    assert await scene(room) == "The pass"
    assert (await room.stored("Achilles")).items == (Item("Barley cakes", 2), Item("Loaf"))


async def test_a_runner_who_makes_the_regent_turn_round_is_paid(room):
    await runner_sets_out(room)
    await walk(room, [room.ann], "Take the mountain", "Drink", "Wade", "Say it to his face")
    assert await scene(room) == "A name"
    assert Item("Drachmas", 10) in (await room.stored("Achilles")).items


async def test_a_runner_who_drops_the_stick_cannot_hand_it_over(room):
    await runner_sets_out(room)
    await walk(room, [room.ann], "Take the mountain", "Drink", "Wade", until="The regent")
    assert offered(room) == ["Put the stick in it", "Say it to his face", "More"]
    await room.ann("gear item", name="Message stick", count=-1)
    assert await scene(room) == "The regent"
    assert "Put the stick in it" not in offered(room)
    await press(room.ann, "Put a barley cake in it")
    await walk(room, [room.ann])
    assert (await scene(room), (await game(room)).ending) == ("A name", "victory")


async def test_the_marsh_takes_the_stick_and_any_kept_from_an_earlier_game(room):
    await runner_sets_out(room, items=(Item("Message stick"),))
    await walk(room, [room.ann], "Take the mountain", "Give him", "Wade", until="The reeds")
    await press(room.ann, "Roll", dice=[6, 6])
    await walk(room, [room.ann], until="An empty hand")
    assert (await room.stored("Achilles")).items == ()
    await walk(room, [room.ann])
    assert (await scene(room), (await game(room)).ending) == ("A name", "victory")


async def test_the_runner_has_an_ending_for_a_death(room):
    await runner_sets_out(room, name="Phaon", strength=1, stamina=1, agility=1, armour=None)
    room.spare_dice = Always(5)
    await walk(room, [room.ann], "Take the road", "Crawl by")
    assert (await room.stored("Phaon")).dead
    assert (await scene(room), (await game(room)).ending) == ("The third runner", "defeat")
    assert "before anyone moves Phaon" in latest(room)


# The Granicus


async def ride_to_the_arm(room, first, second):
    room.spare_dice = Always(2)
    await room.ann.hero(first)
    await room.ben.hero(second)
    await set_out("The Granicus", room.ann, room.ben)
    await walk(room, [room.ann, room.ben], *TO_THE_BANK, until="The arm")
    assert not any("No longer with you" in raw_text(card) for card in room.public_cards())


async def deeds_of(room, *heroes):
    return [(await room.stored(hero)).deeds for hero in heroes]


async def test_alexander_rides_beside_no_second_king_and_has_no_deed_for_saving_himself(room):
    await ride_to_the_arm(room, "Alexander", "Achilles")
    before = await deeds_of(room, "Alexander", "Achilles")
    await press(room.ann, "Roll")
    assert await scene(room) == "The other plume"
    assert await deeds_of(room, "Alexander", "Achilles") == before
    await walk(room, [room.ann, room.ben], "No quarter")
    assert (await game(room)).ending == "victory"
    assert "The king" not in await names(room)
    assert SAVED not in (await chronicle_of(room.ann)).text


@pytest.mark.parametrize(("other", "ally"), [("Alexander", "Black Cleitus"), ("Eteus", "The king")])
async def test_the_deed_goes_to_whoever_saves_the_king(room, other, ally):
    await ride_to_the_arm(room, other, "Achilles")
    other_deeds, deeds = await deeds_of(room, other, "Achilles")
    await press(room.ben, "Roll")
    assert await deeds_of(room, other, "Achilles") == [other_deeds, deeds + 1]
    await walk(room, [room.ann, room.ben], "No quarter")
    assert (await game(room)).ending == "victory"
    assert await names(room) & {"Black Cleitus", "The king"} == {ally}
    assert SAVED in (await chronicle_of(room.ann)).text


async def test_there_is_one_king_when_alexander_joins_late_and_when_he_leaves(room):
    room.spare_dice, late = Always(2), room.person()
    players = [room.ann, room.ben, late]
    for player, hero in zip(players, ("Eteus", "Achilles", "Alexander"), strict=True):
        await player.hero(hero)
    await set_out("The Granicus", room.ann, room.ben)
    await walk(room, players, *TO_THE_BANK, until="The trumpets")
    await more(late, "Join")
    await walk(room, players, *TO_THE_BANK, until="The bank")
    assert {"Black Cleitus", "The king"} & {*await room.roster()} == {"Black Cleitus"}
    await walk(room, players, until="Grass")
    await more(late, "Leave")
    await walk(room, players, until="The Great King's kinsmen")
    assert {"Black Cleitus", "The king"} & {*await room.roster()} == {"The king"}


def test_a_frail_alexander_is_followed_to_each_of_his_fates():
    frail = replace(ALEXANDER, strength=3, stamina=2, agility=2)
    plays = plays_of("the-granicus", frail, READY_MADE["Achilles"])
    for play in plays:
        for moment in play.moments:
            assert "king" not in {ally.key for ally in moment.now.allies}
            if isinstance(moment, Fought):
                assert not moment.now.heroes[1].dead
        if play.last.heroes[1].dead:
            assert play.opened[-1] in {"pyre", "frogs", "bronze"}
    reached = {key for play in plays for key in play.opened}
    assert {"ducked", "saved", "bareheaded", "kingless", "pyre"} <= reached


@pytest.mark.parametrize(("wounds", "title"), [(0, "The arm"), (99, "Among the hoofs")])
def test_it_follows_whether_the_king_stands(wounds, title):
    now = Situation(GRANICUS, way_on.new_story(GRANICUS), {1: ETEUS, 2: ETEUS})
    king = Ally("king", replace(cast_member(now, "king"), wounds=wounds))
    now = way_on.open_scene(replace(now, allies=(king,)), "after_melee", SeededDice(1)).now
    assert now.scene.title == title
    now = way_on.go_on(now, SeededDice(1), "lose").now
    assert (now.scene.title, now.allies) == ("The second blow", ())


# The wolf-coats


async def test_the_wolf_coats_says_what_the_rite_is_and_names_and_cures_its_berserker(room):
    room.spare_dice, players = Always(2), [room.ann, room.ben]
    await room.ann.hero("Eteus")
    await room.ben.hero("Achilles")
    await set_out("The wolf-coats", *players)
    await walk(room, players, "Ask the thrall", until="The skin")
    assert all(word in latest(room) for word in ("berserker for good", "1 madness", "doomed"))
    await room.ben.click(await press(room.ben, "Take the rite"), "Confirm")
    await walk(room, players, "To the prow", "Sleep", "Go up the side", "Take the salt")

    assert any("It is you, Achilles." in plain(raw_text(card)) for card in room.public_cards())
    assert "She has Achilles stand under the water" in latest(room)
    assert "madness stays" not in latest(room).lower()
    cured = await room.stored("Achilles")
    assert (cured.berserker, cured.madness, cured.raging) == (False, 0, False)
    assert "Salt" not in {item.name for item in cured.items}


def test_no_skin_is_taken_from_a_party_that_never_wore_one():
    openings = (each for play in plays_of("the-wolf-coats", ETEUS) for each in openings_of(play))
    endings, was_berserker = set(), False
    for opened in openings:
        if opened.keys[-1] in ("mother", "washed"):
            endings.add((opened.keys[-1], was_berserker))
        was_berserker = opened.now.heroes[1].berserker
    assert endings == {("mother", True), ("washed", False)}
