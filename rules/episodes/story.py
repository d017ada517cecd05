"""How far a story has got, and all that it can see of the party."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from rules.beats import Beat, LotCast
from rules.character import Character
from rules.dice import Dice, Die
from rules.episodes.episode import Ending, Episode, Scene
from rules.references import CharacterId
from rules.scores import Score
from rules.scratchpad import Outcome
from rules.settings import DEFAULTS, Settings

HeroId = CharacterId

PerilKind = Literal["seventh_point", "madness_check", "nightfall", "doom", "shadow", "deaths_door"]


@dataclass(frozen=True, slots=True)
class Peril:
    """Something that can kill or doom a hero, and so waits for their player to face it."""

    hero: HeroId
    kind: PerilKind
    # At Death's Door, a held field re-rolls one failure.
    field_is_held: bool = False
    # The mania that a GM has named for the Shadow.
    mania: Score | None = None


@dataclass(frozen=True, slots=True)
class Pick:
    """An offer that a hero has taken."""

    hero: HeroId
    scene: int
    offer: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    """It is stored. It knows the file's things by their places, and so holds no author's words."""

    # None while the party gathers.
    scene: int | None = None
    # How often each scene has opened, in the order of their first visits.
    visits: Mapping[int, int] = field(default_factory=dict)
    flags: tuple[int, ...] = ()
    counters: tuple[int, ...] = ()
    lead: HeroId | None = None
    perils: tuple[Peril, ...] = ()
    # The offers taken in this visit, and all those taken that come only once.
    picks: tuple[Pick, ...] = ()
    used_up: tuple[Pick, ...] = ()
    # While the scene of `if_all_die` is open: where they died, and whether nobody has joined yet.
    fatal_scene: int | None = None
    needs_a_hero: bool = False

    @property
    def visit(self) -> int:
        """Which visit to its scene this is."""
        if self.scene is None:
            return 0
        return self.visits.get(self.scene, 0)


class Ally(NamedTuple):
    # Its key in the cast.
    key: str
    character: Character
    # The table's name for it. One that has only just joined has none.
    id: int | None = None


@dataclass(frozen=True)
class Situation:
    """A story, and the party that it is told about."""

    episode: Episode
    story: Story
    # In the order of joining, the dead included.
    heroes: Mapping[HeroId, Character]
    allies: tuple[Ally, ...] = ()
    away: frozenset[HeroId] = frozenset()
    settings: Settings = DEFAULTS

    @property
    def scene(self) -> Scene:
        if self.story.scene is None:
            raise LookupError("the story has not begun")
        return self.episode.scene_at(self.story.scene)

    @cached_property
    def living(self) -> list[HeroId]:
        return [who for who, hero in self.heroes.items() if not (hero.dead or hero.retired)]

    @property
    def fit(self) -> list[HeroId]:
        return [who for who in self.living if not self.heroes[who].down]

    @property
    def here(self) -> list[HeroId]:
        """The living who are not away."""
        return [who for who in self.living if who not in self.away]

    def here_or_else(self, some: Sequence[HeroId]) -> list[HeroId]:
        """Those of these heroes who are not away or, if all are, all of them."""
        return [who for who in some if who not in self.away] or list(some)

    @property
    def lead(self) -> HeroId:
        """The hero whom the story is looking at. With nobody alive, it is the last who led."""
        if self.living and self.story.lead not in self.living:
            return self.greatest_in_pathos(self.here_or_else(self.living))
        return self.story.lead or 0

    def greatest_in_pathos(self, some: Sequence[HeroId]) -> HeroId:
        """Of several alike, the first to have joined."""
        joined = [who for who in self.heroes if who in some]
        return max(joined, key=lambda who: self.heroes[who].score(Score.PATHOS))

    @property
    def ending(self) -> Ending | None:
        """How the story has ended, once nothing is left to face."""
        if self.story.scene is None or self.story.perils:
            return None
        if self.scene.end:
            return self.scene.end
        if not self.living and self.episode.if_all_die is None:
            return "defeat"
        return None

    def has_flag(self, flag: str) -> bool:
        return self.episode.flag_places.get(flag) in self.story.flags

    def count(self, counter: str) -> int:
        return self.story.counters[self.episode.counter_places[counter]]

    def with_story(self, story: Story) -> "Situation":
        # Not by `replace`, which takes several times as long: the checker is here all the time.
        return Situation(self.episode, story, self.heroes, self.allies, self.away, self.settings)

    def with_hero(self, who: HeroId, hero: Character) -> "Situation":
        heroes = {**self.heroes, who: hero}
        return Situation(self.episode, self.story, heroes, self.allies, self.away, self.settings)

    def with_lead(self, who: HeroId | None) -> "Situation":
        """With None, the lead stays as it is."""
        if who is None or who == self.story.lead:
            return self
        return self.with_story(replace(self.story, lead=who))

    def with_flag(self, flag: str, *, is_set: bool) -> "Situation":
        place = self.episode.flag_places.get(flag)
        flags = {each for each in self.story.flags if each != place}
        if is_set and place is not None:
            flags.add(place)
        return self.with_story(replace(self.story, flags=tuple(sorted(flags))))

    def with_count(self, counter: str, count: int) -> "Situation":
        """A counter stops at 0, and at its most."""
        counters = list(self.story.counters)
        most = self.episode.counters[counter].most
        counters[self.episode.counter_places[counter]] = max(0, min(most, count))
        return self.with_story(replace(self.story, counters=tuple(counters)))


@dataclass
class StoryStep:
    """What one move does to a story. Rules that chain hand it on, as they do a Scratchpad."""

    now: Situation
    dice: Dice
    beats: dict[HeroId, list[Beat]] = field(default_factory=dict)
    # The story's own dice: for draws, chances and counters.
    own_beats: list[Beat] = field(default_factory=list)
    # The keys of the scenes that it opened, with those that were passed through.
    opened: list[str] = field(default_factory=list)
    deeds: list[str] = field(default_factory=list)
    # Whether its lead has rolled for all or met an `if`, and so stays the lead even if away.
    is_about_its_lead: bool = False

    def turn_to(self, who: HeroId | None) -> None:
        """Make this hero the lead of the scenes that follow. With None, nothing changes."""
        if who is not None:
            self.now = self.now.with_lead(who)
            self.is_about_its_lead = True

    def follow(self, who: HeroId, outcome: Outcome) -> None:
        """Take over what a rule has done to one hero."""
        self.beats.setdefault(who, []).extend(outcome.beats)
        if outcome.character is not self.now.heroes[who]:
            self.now = self.now.with_hero(who, outcome.character)

    def set_story(self, story: Story) -> None:
        self.now = self.now.with_story(story)

    def cast_lot(self, sides: int) -> int:
        """Roll one of the story's own dice. One side needs no die."""
        if sides == 1:
            return 1
        die = Die(sides, self.dice.roll(sides))
        self.own_beats.append(LotCast(die))
        return die.face
