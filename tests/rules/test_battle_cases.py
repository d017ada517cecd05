"""Worked cases for overreach, battle and Death's Shadow, with the sums beside them.

Eteus: Body 13, Animism 4, Esoteric 3, Discord 4, Fear 1, Rout 1, Pathos 8.
The wolf: Body 12, Pathos 10.
"""

from dataclasses import replace

import pytest

from rules import READY_MADE, Forbidden, Score, ScriptedDice, Settings, berserk, check
from rules import beats as b
from rules.battle import join_and_end
from rules.battle.contest import contest, seek_vision
from rules.battle.damage import damage, heal
from rules.battle.fighter import Fighter, Stance
from rules.battle.invocation import invoke
from rules.creation import make_foe
from rules.dice import read
from rules.forbidden import Why
from rules.gm_overrides import use_overreach

ETEUS = READY_MADE["Eteus"]
WOLF = make_foe("Wolf", 12, 9, 9, pathos=10)
DISCORD, FEAR, ROUT = Score.DISCORD, Score.FEAR, Score.ROUT


def eteus(invoked=None, vision=None, spent=False, **fields):
    return Fighter(replace(ETEUS, **fields), Stance(vision, invoked, spent))


def wolf(**fields):
    return Fighter(replace(WOLF, **fields))


def changes(before, outcome):
    before = getattr(before, "character", before)
    after = outcome.character
    return {f: getattr(after, f) for f in vars(after) if getattr(after, f) != getattr(before, f)}


def why(move):
    with pytest.raises(Forbidden) as caught:
        move()
    return caught.value.why


@pytest.mark.parametrize(
    ("who", "use", "expected"),
    [
        (ETEUS, "curses", {"curses": 4}),
        (ETEUS, "wounds", {"wounds": 4}),
        (WOLF, "boost", {"boost": 4}),
        (replace(WOLF, boost=3), "boost", {"boost": 7}),  # boosts add up
    ],
)
def test_an_overreach_of_17_against_13(who, use, expected):
    assert changes(who, use_overreach(who, read(Score.BODY, 13, 17), use)) == expected


def test_the_boost_lifts_a_body_of_14_to_18():
    foe = use_overreach(make_foe("Giant", 14, 9, 9), read(Score.BODY, 13, 17), "boost").character
    assert check(foe, Score.BODY, ScriptedDice([18])).roll.target == 18


@pytest.mark.parametrize("roll", [read(Score.PATHOS, 22, 19), read(Score.BODY, 13, 5)])
def test_no_overreach_no_price(roll):
    assert why(lambda: use_overreach(ETEUS, roll, "curses")) is Why.NO_OVERREACH


DAMAGE = {
    "plain": (5, wolf(), eteus(), {"wounds": 5}, {}),
    "rage adds madness: 5 + 3": (5, wolf(), eteus(rage=1, madness=3), {"wounds": 8}, {}),
    "madness without rage adds nothing": (5, wolf(), eteus(madness=3), {"wounds": 5}, {}),
    "Rout short of a kill: 5 + 6 of 12": (5, wolf(), eteus(ROUT, rout=6), {"wounds": 11}, {}),
    "Rout tells at exactly 0": (6, wolf(), eteus(ROUT, rout=6), {"wounds": 12}, {"rout": 7}),
    "Rout tells though not needed": (20, wolf(), eteus(ROUT), {"wounds": 21}, {"rout": 2}),
    "a Rout of 0 can tell": (12, wolf(), eteus(ROUT, rout=0), {"wounds": 12}, {"rout": 1}),
    "Rout does not tell on the fallen": (1, wolf(wounds=12), eteus(ROUT), {"wounds": 14}, {}),
    "Rout telling at 18 maddens": (0, wolf(), eteus(ROUT, rout=18), {"wounds": 18}, {"madness": 1}),
    "spent Rout adds nothing": (12, wolf(), eteus(ROUT, spent=True), {"wounds": 12}, {}),
    "the attacker's Fear is idle": (5, wolf(), eteus(FEAR), {"wounds": 5}, {}),
    "Fear unneeded: 12 - 4": (12, eteus(FEAR, fear=4), wolf(), {"wounds": 8}, {}),
    "Fear tells: 13 - 4": (13, eteus(FEAR, fear=4), wolf(), {"wounds": 9, "fear": 5}, {}),
    "Fear leaves 1: 16 - 4": (16, eteus(FEAR, fear=4), wolf(), {"wounds": 12, "fear": 5}, {}),
    "Fear is not enough: 17 - 4": (17, eteus(FEAR, fear=4), wolf(), {"wounds": 13}, {}),
    "never below 0": (2, eteus(FEAR, fear=4, wounds=1), wolf(), {}, {}),
    "all at once: 5 + 2 + 3 - 4": (
        5, eteus(FEAR, fear=4), eteus(ROUT, rout=3, rage=1, madness=2), {"wounds": 6}, {},
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", DAMAGE)
def test_damage(case):
    amount, target, attacker, suffered, gained = DAMAGE[case]
    struck, striking = damage(amount, target, attacker)
    assert (changes(target, struck), changes(attacker, striking)) == (suffered, gained)
    assert struck.stance.spent is (target.stance.invoked is FEAR)
    assert striking.stance.spent is (attacker.stance.invoked is ROUT)


def test_the_fallen_and_the_dead_deal_no_damage():
    assert why(lambda: damage(3, wolf(), eteus(wounds=13))) is Why.DEATHS_DOOR
    assert why(lambda: damage(3, wolf(), eteus(dead=True))) is Why.DEAD
    assert why(lambda: damage(3, wolf(dead=True))) is Why.DEAD
    # Raging, he has 13 + 4 + 3 hit points.
    assert damage(3, wolf(), eteus(wounds=19, rage=1))[0].character.wounds == 3


def test_only_the_blow_that_crosses_0_fells():
    felled = [
        b.Fell() in damage(n, wolf(wounds=w))[0].beats for n, w in [(1, 10), (1, 11), (1, 12)]
    ]
    assert felled == [False, True, False]


def test_healing_stops_at_no_wounds():
    assert heal(replace(ETEUS, wounds=5), 2).character.wounds == 3
    assert heal(replace(ETEUS, wounds=5), 9).beats == (b.Healed(5),)
    assert why(lambda: heal(ETEUS, 1)) is Why.UNHURT


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {}),
        ({"berserker": True, "madness": 1}, {"madness": 2, "rage": 1, "prelude_done": True}),
        ({"berserker": True, "rage": 1}, {}),
        ({"berserker": True, "wounds": 13}, {}),
    ],
)
def test_joining(fields, expected):
    hero = replace(ETEUS, **fields)
    assert changes(hero, join_and_end.join(hero)) == expected


@pytest.mark.parametrize(("face", "points"), [(1, 2), (3, 0), (6, 0)])
def test_a_vision_is_fates_roll(face, points):
    hero = eteus(blessings=2, curses=2, madness=3)
    seen = seek_vision(hero, ScriptedDice([face]), contested=False)
    assert (seen.stance.vision, changes(hero, seen)) == (points, {})


def test_a_vision_comes_once_and_before_the_contest():
    dice = ScriptedDice()
    assert why(lambda: seek_vision(eteus(vision=0), dice, contested=False)) is Why.VISION_SOUGHT
    assert why(lambda: seek_vision(eteus(), dice, contested=True)) is Why.CONTEST_OVER
    assert why(lambda: seek_vision(wolf(), dice, contested=False)) is Why.FOE


def test_invoking():
    def invoking(fighter, mania, *faces, contested=False):
        return invoke(fighter, mania, ScriptedDice(faces), Settings(), contested=contested)

    assert invoking(eteus(), DISCORD).stance == Stance(invoked=DISCORD)
    assert invoking(eteus(madness=2), ROUT, 5, contested=True).character.madness == 5
    assert why(lambda: invoking(eteus(FEAR, spent=True), ROUT)) is Why.ALREADY_INVOKED
    assert why(lambda: invoking(eteus(), DISCORD, contested=True)) is Why.CONTEST_OVER
    assert why(lambda: invoking(eteus(), Score.WIT)) is Why.NOT_A_MANIA
    assert why(lambda: invoking(wolf(), ROUT)) is Why.FOE


CONTESTS = {
    "margin 6 to 3": (eteus(), [2, 7], {"saved": 3}, {}),
    "the foe wins, 1 to 6": (eteus(), [7, 4], {}, {"saved": 5}),
    "a failure is margin 0": (eteus(), [5, 18], {"saved": 3}, {}),
    "equal margins": (eteus(), [5, 7], {}, {}),
    "the exact score beats no failure": (eteus(), [8, 15], {}, {}),
    "madness first": (eteus(madness=2), [4, 2, 7], {"madness": 4, "saved": 3}, {}),
    "a 20 raises a hero's Discord, not a foe's": (eteus(), [20, 20], {"discord": 5}, {}),
    "a vision decides: 5 to 3, else 3 to 3": (
        eteus(vision=2), [5, 7], {"saved": 2, "pathos_earned": 2}, {},
    ),
    "a vision was not needed: 6 to 3, else 4 to 3": (eteus(vision=2), [4, 7], {"saved": 3}, {}),
    "a vision turns a failure: 9 against 10": (
        eteus(vision=2), [9, 12], {"saved": 1, "pathos_earned": 2}, {},
    ),
    "Discord tells: 11 against 12": (eteus(DISCORD), [11, 12], {"saved": 1, "discord": 5}, {}),
    "Discord in a draw": (eteus(DISCORD), [11, 9], {}, {}),
    "Discord in defeat": (eteus(DISCORD), [13, 9], {}, {"saved": 1}),
    "19 fails even against 26": (eteus(DISCORD, discord=18), [19, 10], {}, {}),
    "both: 10 against 14, to 2": (
        eteus(DISCORD, 2), [10, 8], {"saved": 2, "pathos_earned": 2, "discord": 5}, {},
    ),
    "no re-roll, nothing spent": (eteus(blessings=1, boost=5), [9, 10], {}, {}),
}  # fmt: skip


@pytest.mark.parametrize("case", CONTESTS)
def test_the_contest(case):
    leader, faces, ours, theirs = CONTESTS[case]
    dice = ScriptedDice(faces)
    hero, foe = contest(leader, wolf(), dice, Settings())
    assert (changes(leader, hero), changes(WOLF, foe), list(dice.faces)) == (ours, theirs, [])
    assert hero.stance.spent is (leader.stance.invoked is DISCORD)


@pytest.mark.parametrize(
    ("faces", "saved"),
    [
        ([1, 10], [3, 0, 2, 0, 2, 0]),
        ([6, 10], [1, 0, 1, 0, 0, 0]),
        ([8, 7], [0, 2, 0, 0, 0, 1]),
    ],
)
def test_the_winnings_are_dealt_out_to_the_standing_of_that_side(faces, saved):
    others = [eteus(), eteus(wounds=13), eteus(), wolf()]
    outcomes = contest(eteus(), wolf(), ScriptedDice(faces), Settings(), others)
    assert [outcome.character.saved for outcome in outcomes] == saved


def test_both_leaders_must_be_standing():
    for pair in ((eteus(wounds=13), wolf()), (eteus(), Fighter(replace(WOLF, wounds=12)))):
        assert why(lambda p=pair: contest(*p, ScriptedDice(), Settings())) is Why.DEATHS_DOOR


ENDS = {
    "the Shadow passes": ({}, None, [3], {"deeds": 1}),
    "success is the bad result": ({}, None, [4, 4], {"deeds": 1, "discord": 5}),
    "failure is the good one": ({}, None, [4, 5], {"deeds": 1}),
    "a 20 raises nothing": ({}, None, [4, 20], {"deeds": 1}),
    "a 1 raises a mania of 0, and no curse": ({"rout": 0}, ROUT, [4, 1], {"deeds": 1, "rout": 1}),
    "the highest mania": ({"rout": 9}, None, [4, 9], {"deeds": 1, "rout": 10}),
    "the first on a tie": ({"fear": 9, "rout": 9}, None, [4, 9], {"deeds": 1, "fear": 10}),
    "a barbarian re-rolls": ({"barbarian": True}, None, [6, 2], {"deeds": 1}),
    "but once": ({"barbarian": True}, None, [6, 5, 2], {"deeds": 1, "discord": 5}),
    "and not a success": ({"barbarian": True}, None, [1], {"deeds": 1}),
    "madness only after a failure": ({"madness": 2}, None, [2], {"deeds": 1}),
    "madness before the d20": ({"madness": 2}, None, [5, 1, 9], {"deeds": 1, "madness": 3}),
    "doomed by this end, he lives": ({"madness": 6}, None, [5, 6, 9], {"deeds": 1, "madness": 7}),
    "the doomed die": ({"madness": 7}, None, [], {"dead": True}),
    "Death's Door is alive": ({"wounds": 20}, None, [1], {"deeds": 1}),
    "rage lasts": ({"rage": 1}, None, [1], {"deeds": 1}),
    "the dead are left alone": ({"dead": True}, None, [], {}),
    "and so are foes": ({"kind": "foe", "madness": 7}, None, [], {}),
}


@pytest.mark.parametrize("case", ENDS)
def test_the_end(case):
    fields, mania, faces, expected = ENDS[case]
    hero, dice = replace(ETEUS, **fields), ScriptedDice(faces)
    assert changes(hero, join_and_end.see_the_end(hero, dice, Settings(), mania)) == expected
    assert not dice.faces


def test_doomed_at_a_battles_end_he_dies_at_nightfall():
    hero = join_and_end.see_the_end(replace(ETEUS, madness=6), ScriptedDice([5, 6, 9]), Settings())
    assert berserk.nightfall(hero.character, ScriptedDice()).character.dead
