"""/help and /rules."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.cards.core.card import Redraw
from bot.cards.table.help import MoreHelpButton, help_card, more_help_card, personal_help_card
from bot.cards.table.host_links import with_links
from bot.cards.table.rulebook import RulesMenu, rules_card
from bot.cogs import options
from bot.play.table import settings
from bot.reply.answer import answer, show
from bot.reply.host import Interaction, server_of
from bot.reply.router import control, picked


class Help(commands.Cog):
    @command(name="help", description="New here? Play now, or get a hero")
    async def help_(self, interaction: Interaction) -> None:
        links = interaction.client.game.links
        if server_of(interaction):
            await answer(
                interaction,
                settings.is_gm(),
                lambda is_gm: with_links(help_card(is_gm), links),
                private=True,
            )
        else:
            await show(interaction, with_links(personal_help_card(), links))

    @command(description="Look up a rule, as this table plays it")
    @describe(topic="A topic, or a word to look up, such as rage")
    @autocomplete(topic=options.topics)
    async def rules(self, interaction: Interaction, topic: str) -> None:
        await answer(interaction, settings.current, lambda s: rules_card(topic, s), private=True)

    @control(MoreHelpButton)
    async def more(self, interaction: Interaction, _button: MoreHelpButton) -> None:
        await show(interaction, more_help_card())

    @control(RulesMenu)
    async def pick_topic(self, interaction: Interaction, _menu: RulesMenu) -> None:
        topic = picked(interaction)
        await answer(interaction, settings.current, lambda table: Redraw(rules_card(topic, table)))
