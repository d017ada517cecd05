"""What happens in a play with no table, as data. The figures and the transcript both read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.battle.fight import Result
from rules.beats import Beat
from rules.character import Character
from rules.dice import Roll
from rules.episodes.choices import OpenChoice, Verdict
from rules.episodes.story import HeroId, Peril, Situation
from rules.episodes.words import Words
from rules.matches import MatchForm


@dataclass(frozen=True, slots=True)
class Moment:
    # How things stand after it.
    now: Situation
    # What befell each hero in it. The blows of a battle are left out.
    beats: Mapping[HeroId, Sequence[Beat]] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True, slots=True)
class Opened(Moment):
    """A scene has opened, and had its effects."""

    # Those that were passed through, and then its own.
    keys: Sequence[str]
    deeds: Sequence[str]


@dataclass(frozen=True, slots=True)
class Joined(Moment):
    """A hero has taken the place of a dead one."""

    who: HeroId
    # As he came, before the effects of a scene that was waiting for him.
    hero: Character


@dataclass(frozen=True, slots=True)
class Faced(Moment):
    peril: Peril


@dataclass(frozen=True, slots=True)
class TookOffer(Moment):
    who: HeroId
    place: int
    text: Words


@dataclass(frozen=True, slots=True)
class TookTheRite(Moment):
    who: HeroId


@dataclass(frozen=True, slots=True)
class Voted(Moment):
    # Those that showed, with any that were too dear.
    choices: Sequence[OpenChoice]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Checked(Moment):
    rolls: Mapping[HeroId, Roll]
    result: Result


@dataclass(frozen=True, slots=True)
class Matched(Moment):
    # None if nobody was fit for it.
    who: HeroId | None
    form: MatchForm
    rival: Character
    result: Result


@dataclass(frozen=True, slots=True)
class Fought(Moment):
    heroes: Sequence[HeroId]
    enemies: Sequence[Character]
    rounds: int
    result: Result
    # Neither side could end it, which counts as a loss.
    is_stalemate: bool = False
