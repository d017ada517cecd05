"""No episode is stuck: whatever state it is in, its cards have a control that leads on."""

from collections.abc import Iterator

from bot.cards.battle.board import board_card
from bot.cards.core.card import Button, Card
from bot.cards.episodes.scenes import scene_card
from bot.play.battle.fights import view_of
from bot.play.core.context import GameContext
from bot.play.episodes.loading import scene_of
from bot.play.episodes.state import SceneView


def stuck_episodes(ctx: GameContext) -> list[str]:
    faults = []
    for game in ctx.store.playthroughs.under_way():
        card, ways_on = _ways_on(ctx, scene_of(ctx, game))
        if ways_on.isdisjoint(_usable(card)):
            faults.append(f"Episode #{game.id} is stuck: it has none of {sorted(ways_on)}")
    return faults


def _ways_on(ctx: GameContext, view: SceneView) -> tuple[Card, set[str]]:
    """The card to play from, and the prefixes of the controls that would not be refused there."""
    if view.waits_for_a_gms_battle:
        battles = ctx.store.battles.under_way()
        [battle] = [each for each in battles if each.channel_id == view.game.channel_id]
        return board_card(view_of(ctx, battle)), {"tools"}
    if view.battle:
        ways_on = {"go_on"}
        if view.battle.heroes_to_act:
            ways_on.add("board.pass")
        return board_card(view.battle), ways_on
    return scene_card(view), _ways_on_from_the_scene(view)


def _ways_on_from_the_scene(view: SceneView) -> set[str]:
    if view.game.is_gathering:
        fewest = 1 if view.game.has_begun else view.episode.heroes[0]
        return {"episode.begin"} if len(view.party) >= fewest else {"episode.join"}
    if not view.party:
        return {"episode.join"} if view.now.story.needs_a_hero else {"scene.next"}
    if view.in_peril:
        return {"scene.face"}
    if view.is_ready:
        return {"scene.next"}
    if view.scene.choices:
        can_choose = any(choice.is_affordable for choice in view.choices)
        return {"scene.vote", "scene.choices"} if can_choose else set()
    return {"scene.next"} if view.is_by_vote else {"scene.roll"}


def _usable(card: Card) -> Iterator[str]:
    for control in card.controls:
        if not (isinstance(control, Button) and control.is_disabled):
            yield control.id.prefix
