"""Attacks, passes and the end of a round. Rounds are a house rule."""

from typing import Literal

from rules.action import Attempt, Edge
from rules.battle import blows
from rules.battle.damage import damage_of_a_hit
from rules.battle.engine import FightMove, Playing
from rules.battle.fight import Fight, FightEvent, Hit
from rules.battle.fighter import Fighter, FighterOutcome, Side, require_standing
from rules.battle.join_and_end import join
from rules.beats import Beat, Doomed
from rules.character import CEILING
from rules.forbidden import Forbidden, Why
from rules.odds import action_can_doom, on_the_brink
from rules.scores import Score
from rules.settings import Settings

# What can bring the seventh point of madness to one who attacks.
AttackRisk = Literal["fury", "die", "kill"]


class Attack(FightMove):
    """Attack the target or, with none, whomever the fight chooses."""

    who: int
    target: int | None = None
    # The edge that the GM gives.
    edge: Edge | None = None
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        attacker = playing.fight.fighters[self.who]
        target = choose_target(playing.fight, self.who, attacker, self.target)
        # An event of its own, so that a burn does not take it back.
        if (fury := join(attacker.character, playing.fight.settings)).beats:
            playing.tell("fury", {self.who: attacker.after(fury)})
        strike(playing, self.who, target, self.edge)


def risk_of_an_attack(hero: Fighter, settings: Settings) -> AttackRisk | None:
    """What in this fighter's next attack can doom them, if anything can."""
    fury = join(hero.character, settings)
    if Doomed() in fury.beats:
        return "fury"
    if action_can_doom(fury.character, Attempt(Score.BODY), settings):
        return "die"
    # A kill feeds an invoked Rout, and past 18 that adds madness.
    if settings.deadly and on_the_brink(fury.character) and hero.points(Score.ROUT) == CEILING:
        return "kill"
    return None


def require_turn(fight: Fight, who: int, fighter: Fighter) -> None:
    """Forbid a second turn in one round."""
    require_standing(fighter)
    if who in fight.acted and fighter.is_fighting_it_out:
        raise Forbidden(Why.FIGHTING_IT_OUT, fighter.character)
    if who in fight.acted:
        raise Forbidden(Why.DECIDED if fight.is_decided else Why.HAS_ACTED, fighter.character)


def choose_target(fight: Fight, who: int, fighter: Fighter, named: int | None) -> int:
    """Whom this fighter's attack would strike, if it may attack. It need not have joined yet."""
    require_turn(fight, who, fighter)
    if fighter.stance.reeling:
        raise Forbidden(Why.CANNOT_ACT_REELING, fighter.character)
    target = named or fight.target_of(who, fighter)
    if target is None:
        raise Forbidden(Why.NO_TARGET, fighter.character)
    if target == who:
        raise Forbidden(Why.OWN_TARGET, fighter.character)
    require_standing(fight.fighters[target])
    if fighter.side is Side.ENEMIES:
        return fight.covers().get(target, target)
    return target


def strike(playing: Playing, who: int, target: int, edge: Edge | None = None) -> None:
    """Play one attack, as its attacker's turn."""
    fight = playing.fight
    attacker, struck = fight.fighters[who].taking_a_turn(), fight.fighters[target]
    attempt = blows.attack_attempt(attacker.character, edge, struck, named=fight.named)
    outcomes = blows.attack(
        attacker, struck, attempt, playing.dice, fight.settings, named=fight.named
    )
    # A miss has no outcome for its target, and does not touch it.
    touched = dict(zip((who, target), outcomes, strict=False))
    playing.tell("attack", touched, target=target, attempt=attempt)


class Pass(FightMove):
    """Let these fighters' turns go by. A hero who was called, and has not joined, sits it out."""

    who: tuple[int, ...]
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        for who in self.who:
            if who in playing.fight.awaited:
                playing.note(FightEvent("pass", ((who, ()),)))
                continue
            fighter = playing.fight.fighters[who]
            require_turn(playing.fight, who, fighter)
            playing.tell("pass", {who: idle(fighter)})


def idle(fighter: Fighter, *beats: Beat) -> FighterOutcome:
    """A turn in which nothing is done. One who was reeling has now lost it."""
    return fighter.taking_a_turn().telling(
        *beats, reeling=False, lost_last_turn=fighter.stance.reeling
    )


class NextRound(FightMove):
    """End the round, whoever has still to act."""

    def play(self, playing: Playing) -> None:
        if playing.fight.is_decided or not playing.fight.fighters:
            raise Forbidden(Why.NOBODY_TO_FIGHT)
        playing.tell("round", {})


class NameDamage(FightMove):
    """Deal the amount that the table has named for a hit."""

    hit: Hit
    amount: int

    def play(self, playing: Playing) -> None:
        if self.hit not in playing.fight.open_hits:
            raise Forbidden(Why.HIT_LAPSED)
        ids = self.hit.target, self.hit.by
        target, attacker = (playing.fight.fighters[who] for who in ids)
        outcomes = damage_of_a_hit(self.amount, target, attacker, playing.fight.settings)
        playing.tell("damage", dict(zip(ids, outcomes, strict=True)), hit=self.hit)
