"""Call, Battle, Note and Award, on the GM's screen."""

from discord.ext import commands

from bot.cards.battle.board import first_board
from bot.cards.calls.calls import call_card
from bot.cards.core.entries import entry_card
from bot.cards.pace.forms import (
    AwardForm,
    BattleForm,
    CallForm,
    NoteForm,
    job_form,
    opposition_in,
)
from bot.cards.pace.screen import JobButton
from bot.cards.rolls.rolls import roll_card
from bot.play.calls import calls
from bot.play.pace import shortcuts
from bot.play.story import sessions
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, filled, typed


class Screen(commands.Cog):
    @control(JobButton)
    async def open_form(self, interaction: Interaction, button: JobButton) -> None:
        await answer(interaction, shortcuts.choices(button.job), job_form, opens_form=True)

    @control(CallForm)
    async def call(self, interaction: Interaction, _form: CallForm) -> None:
        action, skill = typed(interaction, "action"), typed(interaction, "skill")
        ability, edge = typed(interaction, "ability"), typed(interaction, "edge")
        move = calls.call(ability, action, edge, typed(interaction, "players"), skill)
        await answer(interaction, move, call_card, typed=_kept(action, skill))

    @control(BattleForm)
    async def start_battle(self, interaction: Interaction, _form: BattleForm) -> None:
        name, number = typed(interaction, "name"), typed(interaction, "number")
        foes = opposition_in(typed(interaction, "foe"), number, filled(interaction, "others"))
        move = shortcuts.start_battle(name, typed(interaction, "players"), foes)
        await answer(interaction, move, first_board, typed=_kept(name, number))

    @control(NoteForm)
    async def note(self, interaction: Interaction, _form: NoteForm) -> None:
        text, is_secret = typed(interaction, "text"), typed(interaction, "readers") == "secret"
        move = sessions.note(text, secret=is_secret)
        draw = roll_card if is_secret else entry_card
        await answer(interaction, move, draw, private=is_secret, typed=text)

    @control(AwardForm)
    async def award(self, interaction: Interaction, _form: AwardForm) -> None:
        deed, items = typed(interaction, "deed"), typed(interaction, "items")
        await answer(
            interaction,
            shortcuts.award(deed, items, typed(interaction, "players")),
            lambda entries: [entry_card(each) for each in entries],
            typed=_kept(deed, items),
        )


def _kept(*boxes: str) -> str:
    """What was typed in a form, to be handed back with a refusal."""
    return "\n\n".join(filter(None, boxes))
