from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rules import Character, Forbidden, Score, ScriptedDice, berserk, check, gm_overrides, pray
from rules.action import may_burn
from rules.battle import join_and_end
from rules.battle.contest import contest
from rules.battle.damage import damage, heal
from rules.battle.fighter import Fighter, Stance
from rules.beats import dice_in
from rules.character import BOUNDS
from rules.creation import prelude
from rules.madness import madness_check
from tests.strategies import SeededDice, characters, edges, rule_settings, scores, seeds

FOE = Fighter(Character(kind="foe"))


def moves(score, edge, settings):
    """Every move, as a function from a sheet and dice to the outcomes for all concerned."""
    return [
        lambda c, d: [check(c, score, d, edge=edge, settings=settings)],
        lambda c, d: [pray(c, score, d, edge=edge, settings=settings)],
        lambda c, d: [madness_check(c, d, settings)],
        lambda c, _: [berserk.rite(c)],
        lambda c, _: [join_and_end.join(c)],
        lambda c, d: [berserk.nightfall(c, d)],
        lambda c, _: [berserk.grow(c, score)],
        lambda c, d: [prelude(c, score, d)],
        lambda c, d: [join_and_end.see_the_end(c, d, settings)],
        lambda c, d: contest(Fighter(c, Stance(3, Score.DISCORD)), FOE, d, settings),
        lambda c, _: damage(7, Fighter(c, Stance(invoked=Score.FEAR)), FOE),
        lambda c, _: [heal(c, 5)],
        lambda c, _: [gm_overrides.adjust(c, "rout", 9)],
        lambda c, _: [gm_overrides.adjust(c, "pathos", -9)],
    ]


steps = st.lists(st.tuples(st.integers(0, 13), scores, edges), min_size=10, max_size=40)


@given(characters() | characters("foe"), steps, rule_settings, seeds)
def test_numbers_stay_in_bounds_and_the_beats_hold_every_die(character, steps, settings, seed):
    dice, told = SeededDice(seed), []
    for index, score, edge in steps:
        with suppress(Forbidden):
            outcomes = moves(score, edge, settings)[index](character, dice)
            character = outcomes[0].character
            told += [(d.sides, d.face) for each in outcomes for d in dice_in(each.beats)]
        for field, (low, high) in BOUNDS[character.kind].items():
            assert low <= getattr(character, field) <= high
    assert told == dice.rolled


@given(characters(saved=st.integers(1, 5)), scores, edges, seeds)
def test_a_burn_replays_the_same_dice_and_costs_one_advantage(hero, score, edge, seed):
    dice = SeededDice(seed)
    outcome, burns = check(hero, score, dice, edge=edge), 0
    while may_burn(outcome.character, outcome.roll):
        old, burns = dice_in(outcome.beats), burns + 1
        replay = ScriptedDice([die.face for die in old], then=dice)
        outcome = check(hero, score, replay, edge=edge, burns=burns)
        assert dice_in(outcome.beats)[: len(old)] == old
        assert len(dice_in(outcome.beats)) > len(old)
    assert [(die.sides, die.face) for die in dice_in(outcome.beats)] == dice.rolled
    assert hero.saved - outcome.character.saved == max(0, burns - max(0, hero.blessings - 1))
