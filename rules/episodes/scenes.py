"""The rules of a scene: what it does as it opens, how it is settled, and where that leads."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, cast

from rules.battle.damage import heal
from rules.battle.fight import Result
from rules.beats import Dealt
from rules.berserk import awaits_nightfall, nightfall
from rules.character import Character
from rules.dice import Dice, Roll
from rules.episodes.conditions import FlagIsSet
from rules.episodes.episode import Effects, Scene, SceneBattle, SceneCheck
from rules.gear import MOST_KINDS, MOST_OF_A_KIND, count_of, with_count
from rules.gm_overrides import adjust, award_deed, mark, use_overreach
from rules.madness import check_madness_if_due
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import Settings


def apply_effects(
    hero: Character,
    effects: Effects,
    dice: Dice,
    settings: Settings,
    *,
    was_absent: bool = False,
    key: Callable[[str], str] = str.casefold,
) -> Outcome:
    """Open a scene on one living hero. One who was absent is spared its madness and nightfall.

    Items whose names have the same `key` are of one kind.
    """
    pad = Scratchpad(hero, dice, settings)

    def follow(outcome: Outcome) -> None:
        pad.character = outcome.character
        pad.beats += outcome.beats

    _deal(pad, "wounds", cast("int", effects.wounds))
    _deal(pad, "curses", effects.curses)
    _deal(pad, "blessings", effects.blessings)
    eases, deepens = effects.madness < 0 < hero.madness, effects.madness > 0 and not hero.doomed
    if eases or (deepens and not was_absent):
        follow(adjust(pad.character, "madness", effects.madness))
    if effects.madness_check and not was_absent:
        check_madness_if_due(pad)
    if effects.cure and hero.berserker:
        follow(mark(pad.character, "cured"))
    if effects.deed:
        follow(award_deed(pad.character))
    for name, count in effects.items.items():
        pad.character = _with_loot(pad.character, name, cast("int", count), key)
    if effects.rest and pad.character.wounds:
        follow(heal(pad.character, pad.character.wounds))
    if effects.night and not was_absent and awaits_nightfall(pad.character):
        follow(nightfall(pad.character, dice))
    return pad.outcome()


def _deal(pad: Scratchpad, what: Literal["wounds", "curses", "blessings"], amount: int) -> None:
    if amount := _short_of_a_fall(pad.character, amount) if what == "wounds" else amount:
        pad.add(what, amount)
        pad.tell(Dealt(what, amount))


def _short_of_a_fall(hero: Character, wounds: int) -> int:
    """Wounds from a scene or its check never take the last hit point."""
    return max(0, min(wounds, hero.hit_points - 1))


def _with_loot(hero: Character, name: str, count: int, key: Callable[[str], str]) -> Character:
    """A hero with no room for another kind goes without."""
    name = next((each.name for each in hero.items if key(each.name) == key(name)), name)
    looted = with_count(hero, name, min(MOST_OF_A_KIND, count_of(hero, name) + count))
    return looted if len(looted.items) <= MOST_KINDS else hero


def open_choices(scene: Scene, visited: Iterable[Scene]) -> list[int]:
    """The places of the choices that show. If a GM's jump has left none, all do."""
    flags = {FlagIsSet(flag) for each in visited for flag in each.effects.flags}
    places = [
        place
        for place, choice in enumerate(scene.choices)
        if all(each in flags for each in choice.conditions.only_if)
        and not any(each in flags for each in choice.conditions.unless)
    ]
    return places or list(range(len(scene.choices)))


def winning_choice(votes: Sequence[tuple[Character, int]], awaited: int) -> int | None:
    """That of more than half or, once none is awaited, of most. Pathos settles a tie."""
    counts = Counter(choice for _, choice in votes)
    most = max(counts.values(), default=0)
    if not votes or (awaited and 2 * most <= len(votes) + awaited):
        return None
    tied = (vote for vote in votes if counts[vote[1]] == most)
    return max(tied, key=lambda vote: vote[0].score(Score.PATHOS))[1]


def check_result(rolls: Sequence[Roll]) -> Result:
    """A check succeeds if at least half of those who rolled do."""
    return "win" if rolls and 2 * sum(roll.success for roll in rolls) >= len(rolls) else "lose"


def pay_overreach(hero: Character, roll: Roll, check: SceneCheck) -> Outcome | None:
    """What a failed check costs its hero, if anything."""
    if check.overreach is None or hero.dead:
        return None
    amount = (
        _short_of_a_fall(hero, roll.overreach) if check.overreach == "wounds" else roll.overreach
    )
    return use_overreach(hero, replace(roll, overreach=amount), check.overreach) if amount else None


def enemies_of(battle: SceneBattle, party: int) -> Counter[str]:
    """How many of each of the cast a party of this size must fight."""
    return Counter(battle.enemies) + Counter({k: n * party for k, n in battle.per_hero.items()})


def way_on(scene: Scene, result: Result | int) -> str:
    """The key of the scene that follows a result, or the choice at this place."""
    if isinstance(result, int):
        return scene.choices[result].to
    if scene.check:
        return scene.check.success if result == "win" else scene.check.failure
    if result == "fled" and scene.battle and scene.battle.fled:
        return scene.battle.fled
    if contest := scene.battle or scene.match:
        return contest.win if result == "win" else contest.lose
    return scene.next or ""
