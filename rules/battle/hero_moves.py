"""What a hero may do in place of an attack, and burning on any move. These are a house rule."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar

from rules.action import ActionOutcome, Attempt, Edge, Replay, act
from rules.battle import blows
from rules.battle.engine import FightMove, Playing
from rules.battle.fight import Fight, RolledMove
from rules.battle.fighter import Fighter, FighterOutcome, Side, Stance, require_standing
from rules.battle.foes_turn import try_nerve
from rules.battle.turns import require_turn
from rules.beats import Reeled, Shielded, Withdrew
from rules.dice import Dice
from rules.folly import may_pray
from rules.forbidden import Forbidden, Why, require_living_hero
from rules.scores import ABILITIES, Score


def require_a_heros_turn(fight: Fight, who: int, hero: Fighter) -> None:
    """Forbid these moves to foes, out of turn, and where damage is named."""
    if fight.named:
        raise Forbidden(Why.DAMAGE_IS_NAMED)
    require_living_hero(hero.character)
    require_turn(fight, who, hero)


class Shield(FightMove):
    """Take the attacks meant for a friend, or only guard oneself, until one's next turn."""

    who: int
    friend: int
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        hero = fight.fighters[self.who]
        require_a_heros_turn(fight, self.who, hero)
        if self.friend not in (self.who, *friends_of(fight, self.who)):
            friend = fight.fighters[self.friend]
            require_standing(friend)
            raise Forbidden(Why.NOT_A_FRIEND, friend.character)
        outcome = hero.telling(Shielded(), shielding=self.friend)
        playing.tell("shield", {self.who: outcome}, target=self.friend)


def friends_of(fight: Fight, who: int) -> list[int]:
    """Whom a hero may shield besides himself: his side's standing fighters, and the called."""
    if fight.duel:
        return []
    return [each for each in (*fight.standing(Side.HEROES), *fight.awaited) if each != who]


class HeroAction(FightMove):
    """A move that is an action, with all that an action brings."""

    who: int
    kind: ClassVar[RolledMove]
    may_end_the_round = True

    @abstractmethod
    def attempt(self, fight: Fight, hero: Fighter) -> Attempt:
        """What is rolled, if the move is allowed. The hero need not have joined yet."""

    def spending(self, stance: Stance) -> Stance:
        """The hero's stance with what the move uses up, whether it succeeds or not."""
        return stance

    @property
    def target(self) -> int | None:
        return None

    def play(self, playing: Playing) -> None:
        fight = playing.fight
        hero = fight.fighters[self.who].taking_a_turn()
        require_a_heros_turn(fight, self.who, hero)
        attempt = self.attempt(fight, hero)
        action = act(hero.character, attempt, playing.dice, fight.settings)
        outcomes = _outcomes(
            fight,
            self.kind,
            self.who,
            self.spending(hero.stance),
            self.target,
            action,
            playing.dice,
        )
        playing.tell(self.kind, outcomes, target=self.target, attempt=attempt)


class Feat(HeroAction):
    """Use an ability, once a battle, to make an enemy lose its next turn and its guard."""

    enemy: int
    ability: Score
    skilled: bool = False
    kind = "feat"

    def attempt(self, fight: Fight, hero: Fighter) -> Attempt:
        if self.ability not in ABILITIES:
            raise Forbidden(Why.NOT_AN_ABILITY, hero.character, self.ability)
        if self.ability in hero.stance.feats:
            raise Forbidden(Why.FEAT_USED, hero.character, self.ability)
        enemy = fight.fighters[self.enemy]
        require_standing(enemy)
        if why := _why_no_feat_on(enemy):
            raise Forbidden(why, enemy.character)
        edge = Edge.ADVANTAGE if self.skilled else None
        return Attempt(self.ability, edge, prayer=may_pray(hero.character, self.ability))

    def spending(self, stance: Stance) -> Stance:
        return replace(stance, feats=(*stance.feats, self.ability))

    @property
    def target(self) -> int:
        return self.enemy


def open_to_a_feat(fight: Fight) -> list[int]:
    """The standing enemies who are not reeling, and did not lose their last turn."""
    return [who for who in fight.standing() if not _why_no_feat_on(fight.fighters[who])]


def _why_no_feat_on(fighter: Fighter) -> Why | None:
    if fighter.side is not Side.ENEMIES:
        return Why.NOT_AN_ENEMY
    if fighter.stance.reeling:
        return Why.REELING
    if fighter.stance.lost_last_turn:
        return Why.LOST_ITS_TURN
    return None


class Terrify(HeroAction):
    """Roll Rout, once a battle, to make every enemy test its nerve."""

    kind = "terrify"

    def attempt(self, fight: Fight, hero: Fighter) -> Attempt:
        if fight.fearless:
            raise Forbidden(Why.FEARLESS)
        if hero.stance.terrified:
            raise Forbidden(Why.TERRIFIED, hero.character)
        if not fight.standing(Side.ENEMIES):
            raise Forbidden(Why.NO_ENEMY)
        return Attempt(Score.ROUT)

    def spending(self, stance: Stance) -> Stance:
        return replace(stance, terrified=True)


class Flee(HeroAction):
    """Roll Agility, with no prayer, to leave the fight."""

    kind = "flee"

    def attempt(self, fight: Fight, hero: Fighter) -> Attempt:
        if not fight.targets_for(self.who, hero):
            raise Forbidden(Why.NO_ENEMY)
        return Attempt(Score.AGILITY)


def _outcomes(
    fight: Fight,
    move: RolledMove,
    who: int,
    stance: Stance,
    target: int | None,
    action: ActionOutcome,
    dice: Dice,
) -> dict[int, FighterOutcome]:
    """What a feat, a terrifying or a flight comes to, for its hero and then for the enemies."""
    own = FighterOutcome(action.character, action.beats, stance)
    if not action.roll.success:
        return {who: own}
    if move == "feat" and target:
        return {
            who: own,
            target: fight.fighters[target].telling(Reeled(), reeling=True, unguarded=True),
        }
    if move == "terrify":
        return {who: own, **try_nerve(fight, dice)}
    if move == "flee":
        fled = replace(stance, withdrawn="fled")
        return {who: FighterOutcome(own.character, (*own.beats, Withdrew("fled")), fled)}
    return {who: own}


class Burn(FightMove):
    """Burn an advantage on a failure: the move is played anew, against the fight as it now is."""

    who: int
    move: RolledMove
    target: int | None
    replay: Replay
    may_end_the_round = True

    def play(self, playing: Playing) -> None:
        fight, (character, attempt, settings, told) = playing.fight, self.replay
        hero = Fighter(character, fight.fighters[self.who].stance)
        require_standing(hero)
        if not fight.may_burn(self.who, self.move, self.target):
            raise Forbidden(Why.NOTHING_TO_BURN_AGAINST)
        dice = self.replay.dice(then=playing.dice)
        if self.move == "attack" and self.target:
            target = fight.fighters[self.target]
            blow = blows.attack(hero, target, attempt, dice, settings, named=fight.named)
            outcomes = dict(zip((self.who, self.target), blow, strict=False))
        else:
            action = act(character, attempt, dice, settings)
            outcomes = _outcomes(fight, self.move, self.who, hero.stance, self.target, action, dice)
        own = outcomes[self.who]
        outcomes[self.who] = replace(own, beats=own.beats[len(told) :])
        playing.tell("burn", outcomes, target=self.target, burned=self.move)
