"""/gm night: nightfall for everyone whom it concerns."""

from dataclasses import field

from bot.play.core.caller import Caller
from bot.play.core.confirming import may_ask, waiting
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.core.game import Game, Move, writes
from bot.play.core.questions import Question
from bot.play.core.refusal import Refusal
from bot.play.core.roster import is_safe_from_night
from bot.store.sheets import Sheet, Status
from rules.berserk import awaits_nightfall, nightfall


class Nightfall(Question):
    ticked: list[Sheet]
    heroes: list[Sheet] = field(compare=False)
    page: int


def begin() -> Move[EntryView]:
    """List all who are raging or doomed, for the GM to confirm their nightfall."""

    async def move(game: Game, caller: Caller) -> EntryView:
        ids = await game.read(caller, _awaiting_nightfall)
        return await fall(ids, ids, 0)(game, caller)

    return move


def faces_the_night(ctx: GameContext, sheet: Sheet) -> bool:
    """Whether a GM's nightfall has anything to settle for this hero."""
    return awaits_nightfall(sheet.character) and not is_safe_from_night(ctx, sheet)


def _awaiting_nightfall(ctx: GameContext) -> list[int]:
    ctx.require_gm("call nightfall")
    heroes = ctx.store.sheets.with_status(Status.HERO)
    ids = [sheet.id for sheet in heroes if faces_the_night(ctx, sheet)]
    if not ids:
        raise Refusal("Nobody is raging or doomed, so nightfall changes nothing: just narrate it.")
    return ids


def ask_again(draft_id: int, page: int, shown: slice, ticks: list[int] | None) -> Move[EntryView]:
    """Show a page of the list, after any change to the `ticks` of those who are `shown`."""

    async def move(game: Game, caller: Caller) -> EntryView:
        asked = (await waiting(draft_id)(game, caller)).arguments
        listed, ticked = asked["listed"], asked["ticked"]
        if ticks is not None:
            ticked = [*set(ticked).difference(listed[shown]), *ticks]
        return await fall(listed, ticked, page)(game, caller)

    return move


@may_ask
@writes
def fall(ctx: GameContext, listed: list[int], ticked: list[int], page: int) -> EntryView:
    """Let night fall on the heroes whom the GM has left ticked."""
    ctx.require_gm("call nightfall")
    sheets, wanted = ctx.store.sheets.get(listed), set(ticked)
    heroes = [sheets[who] for who in listed]
    # Leave out a hero who has had a nightfall since the list was made.
    due = [sheet for sheet in heroes if sheet.id in wanted and faces_the_night(ctx, sheet)]
    ctx.confirm(Nightfall(due, heroes, page))
    if not due:
        raise Refusal("Nobody is ticked: tick at least one hero, then Confirm.")
    return ctx.record("night", *(step(s, nightfall(s.character, ctx.dice)) for s in due))
