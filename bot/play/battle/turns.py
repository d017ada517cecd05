"""Taking turns: who may make which move of a round, and for whom."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from bot.play.battle.fighting_out import stop_instead_of_a_turn
from bot.play.battle.fights import BattleUpdate, BattleView, battle_view, view_of
from bot.play.battle.going_on import carry_on, fight_on, finish_the_round, take_turn
from bot.play.battle.own_fighters import able_fighters, require_free_to_join
from bot.play.battle.recording import apply
from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, active_hero, find_controlled
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import (
    battle_here,
    battle_of,
    fighter,
    find_battle,
    standing_target,
)
from bot.play.rolls.actions import Action, action_text, load_action
from bot.play.rolls.burning import burnable, replay_of
from bot.store.sheets import Sheet
from rules.action import Edge
from rules.battle.foes_turn import FoesTurn
from rules.battle.hero_moves import Burn
from rules.battle.turns import (
    Attack,
    AttackRisk,
    NextRound,
    Pass,
    choose_target,
    require_turn,
    risk_of_an_attack,
)

TurnMove = Literal["attack", "pass", "burn"]


@dataclass(frozen=True, slots=True)
class WhichFighter:
    """The caller has several who could make the move."""

    view: BattleView
    move: TurnMove
    fighters: list[Sheet]
    target: int | None = None


class AttackCanDoom(Question):
    sheet: Sheet
    round: int
    by: AttackRisk


TurnResult = BattleUpdate | WhichFighter


@may_ask
@writes
def attack(
    ctx: GameContext,
    battle_id: int,
    round_number: int,
    who: int | None = None,
    target: int | None = None,
) -> TurnResult:
    """Attack from the board, joining the battle first if need be."""
    view = battle_view(ctx, battle_id, round_number)
    if not who and (stopped := stop_instead_of_a_turn(ctx, view)):
        return stopped
    if who:
        sheets = [find_controlled(ctx, who)]
    else:
        sheets = able_fighters(ctx, view)
    if len(sheets) > 1:
        return WhichFighter(view, "attack", sheets, target)
    return _attack(ctx, view, sheets[0], target, None)


@may_ask
@writes
def typed_attack(
    ctx: GameContext, target: str, edge: Edge | None, who: CharacterRef, action: str = ""
) -> tuple[Action, BattleUpdate]:
    """Attack by command, in the attacker's battle or else in this channel's."""
    if who:
        sheet = find_controlled(ctx, who)
    else:
        sheet = _own_in_channel(ctx)
    view = view_of(ctx, battle_of(ctx, sheet) or find_battle(ctx, None))
    update = _attack(ctx, view, sheet, target, edge, action_text(action))
    entry = next(each for each in update.entries if each.kind == "attack")
    return load_action(ctx, entry.number), update


def _attack(
    ctx: GameContext,
    view: BattleView,
    sheet: Sheet,
    named: CharacterRef,
    edge: Edge | None,
    words: str = "",
) -> BattleUpdate:
    """Check that this fighter may attack that target, ask if it can doom, and play it."""
    attacker, joins = fighter(sheet, view.battle), sheet.id not in view.fight.fighters
    require_turn(view.fight, sheet.id, attacker)
    if joins:
        require_free_to_join(ctx, view, sheet)
    wanted = None
    if named:
        wanted = standing_target(ctx, view.battle, named).id
    [target] = view.sheets([choose_target(view.fight, sheet.id, attacker, wanted)])
    if not (ctx.is_gm or target.id in view.fight.targets_for(sheet.id, attacker)):
        if target.character.ally:
            raise Refusal(f"{target.name} is an ally: pick an enemy.")
        raise Refusal(
            f"{target.name} is a hero, and this is no duel: pick a foe, "
            "or ask a GM for /battle start duel:True."
        )
    if risk := risk_of_an_attack(attacker, view.fight.settings):
        ctx.confirm(AttackCanDoom(sheet, view.battle.round, risk))
    return take_turn(ctx, view, sheet, Attack(sheet.id, target.id, edge), words)


def _own_in_channel(ctx: GameContext) -> Sheet:
    """The hero whom a typed /attack means, when it names none."""
    if (battle := battle_here(ctx)) is None:
        return find_controlled(ctx, None)
    sheets, active = able_fighters(ctx, view_of(ctx, battle)), active_hero(ctx)
    if active and active in sheets:
        return active
    if len(sheets) > 1:
        raise Refusal("You have several heroes in this battle: name one in the character option.")
    return sheets[0]


@writes
def pass_turn(
    ctx: GameContext, battle_id: int, round_number: int, ids: Collection[int] = ()
) -> TurnResult:
    """Let the turns of these fighters, or else of the caller's own, go by."""
    view = battle_view(ctx, battle_id, round_number)
    if not ids and (stopped := stop_instead_of_a_turn(ctx, view)):
        return stopped
    sheets = [find_controlled(ctx, who) for who in ids] or able_fighters(ctx, view)
    if len(sheets) > 1 and not ids:
        return WhichFighter(view, "pass", sheets)
    for sheet in sheets:
        if sheet.id in view.fight.acted:
            require_turn(view.fight, sheet.id, fighter(sheet, view.battle))
        if sheet.id not in (*view.fight.fighters, *view.fight.awaited):
            raise Refusal(f"{sheet.name} is not in this battle: press Join or Attack first.")
    return carry_on(ctx, apply(ctx, view, Pass(tuple(sheet.id for sheet in sheets))))


@writes
def burn(ctx: GameContext, battle_id: int, as_of: int, who: int | None = None) -> TurnResult:
    """Burn on a failure, unless its die is newer than the board that was pressed."""
    view = battle_view(ctx, battle_id)
    offered = [sheet for sheet in view.fighters if sheet.id in view.burns]
    if who:
        offered = [sheet for sheet in offered if sheet.id == find_controlled(ctx, who).id]
    elif not ctx.is_gm:
        offered = [sheet for sheet in offered if ctx.owns(sheet)]
    if not offered:
        raise Refusal(
            "You have no failure to burn. It takes a blessing or a saved advantage, and lapses "
            "when anything else happens to your hero, or the target falls: fight on."
        )
    if not who and (len(offered) > 1 or not ctx.owns(offered[0])):
        return WhichFighter(view, "burn", offered)
    if (number := view.burns[offered[0].id]) > as_of:
        return BattleUpdate([], view)
    return _burn(ctx, view, load_action(ctx, number))


@writes
def burn_typed_attack(ctx: GameContext, number: int) -> tuple[Action, BattleUpdate]:
    """Burn on a failure in a battle, from its own card."""
    action = burnable(ctx, number)
    update = _burn(ctx, battle_view(ctx, action.view.details.battle), action)
    return load_action(ctx, number), update


def _burn(ctx: GameContext, view: BattleView, failure: Action) -> BattleUpdate:
    hero, target = failure.view.sheet, failure.view.details.target
    if target:
        standing_target(ctx, view.battle, target)
    move = Burn(hero.id, failure.view.rolled_move or "attack", target, replay_of(ctx, failure))
    return carry_on(ctx, apply(ctx, view, move, parent=failure.first))


@writes
def foes_act(ctx: GameContext, battle_id: int, round_number: int) -> BattleUpdate:
    """Play the foes' turn: as a GM or, if it only waits on a burn, as anyone who is fighting."""
    view = battle_view(ctx, battle_id, round_number)
    if view.is_automatic and view.foes_are_due and any(map(ctx.owns, view.fighters)):
        return finish_the_round(ctx, BattleUpdate([], view))
    when = ""
    if view.is_automatic:
        when = " before the heroes are done"
    ctx.require_gm(f"play the foes' turn{when}")
    return carry_on(ctx, apply(ctx, view, FoesTurn()))


@writes
def next_round(ctx: GameContext, battle_id: int, round_number: int) -> BattleUpdate:
    """Begin the next round, which takes a GM unless everyone has acted."""
    view = battle_view(ctx, battle_id, round_number)
    if not view.fight.is_round_over:
        ctx.require_gm("end a round early")
    return fight_on(ctx, apply(ctx, view, NextRound()))
