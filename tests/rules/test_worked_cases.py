import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules import Character, Forbidden, Score, ScriptedDice, Settings, berserk, check, pray
from rules.beats import dice_in
from rules.creation import prelude
from rules.madness import madness_check

WORKED = json.loads((Path(__file__).parents[1] / "fixtures/rule-cases.json").read_text("utf-8"))


def play(hero, move, dice, settings):
    score = Score(move["ability"]) if "ability" in move else None
    options = {"edge": move.get("edge"), "burns": move.get("burns", 0), "settings": settings}
    return {
        "check": lambda: check(hero, score, dice, **options),
        "pray": lambda: pray(hero, score, dice, **options),
        "madness": lambda: madness_check(hero, dice, settings),
        "rite": lambda: berserk.rite(hero),
        "fury": lambda: berserk.fury(hero),
        "night": lambda: berserk.nightfall(hero, dice),
        "grow": lambda: berserk.grow(hero, score),
        "prelude": lambda: prelude(hero, score, dice),
    }[move["do"]]()


@pytest.mark.parametrize("case", WORKED["cases"], ids=lambda case: case["name"])
def test_worked_case(case):
    hero = Character(**WORKED["base"] | case["hero"])
    dice = ScriptedDice(case.get("dice", ()))
    settings = Settings(**case.get("settings", {}))
    if case.get("refused"):
        with pytest.raises(Forbidden):
            play(hero, case["move"], dice, settings)
        return
    outcome = play(hero, case["move"], dice, settings)
    assert outcome.character == replace(hero, **case["changes"])
    assert [die.face for die in dice_in(outcome.beats)] == case["dice"]
    if "success" in case:
        assert outcome.roll.success is case["success"]
