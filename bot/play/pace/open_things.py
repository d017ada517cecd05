"""What is open at a table, and may wait for a player: a round, a call, a match or a scene."""

from contextlib import suppress

from bot.play.battle.fights import BattleView, battle_view, view_of
from bot.play.calls.calls import Call, load_call, open_calls
from bot.play.core.context import GameContext
from bot.play.core.deadlines import note_a_move, restart
from bot.play.core.refusal import Refusal
from bot.play.episodes.loading import current_scene, scene_of
from bot.play.episodes.state import SceneView
from bot.play.matches.state import Match, load_match, open_matches
from bot.store.shared_cards import SharedCard
from bot.store.sheets import LISTED, Sheet

Open = BattleView | Call | Match | SceneView


def card_of(thing: Open) -> SharedCard:
    """The shared card that it is played from."""
    if isinstance(thing, BattleView):
        return SharedCard("battle", thing.battle.id)
    if isinstance(thing, SceneView):
        return thing.card
    if isinstance(thing, Call):
        return SharedCard("call", thing.entry.number)
    return SharedCard("match", thing.entry.number)


def load_open(ctx: GameContext, card: SharedCard) -> Open | None:
    """What a shared card shows, unless it has ended, or been undone or erased."""
    with suppress(Refusal):
        if card.kind == "battle":
            return battle_view(ctx, card.id)
        if card.kind == "episode":
            return current_scene(ctx, card.id)
        thing: Call | Match
        if card.kind == "call":
            thing = load_call(ctx, card.id)
        else:
            thing = load_match(ctx, card.id)
        # An episode's calls and matches are played from its scene, and by its deadline.
        if thing.waiting and not thing.entry.details.episode:
            return thing
        return None
    return None


def all_open(ctx: GameContext) -> list[Open]:
    """The episodes and battles under way, and the recent calls and matches that wait for a roll."""
    everyone = [each.id for each in ctx.store.sheets.listings(*LISTED)]
    battles = sorted(ctx.store.battles.under_way(), key=lambda battle: battle.id)
    return [
        *(scene_of(ctx, game) for game in ctx.store.playthroughs.under_way()),
        *(view_of(ctx, battle) for battle in battles),
        *(call for call in open_calls(ctx, everyone) if call.waiting),
        *(match for match in open_matches(ctx, everyone) if match.waiting),
    ]


def taking_part(thing: Open) -> list[Sheet]:
    """Those who are in a battle or a scene, or whose roll a call or a match still takes."""
    if isinstance(thing, SceneView):
        return thing.members
    if isinstance(thing, BattleView):
        return [*thing.fighters, *thing.awaited]
    return thing.waiting


def restart_all(ctx: GameContext, channel_id: int = 0) -> None:
    """Give all that is open the whole of the table's time, or no deadline if that is off."""
    moved_in = {each.card for each in ctx.store.deadlines.all() if each.has_moved}
    ctx.store.deadlines.remove_all()
    for card in map(card_of, all_open(ctx)):
        restart(ctx.store, card, ctx.now, channel_id=channel_id)
        if card in moved_in:
            note_a_move(ctx.store, card, ctx.now)
