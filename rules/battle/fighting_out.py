"""Fight it out: a hero's standing order to attack each round, and what stops it."""

from collections.abc import Container
from dataclasses import replace

from rules.battle.engine import FightMove, Playing
from rules.battle.fight import Fight
from rules.battle.fighter import Fighter, Resolve, Side, require_standing
from rules.battle.join_and_end import join
from rules.battle.turns import Attack, risk_of_an_attack
from rules.forbidden import Forbidden, Why, require_living_hero

MOST_ROUNDS = 10


class FightItOut(FightMove):
    """Give the order, and make its first attack unless the hero has had this round's turn."""

    who: int
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fight, hero = playing.fight, playing.fight.fighters[self.who]
        require_able_to_fight_it_out(fight, self.who, hero)
        has_acted = self.who in fight.acted
        if has_acted:
            first_round = fight.round + 1
        else:
            first_round = fight.round
        hit_points = join(hero.character, fight.settings).character.hit_points
        resolve = Resolve(hit_points, last_round=first_round + MOST_ROUNDS - 1)
        playing.tell("fight_out", {self.who: hero.telling(resolve=resolve)})
        if not has_acted:
            Attack(self.who).play(playing)


class AttackByOrder(FightMove):
    """Have these heroes attack one after another, for as long as an enemy stands."""

    who: tuple[int, ...]
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        for who in self.who:
            if playing.fight.standing(Side.ENEMIES):
                Attack(who).play(playing)


class StopFightingItOut(FightMove):
    """Take these heroes' orders back."""

    who: tuple[int, ...]

    def play(self, playing: Playing) -> None:
        for who in self.who:
            playing.tell("fight_out_end", {who: playing.fight.fighters[who].telling(resolve=None)})


def require_able_to_fight_it_out(fight: Fight, who: int, hero: Fighter) -> None:
    """Forbid the order where each attack needs a person. The hero need not have joined yet."""
    if fight.named:
        raise Forbidden(Why.EACH_HIT_IS_NAMED)
    if fight.duel:
        raise Forbidden(Why.A_DUEL_IS_BY_HAND)
    require_living_hero(hero.character)
    require_standing(hero)
    if hero.is_fighting_it_out:
        raise Forbidden(Why.FIGHTING_IT_OUT, hero.character)
    if not fight.targets_for(who, hero):
        raise Forbidden(Why.NO_TARGET, hero.character)
    if risk_of_an_attack(hero, fight.settings):
        raise Forbidden(Why.ATTACK_CAN_DOOM, hero.character)


def with_orders_checked(fight: Fight, given_up: Container[int]) -> Fight:
    """The fight, with each order stopped that has run its course, and those `given_up` gone."""
    fighters = dict(fight.fighters)
    for who, hero in fight.fighters.items():
        if hero.stance.resolve:
            if who in given_up:
                resolve = None
            else:
                resolve = _checked(fight, who, hero.stance.resolve)
            fighters[who] = Fighter(hero.character, replace(hero.stance, resolve=resolve))
    return replace(fight, fighters=fighters)


def _checked(fight: Fight, who: int, resolve: Resolve) -> Resolve | None:
    """The order as it now stands. It is gone once the hero cannot fight, or has no enemy."""
    hero = fight.fighters[who]
    if not (hero.standing and fight.targets_for(who, hero)):
        return None
    if resolve.stopped:
        return resolve
    if 2 * hero.character.hit_points <= resolve.hit_points:
        return replace(resolve, stopped="hurt")
    if fight.round > resolve.last_round:
        return replace(resolve, stopped="rounds")
    if risk_of_an_attack(hero, fight.settings):
        return replace(resolve, stopped="doom")
    return resolve


def due_to_attack(fight: Fight) -> tuple[int, ...]:
    """The heroes whose orders hold, and who have not acted in this round."""
    checked = with_orders_checked(fight, given_up=())
    return tuple(who for who in fight.waiting if checked.fighters[who].is_fighting_it_out)
