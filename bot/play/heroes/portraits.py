"""A character's portrait, and the words that they speak under it."""

from dataclasses import dataclass

from bot.formats.text import fold, paragraphs
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.lookup import CharacterRef, find, find_controlled
from bot.play.core.refusal import Refusal
from bot.store.sheets import Sheet
from rules.forbidden import require_living

SPEECH_LIMIT = 1500


@dataclass(frozen=True, slots=True)
class Portrayed:
    view: EntryView
    portrait: bytes | None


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


@writes
def remove(ctx: GameContext, who: CharacterRef) -> EntryView:
    """Delete a character's portrait."""
    sheet = _subject(ctx, who)
    if not ctx.store.portraits.get([sheet.id]):
        raise Refusal(f"{sheet.name} has no portrait: give one with /hero portrait.")
    ctx.store.portraits.remove(sheet.id)
    return ctx.record("portrait", Step(sheet, sheet))


def _subject(ctx: GameContext, who: CharacterRef) -> Sheet:
    sheet = find(ctx, who)
    ctx.require_control(sheet)
    ctx.require_editor("change a portrait")
    return sheet


@writes
def say(ctx: GameContext, who: CharacterRef, typed: str) -> Portrayed:
    """Have a character speak. A GM may speak for anyone, even the dead."""
    sheet = find(ctx, who) if ctx.is_gm else find_controlled(ctx, who)
    if not ctx.is_gm:
        require_living(sheet.character)
    text = paragraphs(typed)
    if not fold(text):
        raise Refusal(f"There are no words in that: type what {sheet.name} says.")
    if len(text) > SPEECH_LIMIT:
        raise Refusal(
            f"That has {len(text):,} characters, and speech may have {SPEECH_LIMIT:,}: "
            "say it in parts."
        )
    view = ctx.record("say", Step(sheet, sheet), text=text)
    return Portrayed(view, ctx.store.portraits.get([sheet.id]).get(sheet.id))
