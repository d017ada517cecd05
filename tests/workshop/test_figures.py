"""The figures of a story, held against its exact odds."""

import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from bot.cards.workshop.findings import snags_of
from rules.character import Armour, Character, Weapon
from rules.episodes.figures import Share
from rules.episodes.loops import loops_among
from tests.workshop.stories import CIRCLE, END, NIKON, SIEGE, choices, doomed, figures_for, story

ODDS = story(
    "heroes = [1, 1]\n[counters.loot]",
    crossroads=choices("cliff", "marsh"),
    cliff='check = { ability = "agility", success = "top", failure = "fall" }',
    marsh='#\nfork = [{ chance = 1, to = "fall" }, { draw = "bog" }, { to = "nowhere" }]',
    reeds='deck = "bog"\nnext = "top"',
    mud='deck = "bog"\nnext = "wet"',
    top=f'effects = {{ count = {{ loot = "d6" }} }}\n{END}',
    fall='end = "defeat"',
    wet='end = "mixed"',
    nowhere='end = "defeat"',
)


def agrees(share, exact):
    """Within four standard errors."""
    return abs(share.value - exact) <= 4 * math.sqrt(exact * (1 - exact) / share.whole)


def test_a_small_story_has_its_exact_odds():
    figures = figures_for(ODDS, 4000, NIKON)
    half, climbs, draws = Fraction(1, 2), Fraction(4, 6), Fraction(5, 6)
    victory = half * climbs + half * draws * half
    cliff, marsh = figures.choices["crossroads"]
    expected = [
        (figures.endings["victory"], victory),
        (figures.endings["mixed"], half * draws * half),
        (figures.endings["defeat"], half * (1 - climbs) + half * (1 - draws)),
        (figures.last_scenes["top"], victory),
        (figures.scenes["crossroads"], 1),
        (figures.scenes["marsh"], half),
        (figures.scenes["reeds"], half * draws * half),
        (figures.decks["bog"], half * draws),
        (figures.steps["cliff", "fall"], half * (1 - climbs)),
        (cliff.taken, half),
        (cliff.victory, climbs),
        (marsh.victory, draws * half),
        (figures.deaths, 0),
        (Share(figures.counters["loot"][0], 4000), 1 - victory),
        *((Share(figures.counters["loot"][face], 4000), victory / 6) for face in range(1, 7)),
    ]
    assert [(share, exact) for share, exact in expected if not agrees(share, exact)] == []
    assert figures.never_reached == ["nowhere"]
    assert (figures.scenes_shown, figures.loops) == (
        3 - (figures.steps["marsh", "fall"].part / 4000),
        [],
    )


def test_a_hero_chooses_evenly_among_the_offers_and_stopping():
    offers = 'offers = [{ label = "Eat", text = "Yum." }, { label = "Nap", text = "Zzz." }]'
    one_pick = figures_for(story(inn=f'{offers}\npicks = 1\nnext = "out"', out=END), 1500, NIKON)
    three = figures_for(story(inn=f'{offers}\nnext = "out"', out=END), 1500, NIKON)
    assert agrees(one_pick.offers["inn"][0].taken, Fraction(1, 3))
    # At once, or after one nap, or after two.
    assert agrees(three.offers["inn"][0].taken, Fraction(1, 3) + Fraction(1, 9) + Fraction(1, 27))


def test_each_battle_has_its_own_wins_and_deaths():
    champion = Character(
        name="Champion",
        strength=6,
        stamina=6,
        agility=6,
        weapons=(Weapon("Axe", 9, "skilled"),),
        armour=Armour("Plate", 9),
    )
    text = story(
        'heroes = [2, 2]\n[cast.rat]\nname = "Rat"\nbody = 3\nweapon = 0\n'
        '[cast.giant]\nname = "Giant"\nbody = 54\nweapon = 9\narmour = 9',
        cellar='battle = { enemies = { rat = 1 }, win = "hill", lose = "lost" }',
        hill="battle = { enemies = { giant = 20 }, fearless = true, deadly = false, "
        'win = "later", lose = "lost" }',
        later='battle = { enemies = { rat = 1 }, win = "lost", lose = "lost" }',
        lost='end = "defeat"',
    )
    figures = figures_for(text, 20, champion, doomed("Marked"))
    cellar, hill, later = figures.battles.values()
    # The doomed die at the end of their first deadly battle.
    assert (cellar.wins, cellar.deaths) == (Share(20, 20), Share(20, 40))
    assert (hill.wins, hill.deaths) == (Share(0, 20), Share(0, 20))
    assert later.wins.value is None
    assert (figures.deaths, figures.deaths_in) == (Share(20, 40), {"cellar": Share(20, 40)})


def test_the_dead_are_replaced_where_the_story_goes_on():
    text = story(
        'heroes = [1, 1]\nif_all_die = "ranks"',
        dusk='effects = { night = true }\nnext = "sea"',
        ranks="",
        sea=END,
    )
    figures = figures_for(text, 5, doomed("Marked"))
    assert figures.endings["victory"] == Share(5, 5)
    assert (figures.deaths, figures.deaths_in) == (Share(5, 10), {"dusk": Share(5, 10)})


def test_a_story_that_never_ends_is_given_up_and_its_loop_is_named():
    figures = figures_for(CIRCLE, 1000)
    [loop] = figures.loops
    assert (figures.was_given_up, figures.endless.value) == (True, 1)
    assert figures.plays < 20
    assert (loop.scenes, loop.endless) == (["mill", "wheel"], figures.endless)


def test_a_battle_that_nobody_can_end_counts_as_lost_and_is_named():
    figures = figures_for(SIEGE, 6, size=20)
    battle = figures.battles["siege"]
    assert 0 < battle.stalemates.part <= figures.endings["defeat"].part
    assert "“siege” was undecided after 50 rounds" in snags_of([figures])[0]


def test_a_play_is_given_up_sooner_when_its_scenes_are_more_work():
    offers = ", ".join(f'{{ label = "Ware {n}", text = "Sold." }}' for n in range(25))
    text = CIRCLE.replace('next = "wheel"', f'next = "wheel"\noffers = [{offers}]\npicks = 25')
    [loop] = figures_for(text, 1).loops
    assert loop.most_visits < 400


def test_a_loop_that_ends_is_named_with_its_visits():
    figures = figures_for(CIRCLE.replace("laps = 1 }", "laps = 1 }, repeat = true"), 3)
    assert figures.loops == [(["mill", "wheel"], 2, Share(0, 3))]


@given(st.sets(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=12))
def test_a_loop_is_all_that_lead_to_each_other(steps):
    leads = set(steps)
    for _ in range(3):
        leads |= {(a, d) for a, b in leads for c, d in leads if b == c}
    expected = {
        frozenset(b for b in "abcdef" if {(a, b), (b, a)} <= leads) for a, end in leads if a == end
    }
    assert set(map(frozenset, loops_among(sorted(steps)))) == expected
