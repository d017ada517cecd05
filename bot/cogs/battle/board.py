"""/attack, and the controls of the board and of GM tools."""

from functools import partial

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.board import board_card, board_reply
from bot.cards.battle.controls import (
    BoardBurnButton,
    FoesActButton,
    JoinButton,
    NextRoundButton,
    PassButton,
    TargetMenu,
    ToolsButton,
    TurnButton,
    WholeRoundButton,
)
from bot.cards.battle.forecast import ForecastButton, NewFoesForecastButton, forecast_card
from bot.cards.battle.gm_tools import (
    AimAtMenu,
    AimMenu,
    BringMenu,
    MissesButton,
    PassForMenu,
    WithdrawMenu,
    aim_card,
    misses_card,
    open_tools_reply,
    tools_reply,
)
from bot.cards.battle.moves import FighterMenu, turn_reply, typed_attack_reply, typed_burn_reply
from bot.cards.battle.story import whole_round_card
from bot.cards.core.card import Card, Redraw
from bot.cards.rolls.rolls import AttackBurnButton
from bot.cogs import options
from bot.play.battle import battles, forecast, gm_tools, turns
from bot.play.battle.turns import TurnMove, TurnResult
from bot.play.core.game import Move, drawn, just
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import control, on_private_card, picked, picked_ids
from rules.action import Edge


class Board(commands.Cog):
    @command(description="Attack someone in the battle, with the weapon in hand")
    @describe(
        target="Who is attacked",
        edge=options.EDGE,
        action=options.ACTION,
    )
    @autocomplete(target=options.names("targets"))
    @options.with_character
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        edge: options.Edge | None = None,
        character: str | None = None,
        action: options.Action = "",
    ) -> None:
        move = turns.typed_attack(target, Edge(edge) if edge else None, character, action)
        await answer(interaction, move, typed_attack_reply)

    @redraws("battle")
    def redraw(self, battle_id: int) -> Move[Card]:
        return drawn(battles.load(battle_id), board_card)

    @redraws("round")
    def redraw_reopened(self, _began: int) -> Move[Card]:
        return just(Card(content="An undo has reopened this round: see the latest board."))

    @control(JoinButton)
    async def join(self, interaction: Interaction, button: JoinButton) -> None:
        await answer(interaction, battles.join(button.battle_id), board_reply)

    @control(AttackBurnButton)
    async def burn_typed(self, interaction: Interaction, button: AttackBurnButton) -> None:
        await answer(interaction, turns.burn_typed_attack(button.number), typed_burn_reply)

    @control(TurnButton)
    async def attack_last_target(self, interaction: Interaction, button: TurnButton) -> None:
        move = turns.attack(button.battle_id, button.round)
        await answer(interaction, move, turn_reply)

    @control(TargetMenu)
    async def attack_target(self, interaction: Interaction, menu: TargetMenu) -> None:
        move = turns.attack(menu.battle_id, menu.round, target=int(picked(interaction)))
        await answer(interaction, move, turn_reply)

    @control(PassButton)
    async def pass_turn(self, interaction: Interaction, button: PassButton) -> None:
        move = turns.pass_turn(button.battle_id, button.round)
        await answer(interaction, move, turn_reply)

    @control(BoardBurnButton)
    async def burn(self, interaction: Interaction, button: BoardBurnButton) -> None:
        move = turns.burn(button.battle_id, button.as_of)
        await answer(interaction, move, turn_reply)

    @control(FighterMenu)
    async def move_for(self, interaction: Interaction, menu: FighterMenu) -> None:
        who = int(picked(interaction))
        moves: dict[TurnMove, Move[TurnResult]] = {
            "attack": turns.attack(menu.battle_id, menu.round, who, menu.target),
            "pass": turns.pass_turn(menu.battle_id, menu.round, [who]),
            "burn": turns.burn(menu.battle_id, menu.as_of, who),
        }
        await answer(interaction, moves[menu.move], turn_reply)

    @control(FoesActButton)
    async def foes_act(self, interaction: Interaction, button: FoesActButton) -> None:
        move = turns.foes_act(button.battle_id, button.round)
        await answer(interaction, move, board_reply)

    @control(NextRoundButton)
    async def next_round(self, interaction: Interaction, button: NextRoundButton) -> None:
        draw = tools_reply if on_private_card(interaction) else board_reply
        move = turns.next_round(button.battle_id, button.round)
        await answer(interaction, move, draw)

    @control(WholeRoundButton)
    async def whole_round(self, interaction: Interaction, button: WholeRoundButton) -> None:
        story = battles.story_of(button.battle_id, button.began, button.rounds)
        await answer(interaction, story, whole_round_card)

    @control(ToolsButton)
    async def open_tools(self, interaction: Interaction, button: ToolsButton) -> None:
        on_board = not on_private_card(interaction)
        draw = partial(open_tools_reply, job=button.job, page=button.page, on_board=on_board)
        await answer(interaction, gm_tools.load(button.battle_id), draw)

    @control(ForecastButton)
    async def forecast(self, interaction: Interaction, button: ForecastButton) -> None:
        await answer(interaction, forecast.of_a_battle(button.battle), forecast_card, private=True)

    @control(NewFoesForecastButton)
    async def forecast_new(self, interaction: Interaction, button: NewFoesForecastButton) -> None:
        await answer(interaction, forecast.of_new_foes(button.number), forecast_card, private=True)

    @control(BringMenu)
    async def bring_foes(self, interaction: Interaction, menu: BringMenu) -> None:
        move = gm_tools.bring_foes(menu.battle_id, picked_ids(interaction))
        await answer(interaction, move, tools_reply)

    @control(AimAtMenu)
    async def pick_aim(self, interaction: Interaction, menu: AimAtMenu) -> None:
        hero = int(picked(interaction))
        await answer(
            interaction,
            gm_tools.load(menu.battle_id),
            lambda tools: Redraw(aim_card(tools.view, hero)),
        )

    @control(AimMenu)
    async def aim(self, interaction: Interaction, menu: AimMenu) -> None:
        move = gm_tools.aim(menu.battle_id, picked_ids(interaction), menu.hero or None)
        await answer(interaction, move, tools_reply)

    @control(PassForMenu)
    async def pass_for(self, interaction: Interaction, menu: PassForMenu) -> None:
        move = turns.pass_turn(menu.battle_id, menu.round, picked_ids(interaction))
        await answer(interaction, move, turn_reply)

    @control(WithdrawMenu)
    async def withdraw(self, interaction: Interaction, menu: WithdrawMenu) -> None:
        move = gm_tools.withdraw(menu.battle_id, picked_ids(interaction), menu.how)
        await answer(interaction, move, tools_reply)

    @control(MissesButton)
    async def list_misses(self, interaction: Interaction, button: MissesButton) -> None:
        move = gm_tools.misses(button.battle_id)
        await answer(
            interaction, move, lambda misses: Redraw(misses_card(misses, button.battle_id))
        )
