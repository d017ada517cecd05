"""Looking at sheets: one, the caller's, and the party's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.core.lookup import CharacterRef, active_hero, find
from bot.play.core.refusal import NoHero, Refusal
from bot.store.sheets import Sheet, Status
from rules.character import Character


@dataclass(frozen=True, slots=True)
class SheetView:
    sheet: Sheet
    for_gm: bool
    may_act: bool
    portrait: bytes | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    heroes: list[Sheet]
    active_ids: set[int]
    allies: Sequence[Sheet] = ()


@reads
def sheet(ctx: GameContext, who: CharacterRef) -> SheetView:
    """Look at a sheet."""
    found = find(ctx, who)
    may_act = ctx.is_gm or ctx.owns(found)
    return SheetView(found, ctx.is_gm, may_act, _portrait(ctx, found.id))


@reads
def for_picture(ctx: GameContext, who: int) -> tuple[Character, bytes | None]:
    """Look up all that the picture of a sheet shows."""
    found = find(ctx, who)
    if found.character.is_foe:
        ctx.require_gm("see a foe's numbers")
    return found.character, _portrait(ctx, who)


@reads
def portrait(ctx: GameContext, who: int) -> bytes | None:
    """Look up a character's portrait."""
    return _portrait(ctx, find(ctx, who).id)


def _portrait(ctx: GameContext, who: int) -> bytes | None:
    return ctx.store.portraits.get([who]).get(who)


@reads
def with_growth(ctx: GameContext) -> SheetView:
    """Find the caller's hero who has growth to spend."""
    active = active_hero(ctx)
    for found in sorted(_own_heroes(ctx), key=lambda sheet: sheet != active):
        if found.character.growth and not found.character.dead:
            return SheetView(found, ctx.is_gm, may_act=True)
    raise Refusal("No hero of yours has growth to spend: see /rules Berserkers for how it is won.")


@reads
def for_export(ctx: GameContext, who: CharacterRef) -> Sheet:
    """Look up a character whose file the caller may have."""
    found = find(ctx, who)
    ctx.require_control(found)
    return found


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
