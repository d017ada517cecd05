"""/damage and /heal, and trading blows whose damage the table names."""

from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.buttons import AttackButton, DamageButton, HitDamageButton, RollForFoesButton
from bot.cards.battle.melee import (
    ConfirmAttack,
    DamageForm,
    FoesForm,
    HitForm,
    attack_reply,
    damage_card,
    damage_form,
    damage_reply,
    foes_form,
    foes_rolled_reply,
    hit_dealt_reply,
    hit_form,
)
from bot.cards.core.entries import private_first_reply
from bot.cards.core.questions import DONE
from bot.cogs import options
from bot.play.battle import melee, wounds
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, filled_ids, typed


class Melee(commands.Cog):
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

    @control(AttackButton)
    async def attack(self, interaction: Interaction, button: AttackButton) -> None:
        await answer(
            interaction,
            melee.attack(button.battle_id),
            lambda result: attack_reply(result, button.under),
        )

    @control(ConfirmAttack)
    async def confirm_attack(self, interaction: Interaction, confirm: ConfirmAttack) -> None:
        move = melee.attack(confirm.battle_id, confirm.who, confirm.stamp, confirm.edge)
        await answer(interaction, move, lambda result: [DONE, *attack_reply(result, "aside")])

    @control(HitDamageButton)
    async def open_hit(self, interaction: Interaction, button: HitDamageButton) -> None:
        await answer(
            interaction,
            melee.choices_for_hit(button.number),
            lambda found: hit_form(found, button.number),
            opens_form=True,
        )

    @control(HitForm)
    async def deal_hit(self, interaction: Interaction, form: HitForm) -> None:
        targets, attackers = filled_ids(interaction, "target"), filled_ids(interaction, "by")
        move = melee.deal_hit(form.number, typed(interaction, "amount"), targets, attackers)
        await answer(interaction, move, hit_dealt_reply)

    @control(DamageButton)
    async def open_damage(self, interaction: Interaction, button: DamageButton) -> None:
        await answer(
            interaction,
            melee.choices(button.battle_id),
            lambda found: damage_form(found, button.under),
            opens_form=True,
        )

    @control(DamageForm)
    async def deal_damage(self, interaction: Interaction, form: DamageForm) -> None:
        targets, attackers = filled_ids(interaction, "target"), filled_ids(interaction, "by")
        move = melee.strike(form.battle_id, typed(interaction, "amount"), targets, attackers)
        await answer(interaction, move, lambda result: damage_reply(result, form.under))

    @control(RollForFoesButton)
    async def open_foes(self, interaction: Interaction, button: RollForFoesButton) -> None:
        await answer(
            interaction,
            melee.standing_foes(button.battle_id),
            lambda view: foes_form(view, button.under),
            opens_form=True,
        )

    @control(FoesForm)
    async def roll_for_foes(self, interaction: Interaction, form: FoesForm) -> None:
        ability, edge = typed(interaction, "ability"), typed(interaction, "edge") or None
        move = melee.roll_for_foes(form.battle_id, filled_ids(interaction, "foes"), ability, edge)
        await answer(interaction, move, lambda result: foes_rolled_reply(*result, form.under))
