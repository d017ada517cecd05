"""What comes of one fighter's turn: the board, a question, or the card of /attack."""

from functools import partial

from bot.cards.battle.board import board_reply, current_board, elsewhere_reply
from bot.cards.battle.melee import attack_reply, attack_risk
from bot.cards.core.card import Card, Option, Redraw, ReplyPart
from bot.cards.core.control_id import ControlId
from bot.cards.core.questions import ask
from bot.cards.core.sizes import menus
from bot.cards.core.words import name_of
from bot.cards.rolls.rolls import shared_roll_card
from bot.play.battle.battles import JoinQuestion
from bot.play.battle.melee import Attack, AttackQuestion
from bot.play.battle.rounds import BoardUpdate
from bot.play.battle.turns import TurnMove, TurnQuestion, TurnResult, TypedAttack, WhichFighter
from rules.action import Edge


class FighterMenu(ControlId, prefix="board.who"):
    battle_id: int
    round: int
    move: TurnMove
    seen: int
    # 0 leaves it to the fighter.
    target: int
    part: int


class ConfirmTurn(ControlId, prefix="board.confirm"):
    who: int
    stamp: str
    battle_id: int
    round: int
    target: int
    edge: Edge | None = None


def turn_reply(result: TurnResult) -> list[ReplyPart]:
    """After a click on the board itself."""
    if isinstance(result, BoardUpdate):
        return board_reply(result)
    return [Redraw(current_board(result.view)), private_question(result)]


def private_turn_reply(result: TurnResult) -> list[ReplyPart]:
    """After a choice that was finished in private."""
    if not isinstance(result, BoardUpdate):
        return [Redraw(private_question(result))]
    return elsewhere_reply(Card(content="Done: see the board.", private=True), result, redraws=True)


def typed_attack_reply(
    result: TypedAttack | TurnQuestion | Attack | AttackQuestion | JoinQuestion,
) -> list[ReplyPart]:
    if isinstance(result, TurnQuestion):
        return [private_question(result)]
    if isinstance(result, TypedAttack):
        return elsewhere_reply(shared_roll_card(result.action), result.update)
    return attack_reply(result, "aside")


def private_question(result: WhichFighter | TurnQuestion) -> Card:
    battle, number = result.view.battle, result.view.battle.round or 0
    if isinstance(result, TurnQuestion):
        sheet = result.sheet
        confirm = ConfirmTurn(
            sheet.id, result.stamp, battle.id, number, result.target.id, result.edge
        )
        return ask(f"Attack with {name_of(sheet)}?", [attack_risk(by_fury=result.by_fury)], confirm)
    options = [Option(sheet.name, str(sheet.id)) for sheet in result.fighters]
    menu = partial(
        FighterMenu, battle.id, number, result.move, result.view.seen, result.target or 0
    )
    verb = result.move.capitalize()
    return Card(verb, ["For whom?"], controls=menus(f"{verb} for", menu, options), private=True)
