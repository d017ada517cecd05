"""The story engine alone: conditions, the lead, effects, prices, and what follows when all die."""

from dataclasses import replace

import pytest

from bot.formats.episode_file.reader import read_episode
from rules import ScriptedDice
from rules.character import Armour, Character, Item, Weapon
from rules.episodes import contests, offers, perils, way_on
from rules.episodes.autoplay import autoplay
from rules.episodes.choices import open_choices
from rules.episodes.players import RandomPlayers
from rules.episodes.story import Situation
from rules.episodes.words import scene_words
from rules.gear import carried
from tests.strategies import SeededDice

# Ann has the greatest Pathos, and Ben and Cy have the same.
ANN = Character(name="Ann the Red", stamina=5, wit=5, items=(Item("Drachmas", 10),))
BEN = Character(name="Bén", berserker=True, skills=("Climbing",), armour=Armour("Hides", 1))
CY = Character(name="Cy", wit=1, skills=("Climbing",), weapons=(Weapon("Spear", 3),))
A, B, C = 1, 2, 3

HEAD = """
title = "Trial"
start = "first"
counters.food = { start = 2, most = 5 }
cast.thug = { name = "Thug", body = 50, body_per_hero = 3 }
cast.rat = { name = "Rat", body = 3 }
"""
CARD = 'title = "T"\ntext = "{hero}"\n'
END = CARD + 'end = "victory"\neffects.flags = ["angered"]'


def episode_of(top="", **scenes):
    scenes = {**scenes, "end": END}
    return read_episode(HEAD + top + "".join(f"\n[scenes.{k}]\n{v}" for k, v in scenes.items()))


def opened(first, *, heroes=(ANN, BEN, CY), away=(), dice=(), top="", **scenes):
    episode = episode_of(top, first=first, **scenes)
    party = dict(enumerate(heroes, 1))
    now = Situation(episode, way_on.new_story(episode), party, away=frozenset(away))
    return way_on.open_scene(now, "first", ScriptedDice(dice)).now


def with_effects(effects, **others):
    return opened(CARD + f'next = "end"\neffects = {{ {effects} }}', **others)


def go_on(now, result="win", dice=()):
    return way_on.go_on(now, ScriptedDice(dice), result).now


def key_of(now):
    return now.episode.scene_keys[now.story.scene]


def killing(now, *heroes):
    for who in heroes:
        now = now.with_hero(who, replace(now.heroes[who], dead=True))
    return now


@pytest.mark.parametrize(
    ("conditions", "hero"),
    [
        *[(f'if = "food {sign}"', A) for sign in ("< 3", "<= 2", "= 2", ">= 2", "> 1")],
        *[(f'if = "food {sign}"', None) for sign in ("< 2", "<= 1", "= 3", ">= 3", "> 2")],
        ('if = ["heroes = 3", "visits = 1"]', A),
        ('if = ["heroes = 3", "visits = 2"]', None),
        ('if = "angered"', None),
        ('unless = "angered"', A),
        ('if = "wit = 1"', C),
        ('if = "hp = 9"', B),
        ('if = "has 10 drachmas"', A),
        ('if = "has 11 Drachmas"', None),
        ('if = "has SPEAR"', C),
        ('if = "has Hides"', B),
        ('if = "knows climbing"', B),
        ('if = "named ben"', B),
        ('if = "named Ann the"', A),
        ('if = "named An"', None),
        ('if = "is berserker"', B),
        ('if = "is raging"', None),
        ('if = ["knows Climbing", "wit < 3"]', C),
        ('if = ["knows Climbing", "wit >= 5"]', None),
        ('if = "wit >= 5", unless = "is berserker"', None),
        ('if = "wit >= 5", unless = "lead is berserker"', A),
        ('if = "lead knows Climbing"', None),
        ('if = "lead named Ann"', A),
    ],
)
def test_whether_conditions_hold_and_whom_they_name(conditions, hero):
    now = opened(CARD + f'next = "end"\nalso = [{{ text = "{{hero}}", {conditions} }}]')
    assert scene_words(now).heroes[1:] == ((hero,) if hero else ())


def test_the_dead_meet_no_condition_and_are_not_counted():
    also = '[{ text = "a", if = "wit >= 5" }, { text = "b", if = "heroes = 2" }]'
    now = killing(opened(CARD + f'next = "end"\nalso = {also}'), A)
    assert scene_words(now).text == "{hero}\n\nb"


def test_an_offers_conditions_are_about_its_taker():
    offer = '{ label = "So", if = "knows Climbing", unless = "is berserker" }'
    now = opened(CARD + f'next = "end"\noffers = [{offer}]')
    assert [offers.offers_for(now, who) for who in (A, B, C)] == [[], [], [0]]


def test_a_counter_is_filled_in_and_other_braces_are_text():
    now = opened('title = "T"\ntext = "{food} of {fod}, {}."\nnext = "end"')
    assert scene_words(now).text == "2 of {fod}, {}."


def test_the_lead_is_the_greatest_in_pathos_and_then_the_first_to_have_joined():
    now = with_effects("")
    assert now.lead == A
    assert killing(now, A).lead == B
    assert replace(now, heroes={C: CY, B: BEN}).lead == C


@pytest.mark.parametrize(("away", "lead"), [({A}, B), ({A, B}, C), ({A, B, C}, A)])
def test_one_who_is_away_leads_only_if_all_are(away, lead):
    assert with_effects("", away=away).lead == lead
    assert go_on(replace(with_effects(""), away=frozenset(away))).lead == lead


def test_one_who_is_away_leads_for_the_scene_that_only_they_could_open():
    now = opened(
        CARD + 'fork = [{ if = "has Spear", to = "throw" }, { to = "end" }]',
        throw=CARD + 'next = "end"',
        away={C},
    )
    assert go_on(now).lead == C
    assert go_on(go_on(now)).lead == A


def test_what_comes_of_a_leads_check_is_the_leads_even_if_they_have_gone_away():
    check = 'check = { ability = "wit", who = "lead", success = "end", failure = "end" }'
    assert go_on(replace(opened(CARD + check), away=frozenset({A}))).lead == A


@pytest.mark.parametrize(
    ("casting", "away", "dice", "lead"),
    [
        ("highest wit", (), [], A),
        ("highest wit", {A}, [], B),
        ("lowest wit", (), [], C),
        ("lowest stamina", (), [], B),
        ("random", (), [3], C),
        ("random", {A}, [1], B),
    ],
)
def test_a_scene_casts_its_lead_before_its_effects(casting, away, dice, lead):
    scene = CARD + f'lead = "{casting}"\nnext = "end"\neffects = {{ to = "lead", wounds = 1 }}'
    now = opened(scene, away=away, dice=dice)
    assert [who for who, hero in now.heroes.items() if hero.wounds] == [now.lead] == [lead]


@pytest.mark.parametrize(("casting", "lead"), [("highest wit", B), ("lowest wit", C)])
def test_a_drawn_scenes_if_goes_to_the_lead_if_he_meets_it_or_else_the_first(casting, lead):
    now = opened(
        CARD + f'lead = "{casting}"\nfork = [{{ draw = "road" }}, {{ to = "end" }}]',
        ledge=CARD + 'deck = "road"\nif = "knows Climbing"\nnext = "end"',
    )
    assert (key_of(go_on(now)), go_on(now).lead) == ("ledge", lead)


@pytest.mark.parametrize(("die", "key"), [(2, "luck"), (3, "end")])
def test_a_chance_is_so_many_in_six(die, key):
    fork = 'fork = [{ chance = 2, to = "luck" }, { to = "end" }]'
    assert key_of(go_on(opened(CARD + fork, luck=END), dice=[die])) == key


@pytest.mark.parametrize(("repeat", "wounds"), [("true", 2), ("false", 1)])
def test_only_effects_that_repeat_come_again_and_so_does_the_text_for_that(repeat, wounds):
    now = opened(
        CARD + f'again = "Again."\neffects = {{ wounds = 1, repeat = {repeat} }}\n'
        'fork = [{ if = "visits = 1", to = "first" }, { to = "end" }]'
    )
    assert (go_on(now).heroes[A].wounds, scene_words(go_on(now)).text) == (wounds, "Again.")


def test_dice_are_rolled_for_each_hero_and_once_for_a_counter():
    now = with_effects('items = { Drachmas = "d6" }, count = { food = "-d6" }', dice=[1, 2, 3, 1])
    assert [carried(hero, "Drachmas") for hero in now.heroes.values()] == [11, 2, 3]
    assert now.count("food") == 1


@pytest.mark.parametrize(("amount", "count"), [(9, 5), (-9, 0), (1, 3)])
def test_a_counter_stays_between_0_and_its_most(amount, count):
    assert with_effects(f"count = {{ food = {amount} }}").count("food") == count


@pytest.mark.parametrize(
    ("effects", "before", "after"),
    [
        ("heal = 2", {"wounds": 3}, {"wounds": 1}),
        ("saved = 2", {}, {"saved": 2}),
        ("curses = -2", {"curses": 1}, {"curses": 0}),
        ('raise = "wit"', {}, {"wit": 4}),
        ('lower = "wit"', {"wit": 1, "fear": 2}, {"wit": 1, "fear": 2}),
        ('lower = "strength"', {"wounds": 8}, {"strength": 2, "wounds": 7}),
        ("mania = { rout = 2, fear = -3 }", {"fear": 1}, {"rout": 2, "fear": 0}),
        ('skill = "Omens"', {}, {"skills": ("Omens",)}),
        ("wounds = 99", {}, {"wounds": 8}),
    ],
)
def test_an_effect_on_a_sheet(effects, before, after):
    hero = with_effects(effects, heroes=[Character(**before)]).heroes[A]
    assert {name: getattr(hero, name) for name in after} == after


def test_a_foe_grows_with_the_party_up_to_54():
    battle = CARD + 'battle = { enemies = { thug = 1 }, win = "end", lose = "end" }'
    bodies = []
    for size in (1, 2, 3):
        now = opened(battle, heroes=[ANN] * size)
        bodies += [foe.hit_points for foe in contests.enemies_of(now, now.scene.battle)]
    assert bodies == [50, 53, 54]


def test_an_offer_for_the_lead_falls_on_the_lead_who_alone_can_face_it():
    offer = '{ label = "So", text = "{hero}", effects = { to = "lead", madness = 1 } }'
    heroes = (replace(ANN, madness=6), BEN)
    now = opened(CARD + f'next = "end"\noffers = [{offer}]', heroes=heroes)
    step, text = offers.take_offer(now, B, 0, ScriptedDice())
    assert (text.heroes, tuple(step.now.heroes.values())) == ((B,), heroes)
    assert [peril.hero for peril in step.now.story.perils] == [A]

    step, _ = offers.take_offer(replace(now, away=frozenset({A})), B, 0, ScriptedDice())
    assert (step.now.story.perils, step.now.heroes[A].madness) == ((), 6)


def test_nothing_is_paid_from_the_pack_of_one_who_is_away():
    choices = """choices = [
        { label = "Pay", cost = { Drachmas = 4 }, to = "end" }, { label = "Run", to = "end" },
    ]"""
    poor, less_poor = (replace(BEN, items=(Item("Drachmas", count),)) for count in (3, 4))
    now = opened(CARD + choices, heroes=(ANN, poor), away={A})
    assert [choice.is_affordable for choice in open_choices(now)] == [False, True]

    paid = way_on.choose(now.with_hero(B, less_poor), 0, ScriptedDice(), voters=[A]).now
    assert [carried(hero, "Drachmas") for hero in paid.heroes.values()] == [10, 0]


@pytest.mark.parametrize(
    ("fatal", "onward"),
    [
        ('check = { ability = "wit", success = "end", failure = "worse" }', "worse"),
        ('match = { form = "bout", against = "rat", win = "end", lose = "worse" }', "worse"),
        ('battle = { enemies = { rat = 1 }, win = "end", lose = "worse", fled = "end" }', "worse"),
        ('next = "worse"', "first"),
    ],
)
@pytest.mark.parametrize("deaths", [1, 2])
def test_when_all_die_the_next_hero_goes_on_from_the_fatal_scene(fatal, onward, deaths):
    grave = CARD + "effects = { blessings = 1, count = { food = 1 }, repeat = true }"
    now = opened(CARD + fatal, heroes=[ANN], top='if_all_die = "grave"', grave=grave, worse=END)
    for who in range(1, deaths + 1):
        now = way_on.all_have_died(killing(now, who), ScriptedDice()).now
        assert (key_of(now), now.ending, now.count("food")) == ("grave", None, 1 + who)
        now = way_on.welcome(now.with_hero(who + 1, CY), ScriptedDice()).now
        assert (now.lead, now.heroes[who + 1].blessings) == (who + 1, 1)
    assert key_of(go_on(now)) == onward


def test_an_ending_waits_for_face_it_and_stands_though_all_die_in_it():
    ending = CARD + 'end = "mixed"\neffects.night = true'
    now = opened(ending, heroes=[replace(ANN, madness=7)])
    assert now.ending is None
    faced = perils.face(now, A, ScriptedDice()).now
    assert (faced.living, faced.ending) == ([], "mixed")


def test_the_checker_spares_a_berserker_whose_fury_was_never_needed():
    """As at the table, he would have joined with his first attack."""
    episode = episode_of(first=CARD + 'battle = { enemies.rat = 1, win = "end", lose = "end" }')
    heroes = [CY, replace(BEN, madness=6)]
    play = autoplay(episode, heroes, ScriptedDice([2, 2]), RandomPlayers(SeededDice(1)))
    assert (play.last.heroes[A].deeds, play.last.heroes[B]) == (1, heroes[1])
