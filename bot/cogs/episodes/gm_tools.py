"""A GM's controls in an episode."""

from functools import partial

from discord.ext import commands

from bot.cards.core.card import Redraw
from bot.cards.core.sizes import MENU_LIMIT
from bot.cards.episodes.controls import SceneToolsButton
from bot.cards.episodes.gm_tools import (
    ChooseForThemMenu,
    CounterForm,
    CounterMenu,
    FlagsButton,
    FlagsMenu,
    JumpMenu,
    counter_form,
    edited_reply,
    flags_card,
    scene_tools_card,
)
from bot.cards.episodes.scenes import episode_reply
from bot.play.core.game import drawn
from bot.play.episodes import gm_tools
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, on_private_card, picked, picked_ids, typed


class EpisodeGmTools(commands.Cog):
    @control(SceneToolsButton)
    async def open_tools(self, interaction: Interaction, button: SceneToolsButton) -> None:
        draw = partial(scene_tools_card, page=button.page)
        if on_private_card(interaction):
            await answer(interaction, drawn(gm_tools.look(button.number), draw), Redraw)
        else:
            await answer(interaction, gm_tools.look(button.number), draw)

    @control(JumpMenu)
    async def jump(self, interaction: Interaction, menu: JumpMenu) -> None:
        move = gm_tools.jump(menu.number, menu.scene_entry, int(picked(interaction)))
        await answer(interaction, move, episode_reply)

    @control(ChooseForThemMenu)
    async def choose_for_them(self, interaction: Interaction, menu: ChooseForThemMenu) -> None:
        move = gm_tools.choose(menu.number, menu.scene_entry, int(picked(interaction)))
        await answer(interaction, move, episode_reply)

    @control(FlagsButton)
    async def open_flags(self, interaction: Interaction, button: FlagsButton) -> None:
        move = drawn(gm_tools.look(button.number), partial(flags_card, page=button.page))
        await answer(interaction, move, Redraw)

    @control(FlagsMenu)
    async def set_flags(self, interaction: Interaction, menu: FlagsMenu) -> None:
        shown = range(menu.page * MENU_LIMIT, (menu.page + 1) * MENU_LIMIT)
        move = gm_tools.set_flags(menu.number, shown, picked_ids(interaction))
        await answer(interaction, move, partial(edited_reply, page=menu.page))

    @control(CounterMenu)
    async def ask_for_count(self, interaction: Interaction, menu: CounterMenu) -> None:
        draw = partial(counter_form, place=int(picked(interaction)))
        await answer(interaction, gm_tools.look(menu.number), draw, opens_form=True)

    @control(CounterForm)
    async def set_counter(self, interaction: Interaction, form: CounterForm) -> None:
        move = gm_tools.set_counter(form.number, form.place, typed(interaction, "count"))
        await answer(interaction, move, partial(edited_reply, page=form.place // MENU_LIMIT))
