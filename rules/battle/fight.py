"""A fight as one value: who is in it, who has acted, whom each goes for, and who has won."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from rules.action import Attempt
from rules.battle.fighter import Fighter, Side
from rules.beats import Beat, Fell, Marked, last_roll
from rules.settings import DEFAULTS, Settings

EventKind = Literal[
    "join", "fury", "attack", "pass", "burn", "damage", "foes_turn", "round",
    "withdraw", "aim", "vision", "invoke", "contest",
]  # fmt: skip
# These use up the turn of the fighter who comes first in them.
TURNS = ("attack", "pass")


class Hit(NamedTuple):
    """An attack that has succeeded, and waits for the table to name its damage."""

    by: int
    target: int
    round: int


class FightEvent(NamedTuple):
    """One thing that happens in a fight. A move may bring several."""

    kind: EventKind
    # Each fighter that it touches, with their beats.
    parts: tuple[tuple[int, tuple[Beat, ...]], ...] = ()
    # Set for an attack, and for its burn.
    target: int | None = None
    attempt: Attempt | None = None
    # The hit that named damage is for.
    hit: Hit | None = None


@dataclass(frozen=True, slots=True)
class Fight:
    # By id, in the order of joining.
    fighters: Mapping[int, Fighter] = field(default_factory=dict)
    settings: Settings = DEFAULTS
    duel: bool = False
    # Whether the table names each hit's damage.
    named: bool = False
    contested: bool = False
    round: int = 1
    # The rest is what the fight remembers of its events.
    acted: frozenset[int] = frozenset()
    # The target of each attack that a foe has made in this round.
    attacked: tuple[int, ...] = ()
    last_target: Mapping[int, int] = field(default_factory=dict)
    last_attacker: Mapping[int, int] = field(default_factory=dict)
    hits: tuple[Hit, ...] = ()

    def standing(self, side: Side | None = None) -> list[int]:
        return [who for who, f in self.fighters.items() if f.standing and side in (None, f.side)]

    @property
    def waiting(self) -> list[int]:
        """Those who have still to take their turn in this round."""
        return [who for who in self.standing() if who not in self.acted]

    @property
    def winner(self) -> Side | None:
        """The side that holds the field. One that has not arrived yet has not lost."""
        heroes = [f.standing for f in self.fighters.values() if not f.character.is_foe]
        enemies = [f.standing for f in self.fighters.values() if f.side is Side.ENEMIES]
        if heroes and not any(heroes):
            return Side.ENEMIES
        return Side.HEROES if enemies and not any(enemies) else None

    @property
    def is_decided(self) -> bool:
        """Whether no new round comes. A duel goes on until one is left, foes or no foes."""
        if self.duel and self.winner is not Side.ENEMIES:
            return len(self.fighters) > 1 and len(self.standing()) <= 1
        return self.winner is not None

    @property
    def is_round_over(self) -> bool:
        return bool(self.acted) and not self.waiting and not self.is_decided

    @property
    def open_hits(self) -> list[Hit]:
        """The hits whose damage can be named now. One who is down deals none."""
        standing = self.standing()
        return [hit for hit in self.hits if hit.by in standing and hit.target in standing]

    def targets_for(self, who: int, side: Side) -> list[int]:
        """Whom a fighter of that side may go for: the other side or, in a duel, anyone."""
        if side is Side.ENEMIES:
            return self.standing(Side.HEROES)
        rivals = self.standing(Side.HEROES) if self.duel else []
        return [each for each in (*self.standing(Side.ENEMIES), *rivals) if each != who]

    def target_of(self, who: int, fighter: Fighter) -> int | None:
        """Whom a fighter goes for, unless told otherwise."""
        targets = self.targets_for(who, fighter.side)
        if not fighter.character.is_foe:
            last = self.last_target.get(who)
            return last if last in targets else next(iter(targets), None)
        for wanted in (fighter.stance.aim, self.last_attacker.get(who)):
            if wanted in targets:
                return wanted
        return min(targets, key=self.attacked.count, default=None)

    def after_attacks(self, attacks: list[tuple[int, int]]) -> Self:
        """The fight, remembering these attackers and their targets, of which the latest is last."""
        return replace(
            self,
            last_target={**self.last_target, **dict(attacks)},
            last_attacker={**self.last_attacker, **{target: by for by, target in attacks}},
        )

    def remembering(self, event: FightEvent) -> Self:
        """The fight with an event in its memory. What it did to the fighters is not applied."""
        if event.kind == "round":
            hits = tuple(hit for hit in self.hits if hit.round == self.round)
            return replace(self, round=self.round + 1, acted=frozenset(), attacked=(), hits=hits)
        fight = self._with_hits_after(event) if self.named else self
        if event.kind not in TURNS:
            return fight
        who = event.parts[0][0]
        attacked = fight.attacked
        if event.target and who in fight.fighters and fight.fighters[who].character.is_foe:
            attacked = (*attacked, event.target)
        fight = replace(fight, acted=fight.acted | {who}, attacked=attacked)
        return fight.after_attacks([(who, event.target)]) if event.target else fight

    def _with_hits_after(self, event: FightEvent) -> Self:
        hits = list(self.hits)
        if event.hit in hits:
            hits.remove(event.hit)
        if event.target and last_roll(event.parts[0][1]).success:
            hits.append(Hit(event.parts[0][0], event.target, self.round))
        fallen = [who for who, beats in event.parts if Fell() in beats or Marked("dead") in beats]
        return replace(self, hits=tuple(hit for hit in hits if hit.target not in fallen))
