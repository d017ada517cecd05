"""The moves of a fight that use up nobody's turn."""

from collections.abc import Mapping
from dataclasses import replace

from rules.battle.contest import contest, seek_vision
from rules.battle.engine import FightMove, Playing
from rules.battle.fighter import Fighter, Withdrawal
from rules.battle.invocation import invoke
from rules.battle.join_and_end import join
from rules.beats import Withdrew
from rules.forbidden import Forbidden, Why
from rules.scores import Score


class Join(FightMove):
    """Enter the fight, with the fury of any berserker among them."""

    fighters: Mapping[int, Fighter]

    def play(self, playing: Playing) -> None:
        settings = playing.fight.settings
        outcomes = {who: f.after(join(f.character, settings)) for who, f in self.fighters.items()}
        playing.tell("join", outcomes)


class Withdraw(FightMove):
    """Have these fighters flee or yield or, with no `how`, come back."""

    who: tuple[int, ...]
    how: Withdrawal | None
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fighters, beat = playing.fight.fighters, Withdrew(self.how or "returned")
        outcomes = {who: fighters[who].telling(beat, withdrawn=self.how) for who in self.who}
        playing.tell("withdraw", outcomes)


class Aim(FightMove):
    """Aim these foes at a target until further notice or, with none, let them choose."""

    who: tuple[int, ...]
    at: int | None

    def play(self, playing: Playing) -> None:
        fighters = playing.fight.fighters
        if any(fighters[who].stance.aim != self.at for who in self.who):
            playing.tell("aim", {who: fighters[who].telling(aim=self.at) for who in self.who})


class SeekVision(FightMove):
    """Seek this battle's one vision."""

    who: int

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        outcome = seek_vision(fight.fighters[self.who], playing.dice, contested=fight.contested)
        playing.tell("vision", {self.who: outcome})


class Invoke(FightMove):
    """Invoke this battle's one mania."""

    who: int
    mania: Score

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        fighter = fight.fighters[self.who]
        outcome = invoke(
            fighter, self.mania, playing.dice, fight.settings, contested=fight.contested
        )
        playing.tell("invoke", {self.who: outcome})


class Contest(FightMove):
    """Hold this battle's one contest, between a leader of each side."""

    leader: int
    foe: int

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        if fight.contested:
            raise Forbidden(Why.CONTESTED)
        ids = list(dict.fromkeys([self.leader, self.foe, *fight.fighters]))
        leader, foe, *others = (fight.fighters[who] for who in ids)
        outcomes = contest(leader, foe, playing.dice, fight.settings, others)
        playing.fight = replace(fight, contested=True)
        playing.tell("contest", {who: o for who, o in zip(ids, outcomes, strict=True) if o.beats})
