"""The forms of the typed sheet."""

from bot.cards.heroes import editing as cards
from bot.play.heroes import editing
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control, typed


@control("paste.form")
async def paste(interaction: Interaction) -> None:
    text, notes = typed(interaction, "sheet"), typed(interaction, "notes")
    move = editing.paste(text, notes)
    await answer(interaction, move, cards.submitted_reply, typed=f"{text}\n\n{notes}")


@control("edit.form")
async def edit(interaction: Interaction, draft_id: int) -> None:
    text, notes = typed(interaction, "sheet"), typed(interaction, "notes")
    move = editing.edit(draft_id, text, notes)
    await answer(interaction, move, cards.submitted_reply, typed=f"{text}\n\n{notes}")


@control("sheet.save")
async def save(interaction: Interaction, draft_id: int, stamp: str) -> None:
    await answer(interaction, editing.save_previewed(draft_id, stamp), cards.saved_preview_reply)


@control("reopen")
async def reopen(interaction: Interaction, draft_id: int) -> None:
    await answer(interaction, editing.reopen(draft_id), cards.sheet_form, opens_form=True)
