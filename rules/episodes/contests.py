"""A scene's check, match or battle: who takes part, and what its result is and costs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.action import Attempt
from rules.battle.damage import spare
from rules.battle.fight import MOST_FIGHTERS, Result
from rules.battle.join_and_end import see_the_end
from rules.character import Character
from rules.dice import Dice, Roll
from rules.episodes.effects import cast_member, short_of_a_fall
from rules.episodes.episode import Scene, SceneBattle, SceneCheck
from rules.episodes.perils import is_grave, play_peril
from rules.episodes.story import Ally, HeroId, Peril, Situation
from rules.gear import combined, skill_edge
from rules.gm_overrides import award_deed, use_overreach
from rules.matches import FORMS
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import Settings, not_deadly


def may_roll(now: Situation) -> list[HeroId]:
    """Those who may roll in the scene's check, or speak in its match."""
    contest = now.scene.check or now.scene.match
    if contest is None:
        return []
    able = now.living if now.scene.check else now.fit
    if contest.who == "lead":
        return [who for who in able if who == now.lead]
    return able


def all_roll(scene: Scene) -> bool:
    """Whether every hero rolls. Otherwise one does so for all, and becomes the lead."""
    return scene.check is not None and scene.check.who == "all"


def one_rolls_for_all(scene: Scene) -> bool:
    """Whether it is a match, or a check that one hero makes."""
    return bool(scene.check or scene.match) and not all_roll(scene)


def attempt_of(scene: Scene, hero: Character, *, prayer: bool = False) -> Attempt:
    """What this hero rolls in the scene's check or match."""
    if check := scene.check:
        return Attempt(check.ability, combined(check.edge, skill_edge(hero, check.skill)), prayer)
    form = scene.match.form if scene.match else "test"
    return Attempt(FORMS[form].score or Score.BODY, prayer=prayer)


def check_result(rolls: Sequence[Roll]) -> Result:
    """A check succeeds if at least half of those who rolled do."""
    successes = sum(roll.success for roll in rolls)
    if rolls and 2 * successes >= len(rolls):
        return "win"
    return "lose"


def match_result(lead: int) -> Result:
    """A match is won by any lead at its end. A draw loses."""
    return "win" if lead > 0 else "lose"


def pay_overreach(hero: Character, roll: Roll, check: SceneCheck) -> Outcome | None:
    """What a failed check costs its hero, if anything."""
    if check.overreach is None or hero.dead:
        return None
    amount = roll.overreach
    if check.overreach == "wounds":
        amount = short_of_a_fall(hero, amount)
    if not amount:
        return None
    return use_overreach(hero, replace(roll, overreach=amount), check.overreach)


def enemies_of(now: Situation, battle: SceneBattle) -> list[Character]:
    """Those whom this party must fight."""
    keys = Counter(battle.enemies)
    keys.update({key: count * len(now.living) for key, count in battle.per_hero.items()})
    enemies = [cast_member(now, key) for key in keys.elements()]
    return enemies[: MOST_FIGHTERS - len(now.fit)]


def allies_in_battle(now: Situation, enemies: int) -> list[Ally]:
    """The standing allies, as many as the battle has room for."""
    standing = [ally for ally in now.allies if not ally.character.down]
    return standing[: MOST_FIGHTERS - len(now.fit) - enemies]


def see_the_battle_end(
    who: HeroId,
    hero: Character,
    result: Result,
    dice: Dice,
    settings: Settings,
    *,
    deadly: bool,
    mania: Score | None = None,
) -> tuple[Outcome, list[Peril]]:
    """One living hero's part in the end of a scene's battle, and what it leaves to be faced."""
    pad = Scratchpad(hero)
    if not deadly:
        pad.follow(see_the_end(hero, dice, not_deadly(settings), mania))
        if hero.at_deaths_door:
            pad.follow(spare(pad.character))
        return pad.outcome(), []
    if hero.doomed:
        return pad.outcome(), [Peril(who, "doom")]
    pad.follow(award_deed(hero))
    perils = []
    shadow = Peril(who, "shadow", mania=mania)
    if is_grave(pad.character, shadow, settings):
        perils.append(shadow)
    else:
        pad.follow(play_peril(pad.character, shadow, settings, dice))
    if hero.at_deaths_door:
        perils.append(Peril(who, "deaths_door", field_is_held=result == "win"))
    return pad.outcome(), perils
