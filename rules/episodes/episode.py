"""An episode as data. Scenes, counters and the cast are referred to by their keys in the file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rules.action import Edge
from rules.character import Armour, Character, Weapon
from rules.episodes.conditions import ALWAYS, Conditions, Knows, OfTheLead, SheetNumber
from rules.free_dice import Throw
from rules.matches import MatchForm
from rules.names import fold
from rules.scores import Score

Ending = Literal["victory", "defeat", "mixed"]
Danger = Literal["battle", "nightfall", "madness"]
Mania = Literal["discord", "fear", "rout"]
# A number, or dice that are rolled for it.
Amount = int | Throw
# So many of each item.
Price = Mapping[str, int]

HIGHEST_COUNT = 999_999
HIGHEST_BODY = 54


@dataclass(frozen=True, kw_only=True)
class Effects:
    """What a scene or an offer does, in this order."""

    # In a scene, they fall on the party or on the lead alone. In an offer, the party is its taker.
    to: Literal["party", "lead"] = "party"
    # Whether they come on every visit, and not only on the first.
    repeat: bool = False

    wounds: Amount = 0
    # Below 0 it lifts them, after `saved`.
    curses: int = 0
    blessings: int = 0
    madness: int = 0
    madness_check: bool = False
    cure: bool = False
    deed: str = ""
    items: Mapping[str, Amount] = field(default_factory=dict)
    heal: Amount = 0
    saved: int = 0
    raised: Score | None = None
    lowered: Score | None = None
    mania: Mapping[Mania, int] = field(default_factory=dict)
    skill: str = ""
    weapon: Weapon | None = None
    armour: Armour | None = None
    count: Mapping[str, Amount] = field(default_factory=dict)
    unflag: tuple[str, ...] = ()
    dismiss: tuple[str, ...] = ()
    rest: bool = False
    night: bool = False
    flags: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    # Whether the rite is on offer.
    rite: bool = False

    @property
    def can_madden(self) -> bool:
        # A mania that passes 18 adds madness, and a raised ability can raise its mania.
        raises_a_mania = self.raised is not None or any(each > 0 for each in self.mania.values())
        return self.madness > 0 or self.madness_check or self.rite or raises_a_mania


NO_EFFECTS = Effects()


@dataclass(frozen=True)
class Branch:
    """One of a scene's choices."""

    label: str
    to: str
    conditions: Conditions = ALWAYS
    cost: Price = field(default_factory=dict)


@dataclass(frozen=True)
class Paragraph:
    text: str
    conditions: Conditions = ALWAYS


@dataclass(frozen=True, kw_only=True)
class ForkLine:
    """It has a scene to go `to`, or a deck to `draw` from."""

    to: str | None = None
    draw: str | None = None
    conditions: Conditions = ALWAYS
    # In 6.
    chance: int | None = None


@dataclass(frozen=True)
class OfferCheck:
    ability: Score
    skill: str = ""


@dataclass(frozen=True)
class OfferResult:
    text: str = ""
    effects: Effects = NO_EFFECTS


@dataclass(frozen=True, kw_only=True)
class Offer:
    """Something that each player may take for their own hero."""

    label: str
    conditions: Conditions = ALWAYS
    cost: Price = field(default_factory=dict)
    once: bool = False
    check: OfferCheck | None = None
    success: OfferResult = OfferResult()
    failure: OfferResult = OfferResult()


@dataclass(frozen=True, kw_only=True)
class SceneCheck:
    ability: Score
    who: Literal["all", "one", "lead"] = "all"
    skill: str = ""
    edge: Edge | None = None
    overreach: Literal["wounds", "curses"] | None = None
    success: str
    failure: str


@dataclass(frozen=True, kw_only=True)
class SceneMatch:
    form: MatchForm
    against: str
    who: Literal["one", "lead"] = "one"
    win: str
    lose: str


@dataclass(frozen=True, kw_only=True)
class SceneBattle:
    enemies: Mapping[str, int] = field(default_factory=dict)
    per_hero: Mapping[str, int] = field(default_factory=dict)
    fearless: bool = False
    deadly: bool = True
    win: str
    lose: str
    fled: str | None = None


@dataclass(frozen=True)
class Casting:
    """How a scene picks its lead. `of` is None for a random one."""

    by: Literal["highest", "lowest", "random"]
    of: Score | SheetNumber | None = None


@dataclass(frozen=True, kw_only=True)
class Scene:
    title: str = ""
    # With none, the scene is passed through.
    text: str = ""
    again: str = ""
    also: tuple[Paragraph, ...] = ()
    gm: str = ""
    chapter: str = ""
    lead: Casting | None = None
    # The deck that it is in, and when it may be drawn.
    deck: str | None = None
    conditions: Conditions = ALWAYS
    effects: Effects = NO_EFFECTS
    offers: tuple[Offer, ...] = ()
    picks: int | None = None

    # It has one way on. Only the scene of `if_all_die` may have none.
    next: str | None = None
    fork: tuple[ForkLine, ...] = ()
    choices: tuple[Branch, ...] = ()
    check: SceneCheck | None = None
    match: SceneMatch | None = None
    battle: SceneBattle | None = None
    end: Ending | None = None

    @property
    def all_effects(self) -> Iterator[Effects]:
        """Its own, and then those of its offers."""
        yield self.effects
        for offer in self.offers:
            yield offer.success.effects
            yield offer.failure.effects

    @property
    def all_conditions(self) -> Iterator[Conditions]:
        yield self.conditions
        for part in (self.also, self.offers, self.fork, self.choices):
            yield from (each.conditions for each in part)

    @property
    def waits_for_all(self) -> bool:
        """Whether each hero has something to decide here, before the party goes on."""
        offers_the_rite = self.effects.rite and bool(self.next or self.fork or self.choices)
        return bool(self.offers) or offers_the_rite


@dataclass(frozen=True, kw_only=True)
class Counter:
    # With none, no card shows it.
    name: str = ""
    start: int = 0
    most: int = HIGHEST_COUNT


@dataclass(frozen=True, kw_only=True, eq=False)
class Episode:
    """A game stores the places of its scenes, flags and counters, so their order is fixed."""

    title: str
    blurb: str = ""
    # How long it takes to play, in its author's words.
    length: str = ""
    # The smallest party, and the largest.
    heroes: tuple[int, int] = (1, 6)
    ready_made: tuple[str, ...] = ()
    start: str
    if_all_die: str | None = None
    counters: Mapping[str, Counter] = field(default_factory=dict)
    cast: Mapping[str, Character] = field(default_factory=dict)
    # For those of the cast who grow with the party.
    body_per_hero: Mapping[str, int] = field(default_factory=dict)
    scenes: Mapping[str, Scene]

    @cached_property
    def scene_keys(self) -> tuple[str, ...]:
        return tuple(self.scenes)

    @cached_property
    def scene_places(self) -> Mapping[str, int]:
        return {key: place for place, key in enumerate(self.scenes)}

    def scene_at(self, place: int) -> Scene:
        return self.scenes[self.scene_keys[place]]

    @cached_property
    def cast_keys(self) -> tuple[str, ...]:
        return tuple(self.cast)

    @cached_property
    def has_a_battle(self) -> bool:
        return any(scene.battle for scene in self.scenes.values())

    @cached_property
    def counter_places(self) -> Mapping[str, int]:
        return {key: place for place, key in enumerate(self.counters)}

    @cached_property
    def flag_places(self) -> Mapping[str, int]:
        """Each flag, in the order in which the file first sets them."""
        flags = dict.fromkeys(flag for effects in self._effects for flag in effects.flags)
        return {flag: place for place, flag in enumerate(flags)}

    @cached_property
    def decks(self) -> Mapping[str, list[str]]:
        """The keys of the scenes in each deck."""
        decks = defaultdict(list)
        for key, scene in self.scenes.items():
            if scene.deck is not None:
                decks[scene.deck].append(key)
        return dict(decks)

    @cached_property
    def dangers(self) -> list[Danger]:
        """What in it can kill a hero."""
        dangers: list[Danger] = []
        if any(scene.battle and scene.battle.deadly for scene in self.scenes.values()):
            dangers.append("battle")
        if any(effects.night for effects in self._effects):
            dangers.append("nightfall")
        if any(effects.can_madden for effects in self._effects):
            dangers.append("madness")
        return dangers

    @cached_property
    def skills(self) -> list[str]:
        """The skills that its checks and conditions ask for."""
        asked = (skill for scene in self.scenes.values() for skill in _skills_asked(scene))
        return list({fold(skill): skill for skill in asked if skill}.values())

    @property
    def _effects(self) -> Iterator[Effects]:
        return (effects for scene in self.scenes.values() for effects in scene.all_effects)


def _skills_asked(scene: Scene) -> Iterator[str]:
    if scene.check:
        yield scene.check.skill
    yield from (offer.check.skill for offer in scene.offers if offer.check)
    for conditions in scene.all_conditions:
        for condition in conditions.only_if:
            asked = condition
            if isinstance(condition, OfTheLead):
                asked = condition.condition
            if isinstance(asked, Knows):
                yield asked.skill
