"""/damage and /heal, and the forms in which the table names damage."""

from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.board import board_reply
from bot.cards.battle.controls import HitsButton
from bot.cards.battle.damage import (
    DamageButton,
    DamageForm,
    HitsForm,
    amounts_in,
    damage_card,
    damage_form,
    hits_form,
)
from bot.cards.core.entries import private_first_reply
from bot.cogs import options
from bot.play.battle import gm_tools, wounds
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, filled_ids, typed, typed_boxes


class Wounds(commands.Cog):
    @command(description="Wound a foe or your own hero; rage, Rout and Fear are added for you")
    @describe(
        amount="A number, before rage, Rout and Fear. For dice, use /roll or the Damage button",
        target="Who is hit",
        by="Who dealt it; your active hero, if a player hits a foe",
    )
    @autocomplete(target=options.names("woundable"), by=options.names("woundable"))
    async def damage(
        self,
        interaction: Interaction,
        amount: Range[int, 0, wounds.MOST_WOUNDS],
        target: str,
        by: str | None = None,
    ) -> None:
        await answer(interaction, wounds.damage(amount, target, by), damage_card)

    @command(description="Take wounds away, and win back hit points")
    @describe(
        amount="How many wounds to take away, as the GM says",
        target="Who is healed; your active hero if left out",
    )
    @autocomplete(target=options.controlled)
    async def heal(
        self,
        interaction: Interaction,
        amount: Range[int, 1, wounds.MOST_WOUNDS],
        target: str | None = None,
    ) -> None:
        await answer(interaction, wounds.heal(amount, target), private_first_reply, private=True)

    @control(HitsButton)
    async def open_hits(self, interaction: Interaction, button: HitsButton) -> None:
        await answer(interaction, wounds.own_hits(button.battle_id), hits_form, opens_form=True)

    @control(HitsForm)
    async def deal_hits(self, interaction: Interaction, form: HitsForm) -> None:
        move = wounds.name_damage(form.battle_id, amounts_in(typed_boxes(interaction)))
        await answer(interaction, move, board_reply)

    @control(DamageButton)
    async def open_damage(self, interaction: Interaction, button: DamageButton) -> None:
        await answer(interaction, gm_tools.load(button.battle_id), damage_form, opens_form=True)

    @control(DamageForm)
    async def deal_damage(self, interaction: Interaction, form: DamageForm) -> None:
        targets, attackers = filled_ids(interaction, "target"), filled_ids(interaction, "by")
        amount = typed(interaction, "amount")
        move = wounds.damage_from_form(form.battle_id, amount, targets, attackers)
        await answer(interaction, move, damage_card)
