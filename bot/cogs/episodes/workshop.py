"""/episode get, /episode test, and Test it. The Cog of /episode inherits them."""

from discord.app_commands import Choice, autocomplete, command, describe
from discord.ext import commands

from bot.cards.episodes.files import TryOutButton
from bot.cards.workshop.cards import file_card, report_card
from bot.cogs import options
from bot.play.episodes import files
from bot.play.workshop import workshop
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control


def _titles(*first: str) -> options.Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        titles = dict.fromkeys(first)
        if offer := await options.look(interaction, files.offered()):
            titles |= dict.fromkeys(offer.titles)
        return options.matching(interaction, typed, titles)

    return complete


class Workshop(commands.Cog):
    @command(description="Get an episode's file, or a template for one of your own (GM)")
    @describe(name="Which episode (default: the template)")
    @autocomplete(name=_titles(workshop.TEMPLATE))
    async def get(self, interaction: Interaction, name: str | None = None) -> None:
        await answer(interaction, workshop.get(name), file_card, private=True)

    @command(description="Have the bot play an episode many times, and report with a map (GM)")
    @describe(name="Which episode", party="Play the campaign's active heroes, and not rolled ones")
    @autocomplete(name=_titles())
    async def test(self, interaction: Interaction, name: str, party: bool = False) -> None:
        move = workshop.try_out(name, with_the_party=party)
        await answer(interaction, move, report_card, private=True)

    @control(TryOutButton)
    async def test_it(self, interaction: Interaction, button: TryOutButton) -> None:
        move = workshop.try_out_file(button.number)
        await answer(interaction, move, report_card, private=True, is_slow=True)
