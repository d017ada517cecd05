"""What is waiting on the caller now."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.play.battle.fights import view_of
from bot.play.calls.calls import open_calls
from bot.play.core.context import GameContext
from bot.play.episodes.loading import scene_of
from bot.play.matches.state import open_matches
from bot.play.rolls.actions import load_origin
from bot.play.rolls.burning import open_burn
from bot.store.shared_cards import CardKind, SharedCard
from bot.store.sheets import Sheet


class Wait(NamedTuple):
    what: Literal["turn", "foes", "end", "call", "match", "scene", "burn", "growth"]
    # None if it is the GM who is waited for.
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
        *_in_episodes(ctx, heroes),
        *_in_calls(ctx, heroes),
        *_in_matches(ctx, heroes),
        *(wait for hero in heroes.values() for wait in _burn(ctx, hero)),
        *(Wait("growth", hero) for hero in heroes.values() if hero.character.growth),
    ]


def _in_battles(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for battle in ctx.store.battles.under_way():
        if not (ctx.is_gm or heroes.keys() & {*battle.roster, *battle.called}):
            continue
        view, place = view_of(ctx, battle), (battle.channel_id, battle.round)
        if view.fight.is_decided:
            if ctx.is_gm and not view.ends_by_itself:
                yield Wait("end", None, *place)
            continue
        to_act = (*view.waiting, *view.awaited)
        yield from (Wait("turn", sheet, *place) for sheet in to_act if sheet.id in heroes)
        needs_a_press = view.foes_are_due or not view.is_automatic
        if ctx.is_gm and needs_a_press and any(sheet.character.is_foe for sheet in view.waiting):
            yield Wait("foes", None, *place)
        for who in sorted(heroes.keys() & view.burns):
            yield Wait("burn", heroes[who], battle.channel_id, view.burns[who])


def _in_episodes(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for game in ctx.store.playthroughs.under_way():
        if heroes.keys() & game.party:
            own = (hero for hero in scene_of(ctx, game).holding_up if hero.id in heroes)
            yield from (Wait("scene", hero, game.channel_id) for hero in own)


def _in_calls(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for call in open_calls(ctx, heroes):
        place = _where(ctx, "call", call.entry.number)
        yield from (Wait("call", s, *place, call.score) for s in call.waiting if s.id in heroes)


def _in_matches(ctx: GameContext, heroes: dict[int, Sheet]) -> Iterator[Wait]:
    for match in open_matches(ctx, heroes):
        place, form = _where(ctx, "match", match.entry.number), match.details.form
        burning = [action.view.sheet for action in match.burns]
        yield from (Wait("match", s, *place, form) for s in match.waiting if s.id in heroes)
        yield from (Wait("burn", sheet, *place) for sheet in burning if sheet.id in heroes)


def _burn(ctx: GameContext, hero: Sheet) -> Iterator[Wait]:
    if action := open_burn(ctx, hero):
        call = action.view.details.call
        if call:
            channel_id, _ = _where(ctx, "call", call)
        else:
            channel_id, _ = _where(ctx, "roll", action.first)
        yield Wait("burn", hero, channel_id, action.view.number)


def _where(ctx: GameContext, kind: CardKind, number: int) -> tuple[int, int]:
    """The channel of an entry's card, which an import has posted anew, and the entry's number."""
    posted = ctx.store.shared_cards.find(SharedCard(kind, number))
    return (posted or load_origin(ctx, number)).channel_id, number
