"""Shield, Feat, Terrify and Flee: the private step in which one is set up, and making it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.play.battle.fighting_out import stop_instead_of_a_turn
from bot.play.battle.fights import BattleUpdate, BattleView, battle_view
from bot.play.battle.going_on import take_turn
from bot.play.battle.own_fighters import require_free_to_join, usual_fighter
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.game import reads, writes
from bot.play.core.lookup import find, find_controlled
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import fighter
from bot.play.rolls.actions import action_text, asks_first
from bot.store.sheets import Sheet
from bot.store.skill_note import skill_note
from rules.battle.engine import FightMove
from rules.battle.fight import Fight
from rules.battle.fighter import Side
from rules.battle.hero_moves import (
    Feat,
    Flee,
    HeroAction,
    Shield,
    Terrify,
    friends_of,
    open_to_a_feat,
    require_a_heros_turn,
)
from rules.battle.join_and_end import join
from rules.forbidden import Forbidden, Why
from rules.odds import Odds, odds
from rules.scores import ABILITIES, Score

HeroMove = Literal["shield", "feat", "terrify", "flee"]


class Choice(NamedTuple):
    """What a player has picked so far."""

    move: HeroMove
    # The id of the friend to shield, or of the enemy for a feat. With 0, none is picked yet.
    target: int = 0
    ability: Score | None = None
    # The place of a skill on the hero's sheet, from 1.
    skill: int = 0


@dataclass(frozen=True, slots=True)
class MoveStep:
    view: BattleView
    sheet: Sheet
    choice: Choice
    # The friends who can be shielded, or the enemies who are open to a feat.
    targets: list[Sheet]
    # For each score that the move can be rolled on.
    chances: dict[Score, Odds]
    # The caller's other heroes who have still to act.
    others: list[Sheet]


class MoveCanDoom(Question):
    sheet: Sheet
    round: int
    choice: Choice
    # None if it is the fury of joining that dooms.
    doom: Fraction | None


@writes
def first_step(
    ctx: GameContext, battle_id: int, round_number: int, move: HeroMove
) -> MoveStep | BattleUpdate:
    """Open a move's step from the board or, for one who is fighting it out, stop that."""
    view = battle_view(ctx, battle_id, round_number)
    if stopped := stop_instead_of_a_turn(ctx, view):
        return stopped
    return _step(ctx, view, usual_fighter(ctx, view), Choice(move))


@reads
def step(ctx: GameContext, battle_id: int, round_number: int, who: int, choice: Choice) -> MoveStep:
    """Look at a move's step again, after a pick."""
    view = battle_view(ctx, battle_id, round_number)
    return _step(ctx, view, find_controlled(ctx, who), choice)


def _step(ctx: GameContext, view: BattleView, sheet: Sheet, choice: Choice) -> MoveStep:
    """What a move would do for a hero, with what can be picked and the chance of each."""
    fight = _with_hero(ctx, view, sheet)
    hero, targets = fight.fighters[sheet.id], []
    moves: dict[Score, HeroAction] = {}
    if choice.move == "shield":
        targets = friends_of(fight, sheet.id)
    elif choice.move == "feat":
        targets = open_to_a_feat(fight)
        choice = _with_defaults(fight, sheet, choice, targets)
        unused = (each for each in ABILITIES if each not in hero.stance.feats)
        moves = {a: Feat(sheet.id, choice.target, a, skilled=bool(choice.skill)) for a in unused}
    else:
        move = _action(sheet, choice)
        moves = {move.attempt(fight, hero).score: move}
    chances = {
        s: odds(hero.character, m.attempt(fight, hero), fight.settings) for s, m in moves.items()
    }
    waiting = (*view.waiting, *view.awaited)
    others = [each for each in waiting if ctx.owns(each) and each.id != sheet.id]
    return MoveStep(view, sheet, choice, view.sheets(targets), chances, others)


def _with_hero(ctx: GameContext, view: BattleView, sheet: Sheet) -> Fight:
    """The fight as it will be once this hero has joined, if it is his turn."""
    hero = fighter(sheet, view.battle)
    require_a_heros_turn(view.fight, sheet.id, hero)
    if sheet.id in view.fight.fighters:
        return view.fight
    require_free_to_join(ctx, view, sheet)
    joined = replace(hero, character=join(sheet.character, view.fight.settings).character)
    return replace(view.fight, fighters={**view.fight.fighters, sheet.id: joined})


def _with_defaults(fight: Fight, sheet: Sheet, choice: Choice, enemies: list[int]) -> Choice:
    """A feat starts with the hero's best unused ability, and the enemy whom he would attack."""
    hero = fight.fighters[sheet.id]
    unused = [each for each in ABILITIES if each not in hero.stance.feats]
    if not fight.standing(Side.ENEMIES):
        raise Forbidden(Why.NO_ENEMY)
    if not enemies:
        raise Refusal("Every enemy is reeling, or has just lost a turn: press Attack instead.")
    if not unused:
        raise Refusal(f"{sheet.name} has used all nine abilities in this battle: press Attack.")
    wanted = choice.target or fight.target_of(sheet.id, hero)
    if wanted is None or wanted not in enemies:
        wanted = enemies[0]
    choice = choice._replace(target=wanted)
    if choice.ability not in unused:
        choice = choice._replace(ability=max(unused, key=hero.character.score))
    return choice


def _action(sheet: Sheet, choice: Choice) -> HeroAction:
    """The move for any choice but a shield, which has no roll."""
    if choice.move == "feat":
        return Feat(sheet.id, choice.target, choice.ability or Score.BODY, bool(choice.skill))
    if choice.move == "terrify":
        return Terrify(sheet.id)
    return Flee(sheet.id)


@may_ask
@writes
def make(
    ctx: GameContext, battle_id: int, round_number: int, who: int, choice: Choice, words: str = ""
) -> BattleUpdate:
    """Make a move for a hero, joining the battle first if need be, and asking if it can doom."""
    view, sheet = battle_view(ctx, battle_id, round_number), find_controlled(ctx, who)
    fight = _with_hero(ctx, view, sheet)
    hero, words = fight.fighters[who], _with_skill(sheet, choice, action_text(words))
    if choice.target not in (0, who):
        _require_in_the_fight(ctx, view, choice.target)
    move: FightMove = Shield(who, choice.target or who)
    attempt = None
    if choice.move != "shield":
        move = _action(sheet, choice)
        attempt = move.attempt(fight, hero)
    if hero.character.doomed and not sheet.character.doomed:
        ctx.confirm(MoveCanDoom(sheet, round_number, choice, None))
    elif attempt and asks_first(hero.character, attempt, fight.settings):
        doom = odds(hero.character, attempt, fight.settings).doom
        ctx.confirm(MoveCanDoom(sheet, round_number, choice, doom))
    return take_turn(ctx, view, sheet, move, words)


def _require_in_the_fight(ctx: GameContext, view: BattleView, who: int) -> None:
    target = find(ctx, who)
    if who not in (*view.fight.standing(), *view.fight.awaited):
        if target.character.down:
            gone = "fallen"
        else:
            gone = "left the battle"
        state = fighter(target, view.battle).withdrawn or gone
        raise Refusal(f"{target.name} has {state}: open Something else… again, and pick another.")


def _with_skill(sheet: Sheet, choice: Choice, words: str) -> str:
    """A player's words, followed by the skill that they have picked."""
    if not choice.skill:
        return words
    if choice.skill > len(sheet.character.skills):
        raise Refusal(f"{sheet.name} no longer has that skill: open Something else… again.")
    return f"{words} {skill_note(sheet.character.skills[choice.skill - 1])}".strip()
