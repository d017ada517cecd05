"""The Ten Thousand: its balance, its variety, and a whole march through the bot."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from statistics import mean

import pytest

from bot.formats.episode_file.reader import check_file
from bot.formats.episode_file.shipped import shipped_text
from rules.dice import SeededDice
from rules.episodes import way_on
from rules.episodes.autoplay import autoplay
from rules.episodes.conditions import AboutAHero, CounterIs, FlagIsSet, OfTheLead, With
from rules.episodes.players import RandomPlayers
from rules.episodes.story import Situation
from rules.ready_made import READY_MADE
from rules.scores import Score
from tests.episodes.careful_players import CarefulPlayers, ways_on
from tests.episodes.marchers import Marchers
from tests.episodes.shipped import shipped_episode
from tests.episodes.table import game, latest
from tests.story.pages import chronicle_of

MARCH = shipped_episode("the-ten-thousand")
ENCOUNTERS = {key: scene for key, scene in MARCH.scenes.items() if scene.deck}
CHAPTERS = ["The truce", "The Tigris", "The mountains", "The snow", "The sea"]
PLAYS = 60


@cache
def plays(size, players=RandomPlayers):
    """The ending of each of the same seeded plays, and the scenes that it opened."""
    results = []
    for number in range(PLAYS):
        dice = SeededDice(f"{size} {number}")
        party = players(dice, MARCH.skills)
        played = autoplay(MARCH, [party.newcomer() for _ in range(size)], dice, party)
        results.append((played.ending, played.opened))
    return results


def share_won(results):
    return mean(ending == "victory" for ending, _ in results)


def conditions_of(scene):
    return [each for part in scene.all_conditions for each in (*part.only_if, *part.unless)]


def test_it_has_five_chapters_and_the_checker_warns_of_nothing():
    assert not check_file(shipped_text("the-ten-thousand").encode()).warnings
    assert [scene.chapter for scene in MARCH.scenes.values() if scene.chapter] == CHAPTERS


@pytest.mark.parametrize("size", [1, 3, 6])
def test_rolled_heroes_who_choose_at_random_win_30_to_60_in_100(size):
    assert all(ending for ending, _ in plays(size))
    assert 0.30 <= share_won(plays(size)) <= 0.60


def test_feeding_the_army_and_resting_does_15_points_better():
    careless = share_won([*plays(1), *plays(3)])
    careful = share_won([*plays(1, CarefulPlayers), *plays(3, CarefulPlayers)])
    assert careful >= careless + 0.15


def party_of(*heroes, **counters):
    now = Situation(MARCH, way_on.new_story(MARCH), dict(enumerate(heroes, 1)))
    for counter, count in counters.items():
        now = now.with_count(counter, count)
    return now


def end_the_day(now):
    return way_on.open_scene(now, "march", SeededDice(1))


def at_the_end_of_a_day(*heroes, **counters):
    return end_the_day(party_of(*heroes, **counters))


def test_the_dead_of_one_day_are_buried_together_and_once():
    alive = READY_MADE["Eteus"]
    burial = at_the_end_of_a_day(alive, replace(alive, dead=True), replace(alive, dead=True))
    assert burial.opened[-1] == "mess_grave"
    assert "mess_grave" not in way_on.go_on(burial.now, SeededDice(1)).opened


def test_a_mess_that_was_wiped_out_gets_no_second_funeral_and_the_next_death_gets_one():
    alive = READY_MADE["Eteus"]
    dead = replace(alive, dead=True)
    wiped_out = way_on.all_have_died(party_of(dead, dead), SeededDice(1)).now
    refilled = way_on.welcome(wiped_out.with_hero(3, alive), SeededDice(1)).now
    evening = end_the_day(refilled)
    assert "mess_grave" not in evening.opened
    assert "mess_grave" in end_the_day(evening.now.with_hero(4, dead)).opened


@pytest.mark.parametrize("madness", [4, 5, 6])
def test_a_hero_near_doom_is_offered_a_remedy_with_no_roll(madness):
    sane = READY_MADE["Eteus"]
    warning = at_the_end_of_a_day(sane, replace(sane, madness=madness))
    halt = way_on.choose(warning.now, 0, SeededDice(1))
    assert halt.now.heroes[2].madness == madness - 2


def test_the_warning_of_doom_names_the_maddest_and_does_not_come_straight_back():
    sane = READY_MADE["Eteus"]
    warning = at_the_end_of_a_day(replace(sane, madness=4), replace(sane, madness=6))
    assert (warning.opened[-1], warning.now.lead) == ("brink", 2)
    halt = way_on.choose(warning.now, 0, SeededDice(1))
    assert "brink" not in way_on.go_on(halt.now, SeededDice(1)).opened


def test_no_halt_is_sold_after_the_last_battle():
    mad = replace(READY_MADE["Eteus"], madness=6)
    assert at_the_end_of_a_day(mad, stage=5, day=13).opened[-1] == "trapezus"


def test_winning_over_the_assembly_never_loses_the_march():
    held = way_on.open_scene(
        party_of(READY_MADE["Eteus"], men=3000), "assembly_held", SeededDice(1)
    )
    assert "too_few" not in way_on.go_on(held.now, SeededDice(1)).opened


def test_two_games_share_under_half_of_their_encounters():
    met = [ENCOUNTERS.keys() & opened for _, opened in plays(1)]
    assert mean(len(one & other) / len(one) for one, other in combinations(met, 2)) < 0.45


def test_there_are_75_encounters_each_with_a_choice_or_a_risk():
    assert len(ENCOUNTERS) >= 75
    idle = [key for key, scene in ENCOUNTERS.items() if len(set(ways_on(scene))) < 2]
    assert idle == []


def test_a_third_of_the_encounters_read_the_party_in_their_first_scene():
    def reads_the_party(scene):
        asked = conditions_of(scene)
        return scene.lead or any(isinstance(each, AboutAHero | OfTheLead | With) for each in asked)

    reading = [scene for scene in ENCOUNTERS.values() if reads_the_party(scene)]
    assert len(reading) >= len(ENCOUNTERS) / 3


def test_ten_encounters_come_back_in_a_later_chapter():
    def chapters_of(opened):
        chapter = 0
        for key in opened:
            chapter += bool(MARCH.scenes[key].chapter)
            yield chapter, key, MARCH.scenes[key]

    came_back = set()
    for _, opened in plays(1):
        begun_in = {}
        for chapter, key, scene in chapters_of(opened):
            causes = [FlagIsSet(flag) for flag in scene.effects.flags]
            causes += [With(ally) for ally in scene.effects.allies]
            begun_in = dict.fromkeys(causes, chapter) | begun_in
            if any(begun_in.get(each, chapter) < chapter for each in scene.conditions.only_if):
                came_back.add(key)
    assert len(came_back) >= 10


def test_the_ending_is_read_from_all_three_counters():
    asked = conditions_of(MARCH.scenes["reckoning"])
    counters = {each.counter for each in asked if isinstance(each, CounterIs)}
    assert counters == {key for key, counter in MARCH.counters.items() if counter.name}


def test_all_six_forms_of_play_are_in_it():
    scenes = MARCH.scenes
    plunder = scenes["shrine_plunder"].effects
    assert plunder.curses > 0
    assert not isinstance(plunder.items["Drachmas"], int)

    hiring = next(choice for choice in scenes["slings"].choices if choice.cost)
    recruiting = scenes[hiring.to].check
    assert recruiting.ability is Score.SOCIAL
    assert scenes[recruiting.success].effects.allies

    pursuit = scenes["summit_pursue"].match
    assert pursuit.form == "chase"
    assert scenes[pursuit.win].effects.items
    assert scenes[pursuit.lose].effects.wounds

    camps = [scene for key, scene in scenes.items() if key.endswith("_camp")]
    assert [camp.picks for camp in camps] == [1] * len(CHAPTERS)
    for camp in camps:
        tried = [offer for offer in camp.offers if offer.check]
        sacrifices = [offer for offer in tried if offer.success.effects.curses < 0]
        assert [(bool(o.cost), o.check.ability) for o in sacrifices] == [(True, Score.ESOTERIC)]
        [divination] = [offer for offer in tried if offer.success.effects.saved]
        [learned] = divination.success.effects.flags
        assert any(FlagIsSet(learned) in conditions_of(scene) for scene in scenes.values())

    assert any(scene.effects.lowered for scene in scenes.values())


def test_a_skill_or_an_ability_is_only_won_by_a_risk():
    without_risk = {MARCH.start, *ENCOUNTERS}
    for scene in MARCH.scenes.values():
        if not (scene.check or scene.match or scene.battle):
            without_risk.update(ways_on(scene))
    gains = [MARCH.scenes[key].effects for key in without_risk]
    offers = (offer for scene in MARCH.scenes.values() for offer in scene.offers)
    gains += [offer.success.effects for offer in offers if not offer.check]
    assert [each for each in gains if each.skill or each.raised] == []


def test_achilles_meets_the_troubles_of_the_great_more_often_than_eteus():
    def troubles_of(name):
        dice, hero = SeededDice(1), READY_MADE[name]
        games = (autoplay(MARCH, [hero], dice, RandomPlayers(dice)) for _ in range(8))
        return sum(MARCH.scenes[key].deck == "great" for each in games for key in each.opened)

    assert troubles_of("Achilles") > troubles_of("Eteus")


def texts_of(scene):
    yield from (scene.text, scene.again)
    yield from (paragraph.text for paragraph in scene.also)
    yield from (choice.label for choice in scene.choices)
    for offer in scene.offers:
        yield from (offer.success.text, offer.failure.text)


def test_no_paragraph_that_names_a_hero_has_a_pronoun_that_could_be_taken_for_one():
    pronoun = re.compile(r"\b(he|him|his|himself|she|her|hers|herself)\b", re.IGNORECASE)
    texts = [text for scene in MARCH.scenes.values() for text in texts_of(scene)]
    naming = [part for text in texts for part in text.split("\n\n") if "{hero}" in part]
    assert naming
    assert list(filter(pronoun.search, naming)) == []


async def test_two_members_who_are_no_gm_march_to_the_sea_in_five_evenings(room):
    room.spare_dice = SeededDice(1)
    pair = Marchers(room, [room.person(), room.person()], seed=1)
    await pair.begin()
    await pair.play_a_chapter()
    for _ in CHAPTERS[1:]:
        await pair.meet_again()
        await pair.play_a_chapter()

    played = await game(room)
    assert (played.over, played.is_put_aside) == (True, False)
    assert re.search("(Victory|Defeat|A mixed ending) · The Ten Thousand", latest(room))
    assert max(pair.presses.values()) <= 120
    page = await chronicle_of(pair.players[0])
    assert re.findall(r'<h3 class="part".*>(.+)</h3>', page.html) == CHAPTERS
    told = page.text
    assert told.count("“Sleep") <= len(CHAPTERS)
    openings = [scene.title for scene in MARCH.scenes.values() if scene.chapter]
    assert [title for title in openings if title not in told] == []
