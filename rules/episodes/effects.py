"""What the effects of a scene or an offer do, to each hero and then to the story."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from rules.battle.damage import heal
from rules.beats import Adjusted, Beat, Dealt, MadnessStopped
from rules.character import Character
from rules.creation import with_body
from rules.dice import Dice
from rules.episodes import loot
from rules.episodes.episode import HIGHEST_BODY, NO_EFFECTS, Amount, Effects
from rules.episodes.perils import meet
from rules.episodes.story import Ally, HeroId, Peril, Situation, StoryStep
from rules.gm_overrides import adjust, award_deed, mark
from rules.madness import BRINK
from rules.raising import lower_ability, raise_ability
from rules.scores import Score
from rules.scratchpad import Outcome, Scratchpad
from rules.settings import not_deadly


def apply_effects(step: StoryStep, effects: Effects, heroes: Sequence[HeroId]) -> None:
    """Have effects fall on these heroes, or else on the lead, and once on the story."""
    if effects == NO_EFFECTS:
        return
    if effects.to == "lead":
        heroes = [who for who in step.now.living if who == step.now.lead]
    for who in heroes:
        _fall_on(step, who, effects)
    if effects.deed and heroes:
        step.deeds.append(effects.deed)
    _change_the_story(step, effects)
    _change_the_allies(step, effects)


def _fall_on(step: StoryStep, who: HeroId, effects: Effects) -> None:
    step.follow(who, _wounds_curses_and_blessings(step.now.heroes[who], effects, step.dice))
    if effects.madness:
        _change_madness(step, who, effects.madness)
    if effects.madness_check:
        meet(step, Peril(who, "madness_check"))
    step.follow(who, _rewards(step.now.heroes[who], effects, step.dice))
    if effects.raised or effects.lowered or effects.mania:
        _change_scores(step, who, effects)
    step.follow(who, _gear_and_rest(step.now.heroes[who], effects))
    if effects.night:
        meet(step, Peril(who, "nightfall"))


def _wounds_curses_and_blessings(hero: Character, effects: Effects, dice: Dice) -> Outcome:
    pad = Scratchpad(hero, dice)
    _deal(pad, "wounds", short_of_a_fall(hero, _rolled(effects.wounds, dice, pad.beats)))
    _deal(pad, "curses", effects.curses)
    _deal(pad, "blessings", effects.blessings)
    return pad.outcome()


def _deal(pad: Scratchpad, what: Literal["wounds", "curses", "blessings"], amount: int) -> None:
    if amount <= 0:
        return
    pad.tell(Dealt(what, amount))
    if what == "wounds":
        pad.add(what, amount)
    else:
        pad.gain(what, amount)


def short_of_a_fall(hero: Character, wounds: int) -> int:
    """Wounds from a scene or its check never take the last hit point."""
    return max(0, min(wounds, hero.hit_points - 1))


def _rolled(amount: Amount, dice: Dice, beats: list[Beat]) -> int:
    """An amount as a number. Any dice that it takes are added to `beats`."""
    if isinstance(amount, int):
        return amount
    thrown = amount.roll(dice)
    beats.extend(thrown)
    return amount.total(thrown)


def _change_madness(step: StoryStep, who: HeroId, amount: int) -> None:
    hero = step.now.heroes[who]
    eases = amount < 0 and hero.madness > 0
    deepens = amount > 0 and not hero.doomed
    if eases or deepens:
        _short_of_doom(step, who, adjust(hero, "madness", amount, not_deadly(step.now.settings)))


def _short_of_doom(step: StoryStep, who: HeroId, outcome: Outcome) -> None:
    """Take over an outcome in which madness stopped at 6. The seventh point waits to be faced."""
    untold = (MadnessStopped(), Adjusted("madness", BRINK, BRINK))
    beats = tuple(beat for beat in outcome.beats if beat not in untold)
    step.follow(who, Outcome(outcome.character, beats))
    if MadnessStopped() in outcome.beats:
        meet(step, Peril(who, "seventh_point"))


def _rewards(hero: Character, effects: Effects, dice: Dice) -> Outcome:
    pad = Scratchpad(hero, dice)
    if effects.cure and hero.berserker:
        pad.follow(mark(pad.character, "cured"))
    if effects.deed:
        pad.follow(award_deed(pad.character))
    for name, amount in effects.items.items():
        loot.add_items(pad, name, _rolled(amount, dice, pad.beats))
    if hero.wounds and (healing := _rolled(effects.heal, dice, pad.beats)) > 0:
        pad.follow(heal(pad.character, healing))
    if effects.saved:
        pad.follow(adjust(pad.character, "saved", effects.saved))
    if effects.curses < 0 and hero.curses:
        pad.follow(adjust(pad.character, "curses", effects.curses))
    return pad.outcome()


def _change_scores(step: StoryStep, who: HeroId, effects: Effects) -> None:
    pad = Scratchpad(step.now.heroes[who], settings=not_deadly(step.now.settings))
    if effects.raised:
        raise_ability(pad, effects.raised)
    if effects.lowered:
        lower_ability(pad, effects.lowered)
    for mania, amount in effects.mania.items():
        if amount > 0 or (amount < 0 and getattr(pad.character, mania)):
            pad.follow(adjust(pad.character, mania, amount, pad.settings))
    _short_of_doom(step, who, pad.outcome())


def _gear_and_rest(hero: Character, effects: Effects) -> Outcome:
    pad = Scratchpad(hero)
    if effects.skill:
        loot.add_skill(pad, effects.skill)
    if effects.weapon:
        loot.add_weapon(pad, effects.weapon)
    if effects.armour:
        loot.add_armour(pad, effects.armour)
    if effects.rest and hero.wounds:
        pad.follow(heal(pad.character, hero.wounds))
    return pad.outcome()


def _change_the_story(step: StoryStep, effects: Effects) -> None:
    for counter, amount in effects.count.items():
        count = step.now.count(counter) + _rolled(amount, step.dice, step.own_beats)
        step.now = step.now.with_count(counter, count)
    for flag in effects.unflag:
        step.now = step.now.with_flag(flag, is_set=False)
    for flag in effects.flags:
        step.now = step.now.with_flag(flag, is_set=True)


def _change_the_allies(step: StoryStep, effects: Effects) -> None:
    allies = [ally for ally in step.now.allies if ally.key not in effects.dismiss]
    if effects.rest:
        allies = [_rested(ally) for ally in allies]
    if effects.allies:
        allies = _joined_by(step.now, allies, effects.allies)
    if tuple(allies) != step.now.allies:
        step.now = replace(step.now, allies=tuple(allies))


def _rested(ally: Ally) -> Ally:
    if ally.character.down:
        return ally
    return ally._replace(character=replace(ally.character, wounds=0))


def _joined_by(now: Situation, allies: list[Ally], keys: Iterable[str]) -> list[Ally]:
    """One who is present is not added again. One who has fallen gives up the place."""
    wanted = Counter(keys)
    staying = [ally for ally in allies if not (ally.key in wanted and ally.character.down)]
    missing = wanted - Counter(ally.key for ally in staying)
    joining = [Ally(key, replace(cast_member(now, key), ally=True)) for key in missing.elements()]
    return [*staying, *joining]


def cast_member(now: Situation, key: str) -> Character:
    """One of the cast, with the Body that a party of this size calls for."""
    foe = now.episode.cast[key]
    growth = now.episode.body_per_hero.get(key, 0) * max(0, len(now.living) - 1)
    if not growth:
        return foe
    return with_body(foe, min(HIGHEST_BODY, foe.total(Score.BODY) + growth))
