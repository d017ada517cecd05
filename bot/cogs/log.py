"""/log and /undo."""

from discord.app_commands import Range, autocomplete, command, describe

from bot.cards.journal.log import ask_to_undo, log_card
from bot.cogs import options as o
from bot.play.journal import log, undo
from bot.reply.answer import answer
from bot.reply.host import Interaction


@command(
    name="log", description="Look back at every roll and change, and at how lucky the dice were"
)
@describe(character="Only this character's entries; the whole table's if left out")
@autocomplete(character=o.anyone)
async def log_(interaction: Interaction, character: str | None = None) -> None:
    await answer(interaction, log.page(character), log_card, private=True)


@command(name="undo", description="Take back a mistake; asks first. Only a GM may undo a roll")
@describe(entry="The # at the foot of its card; your own latest entry if left out")
async def undo_(interaction: Interaction, entry: Range[int, 1] | None = None) -> None:
    await answer(interaction, undo.preview(entry), ask_to_undo, private=True)
