"""What is waiting on the caller now."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.play.battle.views import view_of
from bot.play.calls.calls import load_call
from bot.play.core.context import GameContext
from bot.play.core.policy import policy_of
from bot.play.matches.state import open_matches
from bot.play.rolls.actions import load_action
from bot.store.kinds import CallDetails
from bot.store.sheets import Sheet

# A call with this many after it has been forgotten by the table.
_LATEST = 10


class Wait(NamedTuple):
    what: Literal["turn", "foes", "call", "match", "burn", "growth"]
    # None is the GM.
    hero: Sheet | None
    channel_id: int = 0
    # The round of a turn, or else the entry.
    number: int = 0
    # The score that was called for, or the match's form.
    about: str = ""


def waiting_on(ctx: GameContext) -> list[Wait]:
    """What holds up others comes first."""
    owned = ctx.store.sheets.owned_by(ctx.caller.user_id)
    heroes = {s.id: s for s in owned if s.can_roll and not s.character.is_foe}
    return [
        *_in_battles(ctx, heroes),
        *_in_calls(ctx, heroes),
        *_in_matches(ctx, heroes),
        *(wait for hero in heroes.values() for wait in _burn(ctx, hero)),
        *(Wait("growth", hero) for hero in heroes.values() if hero.character.growth),
    ]


def _in_battles(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for battle in ctx.store.battles.under_way():
        concerned = ctx.is_gm or heroes.keys() & battle.roster
        under_way = view_of(ctx, battle).round if concerned else None
        if under_way is None or under_way.decided:
            continue
        place = battle.channel_id, under_way.number
        yield from (
            Wait("turn", sheet, *place) for sheet in under_way.waiting if sheet.id in heroes
        )
        if ctx.is_gm and any(sheet.character.is_foe for sheet in under_way.waiting):
            yield Wait("foes", None, *place)
        for who in sorted(heroes.keys() & under_way.burns):
            yield Wait("burn", heroes[who], battle.channel_id, under_way.burns[who])


def _in_calls(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for entry in reversed(ctx.store.journal.latest_of("call", _LATEST)):
        details = entry.details_as(CallDetails)
        if heroes.keys() & details.called:
            for sheet in load_call(ctx, entry.number).waiting:
                if sheet.id in heroes:
                    yield Wait("call", sheet, entry.channel_id, entry.number, details.score)


def _in_matches(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for match in open_matches(ctx, heroes):
        place = match.entry.channel_id, match.entry.number
        burning = [action.view.sheet for action in match.burns]
        form = match.details.form
        yield from (Wait("match", s, *place, form) for s in match.waiting if s.id in heroes)
        yield from (Wait("burn", sheet, *place) for sheet in burning if sheet.id in heroes)


def _burn(ctx: GameContext, hero: Sheet) -> Iterator[Wait]:
    """Battles and matches have their own terms for a burn."""
    latest = ctx.store.journal.get(ctx.latest(hero))
    if latest is None or latest.details.target or latest.details.match:
        return
    if policy_of(latest).is_action or latest.kind == "burn":
        action = load_action(ctx, latest.number)
        if action.can_burn and not action.view.hidden:
            yield Wait("burn", hero, latest.channel_id, latest.number)
