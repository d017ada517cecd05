"""Confirm and Cancel, which every question has."""

from collections.abc import Callable
from typing import Any

from discord.ext import commands

from bot.cards.battle.board import board_reply
from bot.cards.battle.camp import camp_reply
from bot.cards.battle.ending import battle_end_reply
from bot.cards.battle.moves import news_reply, turn_reply, typed_attack_reply
from bot.cards.calls.calls import redraw_call
from bot.cards.core.card import Redraw, Reply, ReplyPart, Supersede, parts_of
from bot.cards.core.entries import entry_card
from bot.cards.core.questions import CANCELLED, DONE, CancelButton, ConfirmButton
from bot.cards.episodes.party import begun_reply
from bot.cards.episodes.scenes import episode_reply
from bot.cards.heroes.berserk import night_card
from bot.cards.heroes.editing import saved_reply
from bot.cards.heroes.heroes import deletion_reply
from bot.cards.journal.log import undo_reply
from bot.cards.journal.undo_foes_turn import foes_turn_undone_reply
from bot.cards.matches.matches import match_reply
from bot.cards.rolls.rolls import roll_card, roll_reply
from bot.cards.table.campaigns import deleted_card, linked_card, started_card
from bot.cards.table.settings import imported_reply
from bot.cogs.table.table import import_table
from bot.play.battle import battles, camp, ending, hero_moves, tactics, turns
from bot.play.calls import calls
from bot.play.core import confirming
from bot.play.core.confirming import UseCase
from bot.play.episodes import party, scenes
from bot.play.heroes import berserk, editing, heroes, nightfall
from bot.play.journal import undo
from bot.play.journal.undo_foes_turn import undo_foes_turn
from bot.play.matches import matches
from bot.play.rolls import actions
from bot.play.table import campaigns, privacy
from bot.reply.answer import answer
from bot.reply.host import Interaction
from bot.reply.router import control

# How the result of each use case that may ask is drawn, once it is confirmed.
AFTER_CONFIRM: dict[UseCase, Callable[[Any], Reply]] = {
    actions.check: roll_reply,
    actions.madness: roll_reply,
    calls.roll: redraw_call,
    calls.answer_for_absent: redraw_call,
    matches.roll: match_reply,
    matches.roll_for: match_reply,
    berserk.rite: entry_card,
    berserk.fury: entry_card,
    berserk.night: night_card,
    berserk.grow: entry_card,
    nightfall.fall: night_card,
    heroes.delete: deletion_reply,
    editing.paste: saved_reply,
    editing.import_file: saved_reply,
    editing.edit: saved_reply,
    battles.join: news_reply,
    turns.attack: turn_reply,
    turns.typed_attack: typed_attack_reply,
    hero_moves.make: board_reply,
    tactics.invoke: news_reply,
    tactics.contest: roll_card,
    ending.end: battle_end_reply,
    scenes.roll: episode_reply,
    scenes.take_offer: episode_reply,
    scenes.face: episode_reply,
    party.begin: begun_reply,
    camp.make_camp: camp_reply,
    undo.undo: undo_reply,
    undo_foes_turn: foes_turn_undone_reply,
    campaigns.start: started_card,
    campaigns.link: linked_card,
    campaigns.delete: deleted_card,
    privacy.erase_mine: entry_card,
    privacy.erase_server: entry_card,
    import_table: imported_reply,
}


def _confirmed_reply(confirmed: tuple[UseCase, Any]) -> list[ReplyPart]:
    use_case, result = confirmed
    parts = parts_of(AFTER_CONFIRM[use_case](result))
    if isinstance(parts[0], Redraw | Supersede):
        return parts
    return [DONE, *parts]


class Confirming(commands.Cog):
    @control(ConfirmButton)
    async def confirm(self, interaction: Interaction, button: ConfirmButton) -> None:
        await answer(interaction, confirming.confirm(button.draft_id), _confirmed_reply)

    @control(CancelButton)
    async def cancel(self, interaction: Interaction, button: CancelButton) -> None:
        await answer(interaction, confirming.cancel(button.draft_id), lambda _: CANCELLED)
