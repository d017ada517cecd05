"""/log and /undo."""

from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.cards.battle.gm_tools import UndoFoesTurnButton
from bot.cards.core.card import Redraw
from bot.cards.journal.log import (
    EntryMenu,
    LogPage,
    LuckButton,
    RevealMenu,
    full_entry,
    log_card,
    undo_reply,
)
from bot.cards.journal.luck import luck_card
from bot.cards.journal.undo_foes_turn import foes_turn_undone_reply
from bot.cards.rolls.rolls import reveal_reply
from bot.cogs import options
from bot.play.journal import log, undo
from bot.play.journal.luck import luck
from bot.play.journal.undo_foes_turn import undo_foes_turn
from bot.play.rolls import secrets
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, picked


class Journal(commands.Cog):
    @command(
        name="log", description="Look back at every roll and change, and at how lucky the dice were"
    )
    @describe(
        character="Only this character's entries; the whole table's if left out",
        session="Only this session's entries, by its number",
    )
    @autocomplete(character=options.anyone)
    @autocomplete(session=options.session_numbers)
    async def log_(
        self,
        interaction: Interaction,
        character: str | None = None,
        session: options.Session | None = None,
    ) -> None:
        await answer(interaction, log.page(character, session=session), log_card, private=True)

    @command(name="undo", description="Take back a mistake; asks first. Only a GM may undo a roll")
    @describe(entry="The # at the foot of its card; your own latest entry if left out")
    async def undo_(self, interaction: Interaction, entry: Range[int, 1] | None = None) -> None:
        await answer(interaction, undo.undo(entry), undo_reply, private=True)

    @control(UndoFoesTurnButton)
    async def undo_the_foes(self, interaction: Interaction, button: UndoFoesTurnButton) -> None:
        move = undo_foes_turn(button.battle_id)
        await answer(interaction, move, foes_turn_undone_reply, private=True)

    @control(LogPage)
    async def turn_page(self, interaction: Interaction, button: LogPage) -> None:
        move = log.page(
            button.who, button.cursor, older=button.way == "older", session=button.session
        )
        await answer(interaction, move, lambda page: Redraw(log_card(page)))

    @control(EntryMenu)
    async def open_entry(self, interaction: Interaction, _menu: EntryMenu) -> None:
        await answer(interaction, log.entry(int(picked(interaction))), full_entry)

    @control(RevealMenu)
    async def reveal(self, interaction: Interaction, _menu: RevealMenu) -> None:
        await answer(interaction, secrets.reveal(int(picked(interaction))), reveal_reply)

    @control(LuckButton)
    async def luck(self, interaction: Interaction, button: LuckButton) -> None:
        await answer(interaction, luck(button.who), luck_card)
