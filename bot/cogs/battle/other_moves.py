"""The board's menu Something else…, and the private steps that it opens."""

from typing import get_args

from discord.ext import commands

from bot.cards.battle.board import board_reply
from bot.cards.battle.controls import TacticMenu
from bot.cards.battle.hero_moves import (
    DescribeButton,
    FeatForm,
    MoveId,
    PickMenu,
    ShieldMenu,
    StepButton,
    feat_form,
    first_step_reply,
    step_reply,
)
from bot.play.battle import fighting_out, hero_moves, tactics
from bot.play.battle.hero_moves import Choice, HeroMove
from bot.reply.answer import answer, show
from bot.reply.host import Interaction
from bot.reply.router import control, picked, typed
from rules.scores import Score


class OtherMoves(commands.Cog):
    @control(TacticMenu)
    async def pick_move(self, interaction: Interaction, menu: TacticMenu) -> None:
        pick = picked(interaction)
        if move := next((each for each in get_args(HeroMove) if each == pick), None):
            step = hero_moves.first_step(menu.battle_id, menu.round, move)
            await answer(interaction, step, first_step_reply)
        elif pick == "fight_out":
            await answer(interaction, fighting_out.begin(menu.battle_id, menu.round), board_reply)
        elif pick == "fight_out_end":
            await answer(interaction, fighting_out.stop(menu.battle_id), board_reply)
        elif pick == "vision":
            await answer(interaction, tactics.vision(None, menu.battle_id), board_reply)
        else:
            await answer(interaction, tactics.invoke(None, pick, menu.battle_id), board_reply)

    @control(StepButton)
    async def for_another_hero(self, interaction: Interaction, button: StepButton) -> None:
        await _redraw_step(interaction, button, button.choice)

    @control(PickMenu)
    async def pick(self, interaction: Interaction, menu: PickMenu) -> None:
        choice, pick = menu.choice, picked(interaction)
        if menu.what == "ability":
            choice = choice._replace(ability=Score(pick))
        elif menu.what == "skill":
            choice = choice._replace(skill=int(pick))
        else:
            choice = choice._replace(target=int(pick))
        await _redraw_step(interaction, menu, choice)

    @control(DescribeButton)
    async def describe(self, interaction: Interaction, button: DescribeButton) -> None:
        await show(interaction, feat_form(button))

    @control(MoveId)
    async def make(self, interaction: Interaction, button: MoveId) -> None:
        await _make(interaction, button, button.choice)

    @control(ShieldMenu)
    async def shield(self, interaction: Interaction, menu: ShieldMenu) -> None:
        await _make(interaction, menu, menu.choice._replace(target=int(picked(interaction))))

    @control(FeatForm)
    async def make_described(self, interaction: Interaction, form: FeatForm) -> None:
        await _make(interaction, form, form.choice, typed(interaction, "words"))


async def _redraw_step(interaction: Interaction, at: MoveId, choice: Choice) -> None:
    step = hero_moves.step(at.battle_id, at.round, at.who, choice)
    await answer(interaction, step, step_reply)


async def _make(interaction: Interaction, at: MoveId, choice: Choice, words: str = "") -> None:
    move = hero_moves.make(at.battle_id, at.round, at.who, choice, words)
    await answer(interaction, move, board_reply, typed=words)
