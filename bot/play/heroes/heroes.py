"""Making heroes, choosing among them, and letting them go."""

from dataclasses import dataclass, replace

from bot.play.core.confirming import may_ask
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.game import writes
from bot.play.core.limits import add_character, clean_name, free_names, require_room
from bot.play.core.lookup import (
    CharacterRef,
    active_hero,
    find,
    find_controlled,
    find_in_play,
    find_score,
    keep_active,
    make_active,
    successor,
)
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import require_out_of_battle
from bot.play.heroes.making import making_of
from bot.play.heroes.queries import SheetView, sheet_view
from bot.store.kinds import Details, EntryKind, NewHeroDetails
from bot.store.sheets import Sheet, Status
from rules import creation
from rules.beats import Beat
from rules.character import Character
from rules.creation import prelude as play_prelude
from rules.names import fold
from rules.ready_made import READY_MADE
from rules.scores import Score


class DeleteCharacter(Question):
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Deleted:
    view: EntryView
    # The sheet as it was.
    sheet: Sheet
    # Who is its player's active hero in its place.
    now_active: Sheet | None


def record_new_character(
    ctx: GameContext,
    kind: EntryKind,
    character: Character,
    beats: tuple[Beat, ...] = (),
    details: Details = Details(),
) -> SheetView:
    """Store a character for the caller, with the entry of its making."""
    if character.dead:
        keep_active(ctx, ctx.caller.user_id)
    sheet = add_character(ctx.store, ctx.caller.user_id, character)
    if not character.dead:
        make_active(ctx, sheet)
    return sheet_view(ctx, ctx.record(kind, Step(None, sheet, beats), details=details).sheet)


@writes
def new(ctx: GameContext, name: str, pillar: str) -> SheetView:
    """Roll a new hero."""
    unborn = Character(name=clean_name(name))
    require_room(ctx.store, None, Sheet(0, ctx.caller.user_id, unborn))  # before any die falls
    outcome = creation.roll_hero(unborn.name, ctx.dice)
    return record_new_character(
        ctx, "new", outcome.character, outcome.beats, NewHeroDetails(pillar=Score(pillar))
    )


@writes
def swap(ctx: GameContext, who: CharacterRef, first: str, second: str) -> EntryView:
    """Trade two dice of a new hero's favoured pillar."""
    sheet = find_controlled(ctx, who)
    making = making_of(ctx, sheet)
    pillar = making.swap if making else None
    if pillar is None:
        raise Refusal(
            f"The one swap has passed for {sheet.name}: use /hero edit if the table agrees."
        )
    outcome = creation.swap(sheet.character, pillar, Score(first), Score(second))
    return ctx.record("swap", step(sheet, outcome))


@writes
def pregen(
    ctx: GameContext, template: str, name: str | None = None, *, once: bool = False
) -> SheetView:
    """Take a ready-made hero. `once` is for a button, whose double click must not make twins."""
    if once:
        for sheet in ctx.store.sheets.owned_by(ctx.caller.user_id):
            same = fold(sheet.name).rstrip(" 0123456789") == fold(template)
            if same and sheet.status is Status.HERO and not sheet.character.dead:
                active = sheet == active_hero(ctx)
                if active:
                    way = "roll with /check"
                else:
                    way = "make that hero active with /hero switch"
                raise Refusal(
                    f"You have {sheet.name} already: {way}, or take another with /hero pregen."
                )
    return take_ready_made(ctx, template, name)


def take_ready_made(ctx: GameContext, template: str, name: str | None = None) -> SheetView:
    """Give the caller a ready-made hero, with a number after the name if that is taken."""
    name = next(free_names(ctx.store, clean_name(name or template)))
    return record_new_character(ctx, "pregen", replace(READY_MADE[template], name=name))


@writes
def prelude(ctx: GameContext, who: CharacterRef, ability: str) -> EntryView:
    """Roll for the life that a hero led before play."""
    score = find_score(ability)
    sheet = find_controlled(ctx, who)
    return ctx.record("prelude", step(sheet, play_prelude(sheet.character, score, ctx.dice)))


@writes
def switch(ctx: GameContext, who: CharacterRef) -> Sheet:
    """Choose the caller's active hero."""
    sheet = find_in_play(ctx, who)
    if not ctx.owns(sheet):
        if ctx.is_gm:
            way = "name them in the character option"
        else:
            way = "pick one from /hero list"
        raise Refusal(f"{sheet.name} is not your hero, so cannot be your active one: {way}.")
    make_active(ctx, sheet)
    return sheet


@may_ask
@writes
def delete(ctx: GameContext, who: CharacterRef) -> Deleted:
    """Delete a character for good, asking first."""
    sheet = find(ctx, who)
    ctx.require_control(sheet)
    ctx.require_editor("delete a hero")
    require_out_of_battle(ctx, sheet)
    ctx.confirm(DeleteCharacter(sheet))
    was_active = active_hero(ctx, sheet.owner_id)
    view = ctx.record("delete", Step(sheet, sheet.as_deleted()))
    return Deleted(view, sheet, successor(ctx, was_active))
