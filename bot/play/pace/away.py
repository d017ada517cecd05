"""/hero away."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.battle import going_on
from bot.play.battle.fights import BattleUpdate, BattleView
from bot.play.calls import calls
from bot.play.calls.calls import Call
from bot.play.core.context import GameContext
from bot.play.core.game import writes
from bot.play.core.lookup import CharacterRef, find_controlled
from bot.play.core.refusal import Refusal
from bot.play.episodes.going_on import carry_on as carry_on_the_episode
from bot.play.episodes.opening import EpisodeUpdate
from bot.play.episodes.state import SceneView
from bot.play.matches import exchanges
from bot.play.matches.state import Match
from bot.play.pace.open_things import Open, all_open, card_of, taking_part
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Order, Sheet
from rules.forbidden import require_living


class GoneAway(NamedTuple):
    sheet: Sheet
    # All that the hero is in, and what has come of any that waited only for them.
    cards: list[SharedCard]
    battle: BattleUpdate | None
    episode: EpisodeUpdate | None


@writes
def go_away(ctx: GameContext, order: Order, who: CharacterRef) -> GoneAway:
    """Have nobody wait for a hero, who follows an order until their player's next move."""
    sheet = find_controlled(ctx, who)
    if sheet.character.is_foe:
        raise Refusal(f"{sheet.name} is a foe, and only a hero can be away: name one.")
    require_living(sheet.character)
    before = [thing for thing in all_open(ctx) if _is_in(sheet, thing)]
    theirs = [card_of(thing) for thing in before]
    was_ready = any(thing.is_ready for thing in before if isinstance(thing, SceneView))
    ctx.store.sheets.set_away(sheet.id, order)
    battle = episode = None
    for thing in (each for each in all_open(ctx) if card_of(each) in theirs):
        if isinstance(thing, BattleView):
            battle = going_on.carry_on(ctx, BattleUpdate([], thing))
        elif isinstance(thing, Call):
            calls.carry_on(ctx, thing)
        elif isinstance(thing, Match):
            exchanges.carry_on(ctx, thing)
        elif thing.game.channel_id == ctx.caller.channel_id and not thing.battle:
            episode = carry_on_the_episode(ctx, thing, was_ready=was_ready)
    return GoneAway(replace(sheet, away=order), theirs, battle, episode)


def _is_in(hero: Sheet, thing: Open) -> bool:
    return any(sheet.id == hero.id for sheet in taking_part(thing))
