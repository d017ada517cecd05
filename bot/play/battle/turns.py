"""One fighter's turn in a round: an attack or a pass. And a burn, which uses up none."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from bot.play.battle import melee
from bot.play.battle.attacks import default_target, record_attack
from bot.play.battle.battles import JoinQuestion, add_fighter
from bot.play.battle.roster import (
    battle_here,
    battle_of,
    details_of,
    fighter,
    find_battle,
    own_fighter,
    require_out_of_battle,
    standing_target,
)
from bot.play.battle.rounds import BoardUpdate, after_a_move, current_round
from bot.play.battle.views import BattleView, RoundView
from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step, step
from bot.play.core.game import writes
from bot.play.core.guard import Confirmed, Question, guard_sheet
from bot.play.core.lookup import CharacterRef, active_hero, find_controlled
from bot.play.core.refusal import Refusal
from bot.play.rolls.actions import Action, asks_first, load_action
from bot.play.rolls.burning import play_burn
from bot.store.sheets import Sheet
from rules.action import Edge
from rules.battle import blows, join_and_end
from rules.battle.fighter import require_standing
from rules.beats import Doomed

TurnMove = Literal["attack", "pass", "burn"]


@dataclass(frozen=True, slots=True)
class WhichFighter:
    """The caller has several who could make the move."""

    view: BattleView
    move: TurnMove
    fighters: list[Sheet]
    target: int | None = None


@dataclass(frozen=True, slots=True)
class TurnQuestion(Question):
    view: BattleView
    sheet: Sheet
    target: Sheet
    edge: Edge | None
    # Whether the fury that the attack brings will doom. If not, its die can.
    by_fury: bool


@dataclass(frozen=True, slots=True)
class TypedAttack:
    action: Action
    update: BoardUpdate


TurnResult = BoardUpdate | WhichFighter | TurnQuestion


@writes
def attack(
    ctx: GameContext,
    battle_id: int,
    round_number: int,
    who: int | None = None,
    target: int | None = None,
    edge: Edge | None = None,
    confirmed: Confirmed = None,
) -> TurnResult:
    view, under_way = current_round(ctx, battle_id, round_number)
    sheets = [find_controlled(ctx, who)] if who else _own_fighters(ctx, view, under_way)
    if len(sheets) > 1:
        return WhichFighter(view, "attack", sheets, target)
    result = _attack(ctx, view, under_way, sheets[0], target, edge, confirmed)
    return result if isinstance(result, Question) else after_a_move(ctx, battle_id)


@writes
def typed_attack(
    ctx: GameContext, target: str, edge: Edge | None, who: CharacterRef
) -> TypedAttack | TurnQuestion | melee.Attack | melee.AttackQuestion | JoinQuestion:
    sheet = find_controlled(ctx, who) if who else _own_in_channel(ctx)
    battle = battle_of(ctx, sheet) or find_battle(ctx, None)
    if battle.round is None:
        standing_target(ctx, battle, target)
        return melee.play_attack(ctx, battle, sheet, edge)
    view, under_way = current_round(ctx, battle.id, None)
    result = _attack(ctx, view, under_way, sheet, target, edge, None)
    if isinstance(result, Question):
        return result
    return TypedAttack(load_action(ctx, result), after_a_move(ctx, battle.id))


def _own_in_channel(ctx: GameContext) -> Sheet:
    battle = battle_here(ctx)
    if battle is None or battle.round is None:
        return own_fighter(ctx, battle)
    sheets = _own_fighters(ctx, *current_round(ctx, battle.id, None))
    active = active_hero(ctx)
    if active and active in sheets:
        return active
    if len(sheets) > 1:
        raise Refusal("You have several heroes in this battle: name one in the character option.")
    return sheets[0]


def _attack(
    ctx: GameContext,
    view: BattleView,
    under_way: RoundView,
    sheet: Sheet,
    named: CharacterRef,
    edge: Edge | None,
    confirmed: Confirmed,
) -> int | TurnQuestion:
    """Returns the number of the attack's entry."""
    stamp = guard_sheet(ctx, confirmed, sheet)
    _require_turn(ctx, view, under_way, sheet)
    target = standing_target(ctx, view.battle, named or default_target(ctx, view, under_way, sheet))
    _require_fair_game(ctx, view, sheet, target)
    fury = join_and_end.join(sheet.character)
    by_fury = Doomed() in fury.beats
    if confirmed is None and (
        by_fury or asks_first(ctx, fury.character, blows.attack_attempt(fury.character, edge))
    ):
        return TurnQuestion(stamp, view, sheet, target, edge, by_fury)

    if sheet.id not in view.battle.roster:
        sheet = add_fighter(ctx, view.battle, sheet).sheet
    elif fury.beats:
        # An entry of its own, so that a burn does not take it back.
        sheet = ctx.record("fury", step(sheet, fury), details=details_of(view.battle)).sheet
    return record_attack(ctx, find_battle(ctx, view.battle.id), sheet, target, edge)[0].number


def _require_fair_game(ctx: GameContext, view: BattleView, sheet: Sheet, target: Sheet) -> None:
    if target.id == sheet.id:
        raise Refusal(f"{sheet.name} is both attacker and target: pick another.")
    if not (target.character.is_foe or view.battle.duel or ctx.is_gm):
        raise Refusal(
            f"{target.name} is a hero, and this is no duel: pick a foe, "
            "or ask a GM for /battle start duel:True."
        )


def _require_turn(ctx: GameContext, view: BattleView, under_way: RoundView, sheet: Sheet) -> None:
    require_standing(fighter(sheet, view.battle))
    if sheet.id not in view.battle.roster:
        require_out_of_battle(ctx, sheet)
    if sheet.id in under_way.acted:
        way = (
            "the fighting is over, so wait for the GM" if under_way.decided else "wait for the next"
        )
        raise Refusal(f"{sheet.name} has acted in round {under_way.number}: {way}.")


def _own_fighters(ctx: GameContext, view: BattleView, under_way: RoundView) -> list[Sheet]:
    """Those who can act, or else one for the refusal to name, or else the active hero, to join."""
    own = [sheet for sheet in view.fighters if ctx.owns(sheet) and not sheet.character.dead]
    if own:
        able = [sheet for sheet in own if sheet in under_way.waiting]
        return able or [min(own, key=lambda sheet: sheet.character.down)]
    if ctx.is_gm and active_hero(ctx) is None:
        raise Refusal("That is for a hero of your own: press Foes act, or open GM tools.")
    return [find_controlled(ctx, None)]


@writes
def pass_turn(ctx: GameContext, battle_id: int, round_number: int) -> TurnResult:
    view, under_way = current_round(ctx, battle_id, round_number)
    sheets = _own_fighters(ctx, view, under_way)
    return (
        WhichFighter(view, "pass", sheets)
        if len(sheets) > 1
        else _pass(ctx, view, under_way, sheets)
    )


@writes
def pass_for(
    ctx: GameContext, battle_id: int, round_number: int, ids: Collection[int]
) -> BoardUpdate:
    view, under_way = current_round(ctx, battle_id, round_number)
    return _pass(ctx, view, under_way, [find_controlled(ctx, who) for who in ids])


def _pass(
    ctx: GameContext, view: BattleView, under_way: RoundView, sheets: list[Sheet]
) -> BoardUpdate:
    for sheet in sheets:
        if sheet.id not in view.battle.roster:
            raise Refusal(f"{sheet.name} is not in this battle: press Join or Attack first.")
        _require_turn(ctx, view, under_way, sheet)
        ctx.record("pass", Step(sheet, sheet), details=details_of(view.battle))
    return after_a_move(ctx, view.battle.id)


@writes
def burn(ctx: GameContext, battle_id: int, seen: int, who: int | None = None) -> TurnResult:
    """`seen` is the latest entry that the board showed, so that a double click burns once."""
    view, under_way = current_round(ctx, battle_id, None)
    offered = [sheet for sheet in view.fighters if sheet.id in under_way.burns]
    if who:
        offered = [sheet for sheet in offered if sheet.id == find_controlled(ctx, who).id]
    elif not ctx.is_gm:
        offered = [sheet for sheet in offered if ctx.owns(sheet)]
    if not offered:
        raise Refusal(
            "You have no miss to burn. It takes a blessing or a saved advantage, and lapses when "
            "anything else happens to your hero, or the target falls: fight on."
        )
    if not who and (len(offered) > 1 or not ctx.owns(offered[0])):
        return WhichFighter(view, "burn", offered)
    number = under_way.burns[offered[0].id]
    if number > seen:
        return BoardUpdate(view)
    play_burn(ctx, load_action(ctx, number))
    return after_a_move(ctx, battle_id)
