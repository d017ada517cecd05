"""The controls of a party: joining, beginning, leaving and stopping."""

from functools import partial

from discord.ext import commands

from bot.cards.episodes.controls import (
    BeginButton,
    EnlistButton,
    LeaveButton,
    MoreButton,
    PutAsideButton,
)
from bot.cards.episodes.party import (
    EndItButton,
    TakeSkillMenu,
    TakeWeaponButton,
    begun_reply,
    joined_reply,
    more_card,
    readied_reply,
)
from bot.cards.episodes.scenes import episode_reply
from bot.play.episodes import joining, leaving_off, party, readying, scenes
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, on_private_card, picked


class EpisodeParty(commands.Cog):
    @control(EnlistButton)
    async def join(self, interaction: Interaction, button: EnlistButton) -> None:
        draw = partial(joined_reply, on_private_card=on_private_card(interaction))
        await answer(interaction, joining.join(button.number, button.template), draw)

    @control(TakeWeaponButton)
    async def take_weapon(self, interaction: Interaction, button: TakeWeaponButton) -> None:
        await answer(interaction, readying.take_weapon(button.number, button.name), readied_reply)

    @control(TakeSkillMenu)
    async def take_skill(self, interaction: Interaction, menu: TakeSkillMenu) -> None:
        move = readying.take_skill(menu.number, int(picked(interaction)))
        await answer(interaction, move, readied_reply)

    @control(BeginButton)
    async def begin(self, interaction: Interaction, button: BeginButton) -> None:
        await answer(interaction, party.begin(button.number, alone=button.alone), begun_reply)

    @control(MoreButton)
    async def more(self, interaction: Interaction, button: MoreButton) -> None:
        await answer(interaction, scenes.look_on(button.number), more_card)

    @control(LeaveButton)
    async def leave(self, interaction: Interaction, button: LeaveButton) -> None:
        await answer(interaction, joining.leave(button.number), episode_reply)

    @control(PutAsideButton)
    async def put_aside(self, interaction: Interaction, button: PutAsideButton) -> None:
        await answer(interaction, leaving_off.put_aside(button.number), episode_reply)

    @control(EndItButton)
    async def end_it(self, interaction: Interaction, button: EndItButton) -> None:
        await answer(interaction, leaving_off.end(button.number), episode_reply)
