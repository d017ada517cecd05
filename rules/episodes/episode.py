"""An episode as data. Scenes and the cast are referred to by their keys in the file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.action import Edge
from rules.character import Character
from rules.matches import MatchForm
from rules.scores import Score

Ending = Literal["victory", "defeat", "mixed"]
Danger = Literal["battle", "nightfall", "madness"]


@dataclass(frozen=True)
class Effects:
    """What a scene does to each living hero, in this order, the first time that it opens."""

    wounds: int
    curses: int
    blessings: int
    madness: int
    madness_check: bool
    cure: bool
    deed: str
    items: Mapping[str, int]
    rest: bool
    night: bool
    flags: tuple[str, ...]
    allies: tuple[str, ...]
    # Whether the rite is on offer.
    rite: bool


@dataclass(frozen=True)
class Branch:
    """One of a scene's choices."""

    label: str
    to: str
    only_if: str | None
    unless: str | None


@dataclass(frozen=True)
class SceneCheck:
    ability: Score
    who: Literal["all", "one"]
    skill: str
    edge: Edge | None
    overreach: Literal["wounds", "curses"] | None
    success: str
    failure: str


@dataclass(frozen=True)
class SceneMatch:
    form: MatchForm
    against: str
    win: str
    lose: str


@dataclass(frozen=True)
class SceneBattle:
    enemies: Mapping[str, int]
    per_hero: Mapping[str, int]
    fearless: bool
    deadly: bool
    win: str
    lose: str
    fled: str | None


@dataclass(frozen=True)
class Scene:
    """It has exactly one of the last six."""

    title: str
    text: str
    gm: str
    effects: Effects
    next: str | None
    choices: tuple[Branch, ...]
    check: SceneCheck | None
    match: SceneMatch | None
    battle: SceneBattle | None
    end: Ending | None


@dataclass(frozen=True)
class Episode:
    title: str
    blurb: str
    # The smallest party, and the largest.
    heroes: tuple[int, int]
    ready_made: tuple[str, ...]
    start: str
    cast: Mapping[str, Character]
    scenes: Mapping[str, Scene]

    @property
    def dangers(self) -> list[Danger]:
        """What in it can kill a hero."""
        scenes = self.scenes.values()
        effects = [scene.effects for scene in scenes]
        found: dict[Danger, bool] = {
            "battle": any(scene.battle and scene.battle.deadly for scene in scenes),
            "nightfall": any(each.night for each in effects),
            "madness": any(each.madness > 0 or each.madness_check or each.rite for each in effects),
        }
        return [danger for danger, is_there in found.items() if is_there]
