"""A fight as one value: who is in it, who has acted, whom each goes for, and who has won."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from rules.action import Attempt
from rules.battle.fighter import Fighter, Side
from rules.beats import Beat, Fell, Marked, last_roll
from rules.copying import amended
from rules.settings import DEFAULTS, Settings

EventKind = Literal[
    "join", "fury", "attack", "pass", "burn", "damage", "foes_turn", "round",
    "withdraw", "aim", "vision", "invoke", "contest",
    "shield", "feat", "terrify", "flee", "nerve", "hold", "fight_out", "fight_out_end",
]  # fmt: skip
# The moves that are actions, and so can be burned.
RolledMove = Literal["attack", "feat", "terrify", "flee"]
# These use up the turn of the fighter who comes first in them. A "hold" uses up everyone's in it.
TURNS = ("attack", "pass", "shield", "feat", "terrify", "flee", "hold")
# How a battle has gone for the heroes, where no GM judges it.
Result = Literal["win", "lose", "fled"]
# Nobody is attacked more often than this in one foes' turn.
PRESS = 3
MOST_FIGHTERS = 40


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
    # Whom it attacks, tries a feat on, or shields.
    target: int | None = None
    attempt: Attempt | None = None
    # What a burn is of.
    burned: RolledMove | None = None
    # The hit that named damage is for.
    hit: Hit | None = None


@dataclass(frozen=True)
class Fight:
    # By id, in the order of joining.
    fighters: Mapping[int, Fighter] = field(default_factory=dict)
    settings: Settings = DEFAULTS
    duel: bool = False
    # Whether the table names each hit's damage.
    named: bool = False
    # Whether nobody tests nerve, or can terrify.
    fearless: bool = False
    # The heroes who were called at its start, and who are free to come.
    called: tuple[int, ...] = ()
    contested: bool = False
    nerve_tested: bool = False
    round: int = 1
    # The rest is what the fight remembers of its events.
    acted: frozenset[int] = frozenset()
    # The target of each attack that a foe has made in this round.
    attacked: tuple[int, ...] = ()
    last_target: Mapping[int, int] = field(default_factory=dict)
    last_attacker: Mapping[int, int] = field(default_factory=dict)
    hits: tuple[Hit, ...] = ()

    def standing(self, side: Side | None = None) -> list[int]:
        """The ids of those who can still fight, of one side or of both."""
        return [who for who, f in self.fighters.items() if f.standing and side in (None, f.side)]

    @property
    def waiting(self) -> list[int]:
        """Those who have still to take their turn in this round."""
        return [who for who, f in self.fighters.items() if f.standing and who not in self.acted]

    @property
    def awaited(self) -> list[int]:
        """The heroes who were called, and have neither come nor passed. Only round 1 waits."""
        if self.round > 1:
            return []
        return [who for who in self.called if who not in self.fighters and who not in self.acted]

    @property
    def winner(self) -> Side | None:
        """The side that holds the field. One that has not all arrived yet has not lost."""
        heroes_came = enemies_came = a_hero_stands = an_enemy_stands = False
        for each in self.fighters.values():
            if each.came_as_an_enemy:
                enemies_came = True
                an_enemy_stands |= each.standing and each.side is Side.ENEMIES
            elif not each.character.ally:
                heroes_came = True
                a_hero_stands |= each.standing
            if a_hero_stands and an_enemy_stands:
                return None
        if heroes_came and not (a_hero_stands or self.awaited):
            return Side.ENEMIES
        if enemies_came and not an_enemy_stands:
            return Side.HEROES
        return None

    @property
    def champion(self) -> int | None:
        """The winner of a duel: the one of several who is left standing."""
        if not self.duel or self.awaited or len(self.fighters) < 2:
            return None
        standing = self.standing()
        if len(standing) != 1:
            return None
        return standing[0]

    @property
    def is_decided(self) -> bool:
        """Whether no new round comes. A duel goes on while any hero has a rival."""
        if self.duel:
            return self.champion is not None or self.winner is Side.ENEMIES
        return self.winner is not None

    @property
    def result(self) -> Result | None:
        """How an episode's battle has ended, if it has. A side with nobody in it has lost."""
        heroes = [each for each in self.fighters.values() if not each.character.is_foe]
        if self.awaited or any(hero.standing for hero in heroes):
            return None if self.standing(Side.ENEMIES) else "win"
        if any(hero.withdrawn for hero in heroes):
            return "fled"
        return "lose"

    @property
    def is_round_over(self) -> bool:
        for who, fighter in self.fighters.items():
            if fighter.standing and who not in self.acted:
                return False
        return bool(self.acted) and not (self.awaited or self.is_decided)

    @property
    def open_hits(self) -> list[Hit]:
        """The hits whose damage can be named now, whatever has become of those who struck them."""
        present = [hit for hit in self.hits if {hit.by, hit.target} <= self.fighters.keys()]
        return [hit for hit in present if not self.fighters[hit.target].character.down]

    def targets_for(self, who: int, fighter: Fighter) -> list[int]:
        """Whom a fighter may go for: the other side and, for a hero in a duel, other heroes."""
        if fighter.side is Side.ENEMIES:
            return self.standing(Side.HEROES)
        targets = self.standing(Side.ENEMIES)
        if self.duel and not fighter.character.is_foe:
            heroes = (each for each in self.standing() if not self.fighters[each].character.is_foe)
            targets += (each for each in heroes if each != who)
        return targets

    def covers(self) -> dict[int, int]:
        """Each fighter who is covered, and the first to have joined of those who shield him."""
        covers: dict[int, int] = {}
        for who, fighter in self.fighters.items():
            ward = fighter.stance.shielding
            if ward is None or ward not in self.fighters or not fighter.standing:
                continue
            friend = self.fighters[ward]
            if friend.standing and friend.side is fighter.side and not friend.stance.shielding:
                covers.setdefault(ward, who)
        return covers

    def target_of(self, who: int, fighter: Fighter, pressed: Container[int] = ()) -> int | None:
        """Whom a fighter goes for, unless told otherwise. A foe leaves the `pressed` alone."""
        targets = self.targets_for(who, fighter)
        if not fighter.character.is_foe:
            last = self.last_target.get(who)
            if last in targets:
                return last
            return next(iter(targets), None)
        covers = self.covers()
        targets = [each for each in targets if each not in covers and each not in pressed]
        for wanted in (fighter.stance.aim, self.last_attacker.get(who)):
            if wanted and (met := covers.get(wanted, wanted)) in targets:
                return met
        return min(targets, key=self.attacked.count, default=None)

    def may_burn(self, who: int, move: RolledMove, target: int | None) -> bool:
        """Whether a move that failed still has someone to be made against."""
        if move == "terrify":
            return bool(self.standing(Side.ENEMIES))
        if move == "flee":
            return bool(self.targets_for(who, self.fighters[who]))
        if move == "feat":
            return target in self.standing(Side.ENEMIES)
        # The target of an attack may have come over to the heroes' side since.
        return target in self.standing() and not self.fighters[target].character.ally

    def after_attacks(self, attacks: list[tuple[int, int]]) -> Self:
        """The fight, remembering these attacks: each an attacker and a target, oldest first."""
        return replace(
            self,
            last_target={**self.last_target, **dict(attacks)},
            last_attacker={**self.last_attacker, **{target: by for by, target in attacks}},
        )

    def remembering(self, event: FightEvent) -> Self:
        """The fight with an event in its memory. What it did to the fighters is not applied."""
        if event.kind == "round":
            hits = tuple(hit for hit in self.hits if hit.round == self.round)
            afresh = {"round": self.round + 1, "acted": frozenset(), "attacked": (), "hits": hits}
            return amended(self, afresh)
        fight = self
        if self.named:
            fight = self._with_hits_after(event)
        if event.kind not in TURNS:
            return fight
        if event.kind == "hold":
            return replace(fight, acted=fight.acted | {who for who, _ in event.parts})
        who, target = event.parts[0][0], event.target
        if event.kind != "attack" or target is None:
            return replace(fight, acted=fight.acted | {who})
        by_a_foe = who in fight.fighters and fight.fighters[who].character.is_foe
        remembered = {
            "acted": fight.acted | {who},
            "attacked": (*fight.attacked, target) if by_a_foe else fight.attacked,
            "last_target": {**fight.last_target, who: target},
            "last_attacker": {**fight.last_attacker, target: who},
        }
        return amended(fight, remembered)

    def _with_hits_after(self, event: FightEvent) -> Self:
        """Under named damage, a hit waits until it is dealt or its target falls."""
        hits = list(self.hits)
        if event.hit in hits:
            hits.remove(event.hit)
        if event.target and last_roll(event.parts[0][1]).success:
            hits.append(Hit(event.parts[0][0], event.target, self.round))
        fallen = [who for who, beats in event.parts if Fell() in beats or Marked("dead") in beats]
        return replace(self, hits=tuple(hit for hit in hits if hit.target not in fallen))
