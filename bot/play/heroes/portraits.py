"""A character's portrait, and the words that they speak under it."""

from dataclasses import dataclass

from bot.formats.text import paragraphs
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.game import reads, writes
from bot.play.core.limits import clean_name
from bot.play.core.lookup import CharacterRef, UnknownName, active_hero, find, find_controlled
from bot.play.core.refusal import Refusal
from bot.play.core.roster import episode_here
from bot.store.sheets import Sheet
from bot.store.speech import SpeechText
from rules.forbidden import require_living
from rules.names import fold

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
    """Have a character speak. A GM may speak for anyone, even the dead, and under any name."""
    speaker = _speaker(ctx, who)
    if isinstance(speaker, str):
        text = "\n".join(SpeechText(speaker, _speech(typed, speaker)))
        return Portrayed(ctx.record("say", text=text), None)
    view = ctx.record("say", Step(speaker, speaker), text=_speech(typed, speaker.name))
    return Portrayed(view, ctx.store.portraits.get([speaker.id]).get(speaker.id))


def _speaker(ctx: GameContext, who: CharacterRef) -> Sheet | str:
    """A character, or the name that a GM has typed for someone who has no sheet."""
    if who is None:
        who = _own_hero_in_the_episode(ctx)
    if not ctx.is_gm:
        sheet = find_controlled(ctx, who)
        require_living(sheet.character)
        return sheet
    if not isinstance(who, str):
        return find(ctx, who)
    try:
        sheet = find(ctx, who)
    except UnknownName:
        return clean_name(who)
    # Speaking shows a hidden foe to the table, so that takes its whole name.
    if sheet.hidden and fold(sheet.name) not in fold(who):
        return clean_name(who)
    return sheet


def _own_hero_in_the_episode(ctx: GameContext) -> int | None:
    """The id of the caller's living hero in this channel's episode: the active one, if several."""
    game = episode_here(ctx)
    if game is None:
        return None
    party = ctx.store.sheets.get(game.party)
    own = [who for who in game.party if ctx.owns(party[who]) and party[who].can_roll]
    active = active_hero(ctx)
    if active and active.id in own:
        return active.id
    return next(iter(own), None)


def _speech(typed: str, speaker: str) -> str:
    text = paragraphs(typed)
    if not fold(text):
        raise Refusal(f"There are no words in that: type what {speaker} says.")
    if len(text) > SPEECH_LIMIT:
        raise Refusal(
            f"That has {len(text):,} characters, and speech may have {SPEECH_LIMIT:,}: "
            "say it in parts."
        )
    return text
