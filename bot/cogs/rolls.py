"""/check, /pray, /madness, /roll and /odds, and what hangs under a roll."""

from functools import partial

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Card, Redraw
from bot.cards.rolls.odds import odds_card
from bot.cards.rolls.overreach import (
    BoostMenu,
    OverreachPage,
    UseOverreachButton,
    overreach_offer_card,
    overreach_used_reply,
)
from bot.cards.rolls.rolls import (
    BurnButton,
    OverreachButton,
    PeekButton,
    RevealButton,
    RollAgainButton,
    burn_reply,
    free_dice_reply,
    label_on,
    peek_reply,
    redraw_if_shared,
    redrawn_roll,
    redrawn_stub,
    reveal_reply,
    roll_reply,
)
from bot.cogs import options
from bot.play.core.game import Move, drawn
from bot.play.rolls import actions, burning, free_dice, odds, overreach, secrets
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.publisher import redraws
from bot.reply.router import control, on_private_card, picked


class Rolls(commands.Cog):
    @redraws("roll")
    def redraw_roll(self, number: int) -> Move[Card]:
        return drawn(secrets.load(number), redrawn_roll)

    @redraws("stub")
    def redraw_stub(self, number: int) -> Move[Card]:
        return drawn(secrets.load(number), redrawn_stub)

    @command(description="Try something: roll at or under a score, and see all that follows")
    @describe(
        ability=options.ABILITY,
        action=options.ACTION,
        edge=options.EDGE,
        secret=options.SECRET,
        skill=options.SKILL,
    )
    @autocomplete(ability=options.any_score, skill=options.skills)
    @options.with_character
    async def check(
        self,
        interaction: Interaction,
        ability: str,
        action: options.Action = "",
        edge: options.Edge | None = None,
        character: str | None = None,
        secret: bool = False,
        skill: str | None = None,
    ) -> None:
        move = actions.check(
            character, ability, action=action, edge=edge, secret=secret, skill=skill
        )
        await answer(interaction, move, roll_reply, private=secret)

    @command(description="Forced to use an ability of 1? Pray: a 1 or a 6 succeeds")
    @describe(
        ability="One of your abilities that is at 1",
        action=options.ACTION,
        edge=options.EDGE,
        secret=options.SECRET,
    )
    @autocomplete(ability=options.prayable)
    @options.with_character
    async def pray(
        self,
        interaction: Interaction,
        ability: str,
        action: options.Action = "",
        edge: options.Edge | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        move = actions.check(
            character, ability, action=action, edge=edge, secret=secret, prayer=True
        )
        await answer(interaction, move, roll_reply, private=secret)

    @command(
        name="madness",
        description="Make a madness check when the GM calls for one; madness rises either way",
    )
    @describe(secret=options.SECRET)
    @options.with_character
    async def madness_(
        self, interaction: Interaction, character: str | None = None, secret: bool = False
    ) -> None:
        await answer(
            interaction, actions.madness(character, secret=secret), roll_reply, private=secret
        )

    @command(description="Roll any dice, with no hero and no rules")
    @describe(
        dice="Such as 2d6+1, 4d6k3, d%, d20<=12, 3#d6, several with commas, or d8 # spear",
        secret=options.SECRET,
    )
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        await answer(
            interaction, free_dice.roll(dice, secret=secret), free_dice_reply, private=secret
        )

    @command(name="odds", description="See the exact chances of a check, without rolling it")
    @describe(
        ability=options.ABILITY,
        edge=options.EDGE,
        character=options.CHARACTER,
        skill=options.SKILL,
        target="With Body: the chance to hit this one, with the weapon in hand",
    )
    @autocomplete(
        ability=options.any_score,
        character=options.anyone,
        skill=options.skills,
        target=options.anyone,
    )
    async def odds_(
        self,
        interaction: Interaction,
        ability: str,
        edge: options.Edge | None = None,
        character: str | None = None,
        skill: str | None = None,
        target: str | None = None,
    ) -> None:
        move = odds.chances(character, ability, edge, skill, target)
        await answer(interaction, move, odds_card, private=True)

    @control(RollAgainButton)
    async def roll_again(self, interaction: Interaction, button: RollAgainButton) -> None:
        label = ""
        if interaction.message and interaction.message.embeds:
            label = label_on(interaction.message.embeds[0].description or "")
        move = free_dice.roll_again(button.packed, label, button.rolled, secret=button.secret)
        await answer(interaction, move, free_dice_reply, private=button.secret)

    @control(BurnButton)
    async def burn(self, interaction: Interaction, button: BurnButton) -> None:
        draw = partial(burn_reply, on_private_card=on_private_card(interaction))
        await answer(interaction, burning.burn(button.number), draw)

    @control(RevealButton)
    async def reveal(self, interaction: Interaction, button: RevealButton) -> None:
        done = Redraw(Card(content="Revealed."))
        await answer(interaction, secrets.reveal(button.number), lambda r: [done, *reveal_reply(r)])

    @control(PeekButton)
    async def peek(self, interaction: Interaction, button: PeekButton) -> None:
        await answer(interaction, secrets.peek(button.number), peek_reply)

    @control(OverreachButton)
    async def offer_overreach(self, interaction: Interaction, button: OverreachButton) -> None:
        redraw = partial(redraw_if_shared, on_private_card=on_private_card(interaction))
        await answer(
            interaction,
            overreach.offer(button.number),
            lambda offer: [*redraw(offer.action), overreach_offer_card(offer)],
        )

    @control(OverreachPage)
    async def turn_overreach_page(self, interaction: Interaction, button: OverreachPage) -> None:
        await answer(
            interaction,
            overreach.offer(button.number),
            lambda offer: Redraw(overreach_offer_card(offer, button.page)),
        )

    @control(UseOverreachButton)
    async def use_overreach(self, interaction: Interaction, button: UseOverreachButton) -> None:
        await answer(interaction, overreach.use(button.number, button.use), overreach_used_reply)

    @control(BoostMenu)
    async def boost(self, interaction: Interaction, menu: BoostMenu) -> None:
        move = overreach.use(menu.number, "boost", int(picked(interaction)))
        await answer(interaction, move, overreach_used_reply)
