"""The foes' turn: allies attack, enemies test their nerve, and enemies attack. A house rule."""

from collections import Counter
from dataclasses import replace

from rules.battle.engine import FightMove, Playing
from rules.battle.fight import PRESS, Fight
from rules.battle.fighter import FighterOutcome, Side
from rules.battle.turns import idle, strike
from rules.beats import HeldBack, NerveTested, Withdrew
from rules.dice import Dice, read
from rules.forbidden import Forbidden, Why
from rules.scores import Score


class FoesTurn(FightMove):
    """Play the turn of every foe who has not acted, and stop when the fight is decided."""

    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        if not any(fight.fighters[who].character.is_foe for who in fight.waiting):
            raise Forbidden(Why.FOES_HAVE_ACTED)
        if fight.winner is Side.ENEMIES or not fight.standing(Side.HEROES):
            raise Forbidden(Why.NO_HERO_STANDS)
        if fight.is_decided:
            raise Forbidden(Why.NOBODY_TO_FIGHT)
        playing.tell("foes_turn", {})
        _attack_with(playing, Side.HEROES)
        if _is_shaken(playing.fight):
            playing.fight = replace(playing.fight, nerve_tested=True)
            playing.tell("nerve", try_nerve(playing.fight, playing.dice))
        if not playing.fight.is_decided:
            _attack_with(playing, Side.ENEMIES)


def _attack_with(playing: Playing, side: Side) -> None:
    """Have each foe of one side take its turn, if it has not yet."""
    fight = playing.fight
    foes = [w for w in fight.standing(side) if fight.fighters[w].character.is_foe]
    attacks: Counter[int] = Counter()
    held = {}
    for who in (who for who in foes if who not in fight.acted):
        foe = playing.fight.fighters[who]
        pressed = []
        if not fight.named:
            pressed = [each for each, count in attacks.items() if count >= PRESS]
        if foe.stance.reeling:
            held[who] = idle(foe, HeldBack("reeling"))
        elif target := playing.fight.target_of(who, foe, pressed):
            attacks[target] += 1
            strike(playing, who, target)
            if not playing.fight.fighters[target].standing and playing.fight.is_decided:
                break
        else:
            held[who] = idle(foe, HeldBack("press"))
    if held:
        playing.tell("hold", held)


def _is_shaken(fight: Fight) -> bool:
    """Whether the enemies must test their nerve, as they do once, when half are gone."""
    if fight.nerve_tested or fight.fearless or fight.named:
        return False
    enemies = [each for each in fight.fighters.values() if each.side is Side.ENEMIES]
    return 0 < 2 * sum(each.standing for each in enemies) <= len(enemies)


def try_nerve(fight: Fight, dice: Dice) -> dict[int, FighterOutcome]:
    """Each standing enemy rolls a d6, and flees if it is over its Animism."""
    outcomes = {}
    for who in fight.standing(Side.ENEMIES):
        enemy = fight.fighters[who]
        tested = NerveTested(read(Score.ANIMISM, enemy.character.animism, dice.roll(6)))
        if tested.die.success:
            outcomes[who] = enemy.telling(tested)
        else:
            outcomes[who] = enemy.telling(tested, Withdrew("fled"), withdrawn="fled")
    return outcomes
