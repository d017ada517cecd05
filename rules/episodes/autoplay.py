"""Playing an episode with no table: rolled heroes choose at random, only attack, and never burn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from rules.action import Attempt, act
from rules.battle.damage import spare
from rules.battle.fight import Fight, Result
from rules.battle.fighter import Fighter
from rules.battle.forecast import play_out
from rules.battle.join_and_end import join, leave_to_fate, see_the_end
from rules.berserk import rite
from rules.character import MOST_RAGE, Armour, Character, Weapon
from rules.creation import roll_hero
from rules.dice import Dice, Roll
from rules.episodes import scenes
from rules.episodes.episode import (
    Effects,
    Ending,
    Episode,
    Scene,
    SceneBattle,
    SceneCheck,
    SceneMatch,
)
from rules.matches import FORMS, count_leads
from rules.scores import Score
from rules.settings import DEFAULTS, not_deadly

T = TypeVar("T")

# A play that has opened this many scenes is going round in circles.
MOST_SCENES = 1000


class PlayedOut(NamedTuple):
    # None if it did not end.
    ending: Ending | None
    deaths: int
    visited: set[str]


def rolled_hero(dice: Dice) -> Character:
    """Nine d6, a skilled weapon of 3, and armour 1."""
    hero = roll_hero("", dice).character
    return replace(hero, weapons=(Weapon("Spear", 3, "skilled"),), armour=Armour("Shield", 1))


def autoplay(episode: Episode, heroes: Sequence[Character], dice: Dice) -> PlayedOut:
    """Play an episode once, from its start."""
    party, key = _Party(episode, dice, list(heroes)), episode.start
    visited: dict[str, Scene] = {}
    for _ in range(MOST_SCENES):
        scene = episode.scenes[key]
        if key not in visited:
            visited[key] = scene
            party.meet(scene.effects)
        if scene.end or not party.living:
            return PlayedOut(scene.end or "defeat", len(heroes) - len(party.living), set(visited))
        result = party.play(scene, scenes.open_choices(scene, visited.values()))
        if not party.living:
            return PlayedOut("defeat", len(heroes), set(visited))
        key = scenes.way_on(scene, result)
    return PlayedOut(None, len(heroes) - len(party.living), set(visited))


@dataclass
class _Party:
    episode: Episode
    dice: Dice
    heroes: list[Character]
    allies: list[Character] = field(default_factory=list)

    @property
    def living(self) -> list[int]:
        return [place for place, hero in enumerate(self.heroes) if not hero.dead]

    @property
    def fit(self) -> list[int]:
        return [place for place, hero in enumerate(self.heroes) if not hero.down]

    def any_of(self, things: Sequence[T]) -> T:
        return things[self.dice.roll(len(things)) - 1]

    def meet(self, effects: Effects) -> None:
        for place in self.living:
            hero = scenes.apply_effects(self.heroes[place], effects, self.dice, DEFAULTS).character
            may_rite = effects.rite and not hero.down and hero.rage < MOST_RAGE
            takes_it = may_rite and self.any_of([True, False])
            self.heroes[place] = rite(hero).character if takes_it else hero
        self.allies += [self.episode.cast[key] for key in effects.allies]

    def play(self, scene: Scene, choices: list[int]) -> Result | int:
        if scene.check:
            return self._check(scene.check)
        if scene.match:
            return self._match(scene.match) if self.fit else "lose"
        if scene.battle:
            return self._battle(scene.battle) if self.fit else "lose"
        if not choices:
            return "win"
        votes = [(self.heroes[place], self.any_of(choices)) for place in self.living]
        return scenes.winning_choice(votes, awaited=0) or 0

    def _roll(self, place: int, attempt: Attempt) -> Roll:
        outcome = act(self.heroes[place], attempt, self.dice, DEFAULTS)
        self.heroes[place] = outcome.character
        return outcome.roll

    def _check(self, check: SceneCheck) -> Result:
        rolling = self.living if check.who == "all" else [self.any_of(self.living)]
        rolls = {place: self._roll(place, Attempt(check.ability, check.edge)) for place in rolling}
        for place, roll in rolls.items():
            if paid := scenes.pay_overreach(self.heroes[place], roll, check):
                self.heroes[place] = paid.character
        return scenes.check_result(list(rolls.values()))

    def _match(self, match: SceneMatch) -> Result:
        place, rival, terms = (
            self.any_of(self.fit),
            self.episode.cast[match.against],
            FORMS[match.form],
        )
        attempt = Attempt(terms.score or Score.BODY)
        exchanges = (
            (self._roll(place, attempt), act(rival, attempt, self.dice, DEFAULTS).roll)
            for _ in range(terms.exchanges)
        )
        return "win" if count_leads(match.form, terms.goal, exchanges).lead > 0 else "lose"

    def _battle(self, battle: SceneBattle) -> Result:
        fit, keys = self.fit, scenes.enemies_of(battle, len(self.living)).elements()
        settings = DEFAULTS if battle.deadly else not_deadly(DEFAULTS)
        heroes = [join(self.heroes[place], settings).character for place in fit]
        allies = [replace(ally, ally=True) for ally in self.allies if not ally.down]
        everyone = (*heroes, *allies, *(self.episode.cast[key] for key in keys))
        fight = Fight(
            dict(enumerate(map(Fighter, everyone), 1)), settings, fearless=battle.fearless
        )
        fight = play_out(fight, self.dice)
        result, after = fight.result or "lose", [each.character for each in fight.fighters.values()]
        self.allies = [each for each in after if each.ally]
        for place, hero in zip(fit, after, strict=False):
            self.heroes[place] = self._after_the_battle(hero, battle, result)
        return result

    def _after_the_battle(self, hero: Character, battle: SceneBattle, result: Result) -> Character:
        if not battle.deadly:
            hero = see_the_end(hero, self.dice, not_deadly(DEFAULTS)).character
            return spare(hero).character if hero.at_deaths_door else hero
        hero = see_the_end(hero, self.dice, DEFAULTS).character
        if hero.dead or not hero.at_deaths_door:
            return hero
        return leave_to_fate(hero, self.dice, field_is_held=result == "win").character
