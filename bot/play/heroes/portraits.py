"""Giving a character a portrait."""

from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import CharacterRef, find
from bot.store.sheets import Sheet


@dataclass(frozen=True, slots=True)
class Portrayed:
    view: EntryView
    portrait: bytes


@reads
def subject(ctx: GameContext, who: CharacterRef) -> Sheet:
    """Asked before the upload is fetched, so that a refusal costs nothing."""
    return _subject(ctx, who)


@writes
def save(ctx: GameContext, who: CharacterRef, portrait: bytes) -> Portrayed:
    """Keep a picture as a character's portrait."""
    sheet = _subject(ctx, who)
    ctx.store.portraits.save(sheet.id, portrait, ctx.caller.user_id)
    return Portrayed(ctx.record("portrait", Step(sheet, sheet)), portrait)


def _subject(ctx: GameContext, who: CharacterRef) -> Sheet:
    sheet = find(ctx, who)
    ctx.require_control(sheet)
    ctx.require_editor("change a portrait")
    return sheet
