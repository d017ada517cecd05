"""The moves that make up a round. Rounds are a house rule."""

from dataclasses import replace

from rules.action import Edge, Replay
from rules.battle import blows
from rules.battle.damage import damage
from rules.battle.engine import FightMove, Playing
from rules.battle.fight import Fight, Hit
from rules.battle.fighter import Fighter, Side, require_standing
from rules.battle.join_and_end import join
from rules.forbidden import Forbidden, Why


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
        if (fury := join(attacker.character)).beats:
            playing.tell("fury", {self.who: attacker.after(fury)})
        _attack(playing, self.who, target, self.edge)


def require_turn(fight: Fight, who: int, fighter: Fighter) -> None:
    """Forbid a second turn in one round."""
    require_standing(fighter)
    if who in fight.acted:
        raise Forbidden(Why.DECIDED if fight.is_decided else Why.HAS_ACTED, fighter.character)


def choose_target(fight: Fight, who: int, fighter: Fighter, named: int | None) -> int:
    """Whom this fighter's attack would strike, if it may attack. It need not have joined yet."""
    require_turn(fight, who, fighter)
    target = named or fight.target_of(who, fighter)
    if target is None:
        raise Forbidden(Why.NO_TARGET, fighter.character)
    if target == who:
        raise Forbidden(Why.OWN_TARGET, fighter.character)
    require_standing(fight.fighters[target])
    return target


def _attack(playing: Playing, who: int, target: int, edge: Edge | None = None) -> None:
    fight = playing.fight
    attacker = fight.fighters[who]
    attempt = blows.attack_attempt(attacker.character, edge, named=fight.named)
    outcomes = blows.attack(
        attacker, fight.fighters[target], attempt, playing.dice, fight.settings, named=fight.named
    )
    # A miss has no outcome for its target, and does not touch it.
    touched = dict(zip((who, target), outcomes, strict=False))
    playing.tell("attack", touched, target=target, attempt=attempt)


class Pass(FightMove):
    """Let these fighters' turns go by."""

    who: tuple[int, ...]
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        for who in self.who:
            fighter = playing.fight.fighters[who]
            require_turn(playing.fight, who, fighter)
            playing.tell("pass", {who: fighter.telling()})


class Burn(FightMove):
    """Burn an advantage on a miss: the attack is played anew, against its target as it now is."""

    who: int
    target: int
    replay: Replay
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fight, (character, attempt, settings, told) = playing.fight, self.replay
        attacker = replace(fight.fighters[self.who], character=character)
        dice = self.replay.dice(then=playing.dice)
        own, *struck = blows.attack(
            attacker, fight.fighters[self.target], attempt, dice, settings, named=fight.named
        )
        outcomes = replace(own, beats=own.beats[len(told) :]), *struck
        touched = dict(zip((self.who, self.target), outcomes, strict=False))
        playing.tell("burn", touched, target=self.target)


class FoesTurn(FightMove):
    """The foes who have not acted attack, one after another, for as long as a hero stands."""

    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        foes = [who for who in fight.waiting if fight.fighters[who].character.is_foe]
        if not foes:
            raise Forbidden(Why.FOES_HAVE_ACTED)
        if not fight.standing(Side.HEROES):
            raise Forbidden(Why.NO_HERO_STANDS)
        playing.tell("foes_turn", {})
        for who in foes:
            if target := playing.fight.target_of(who, playing.fight.fighters[who]):
                _attack(playing, who, target)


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
        outcomes = damage(self.amount, *(playing.fight.fighters[who] for who in ids))
        playing.tell("damage", dict(zip(ids, outcomes, strict=True)), hit=self.hit)
