"""Looking at sheets: one, the caller's, and the party's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, active_hero, find
from bot.play.core.refusal import NoHero, Refusal
from bot.play.heroes.making import Making, making_of
from bot.play.rolls.actions import load_origin
from bot.store.sheets import Sheet, Status


@dataclass(frozen=True, slots=True)
class SheetView:
    sheet: Sheet
    for_gm: bool
    may_act: bool
    # Whether the table names damage, so that gear adds nothing.
    named: bool = False
    portrait: bytes | None = None
    making: Making | None = None
    # The caller's heroes who are in play, if this is one of their own.
    own: Sequence[Sheet] = ()
    is_active: bool = False


@dataclass(frozen=True, slots=True)
class Roster:
    heroes: list[Sheet]
    active_ids: set[int]
    allies: Sequence[Sheet] = ()


@reads
def sheet(ctx: GameContext, who: CharacterRef) -> SheetView:
    """Look at a sheet."""
    return sheet_view(ctx, find(ctx, who))


def sheet_view(ctx: GameContext, found: Sheet) -> SheetView:
    """Gather all that the pages of a sheet show."""
    return SheetView(
        found,
        ctx.is_gm,
        may_act=ctx.is_gm or ctx.owns(found),
        named=ctx.settings.damage == "named",
        portrait=ctx.store.portraits.get([found.id]).get(found.id),
        making=making_of(ctx, found),
        own=_own_heroes(ctx) if ctx.owns(found) else [],
        is_active=found == active_hero(ctx),
    )


@reads
def made_in(ctx: GameContext, number: int) -> SheetView:
    """Look at the character that an entry made."""
    return sheet_view(ctx, find(ctx, load_origin(ctx, number).character_ids[0]))


@reads
def in_full(ctx: GameContext, who: int) -> SheetView:
    """Look at a sheet with all its numbers. A foe's are for a GM."""
    found = find(ctx, who)
    if found.character.is_foe:
        ctx.require_gm("see a foe's numbers")
    return sheet_view(ctx, found)


@reads
def controlled(ctx: GameContext, who: CharacterRef) -> SheetView:
    """Look at the sheet of a character whom the caller may act for."""
    found = find(ctx, who)
    ctx.require_control(found)
    return sheet_view(ctx, found)


@reads
def with_growth(ctx: GameContext) -> SheetView:
    """Find the caller's hero who has growth to spend."""
    active = active_hero(ctx)
    for found in sorted(_own_heroes(ctx), key=lambda sheet: sheet != active):
        if found.character.growth and not found.character.dead:
            return sheet_view(ctx, found)
    raise Refusal("No hero of yours has growth to spend: see /rules Berserkers for how it is won.")


@reads
def own_heroes(ctx: GameContext) -> Roster:
    """List the caller's heroes."""
    return Roster(_own_heroes(ctx), {find(ctx, None).id})


def _own_heroes(ctx: GameContext) -> list[Sheet]:
    owned = ctx.store.sheets.owned_by(ctx.caller.user_id)
    return [each for each in owned if each.status is Status.HERO]


@reads
def party(ctx: GameContext) -> Roster:
    """List the living heroes, and which are active."""
    heroes = [each for each in ctx.store.sheets.with_status(Status.HERO) if not each.character.dead]
    if not heroes:
        raise NoHero("Nobody has a hero in play yet: roll one or take a ready-made one below.")
    held = Counter(sheet.owner_id for sheet in heroes)
    # Only a player with several heroes leaves any doubt.
    chosen = (active_hero(ctx, owner) for owner, count in held.items() if owner and count > 1)
    alone = {sheet.id for sheet in heroes if held[sheet.owner_id] == 1}
    foes = ctx.store.sheets.with_status(Status.FOE)
    allies = [s for s in foes if s.character.ally and not (s.hidden or s.character.dead)]
    return Roster(heroes, alone | {sheet.id for sheet in chosen if sheet}, allies)
