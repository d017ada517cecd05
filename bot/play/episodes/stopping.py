"""The three ways in which play stops: an ending, End it, and Put it aside. None rolls a die."""

from dataclasses import replace

from bot.play.core.context import GameContext
from bot.play.core.entry_view import Step
from bot.play.episodes.loading import scene_of
from bot.play.episodes.recording import retiring, steps_of
from bot.play.episodes.state import SceneView
from bot.store.battles import Battle
from bot.store.kinds import Details, SceneDetails
from bot.store.playthroughs import Playthrough
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet
from rules.episodes import perils


def conclude(ctx: GameContext, view: SceneView) -> SceneView:
    """End a game at its ending, or because no hero is left alive."""
    steps, game = _calmed(ctx, view)
    over = replace(game.ended(ctx.next_entry), ending=view.scene.end)
    words = SceneWords()
    if view.scene.end:
        words = SceneWords(title=SceneWords.of(view.opening).title)
    ctx.as_the_bot().record(
        "episode_end",
        *steps,
        *retiring(view.cast[who] for who in game.allies),
        playthrough=(view.game, over),
        text=words.text,
        details=SceneDetails(ending=view.now.ending, named=words.named),
        parent=game.scene_entry,
    )
    return scene_of(ctx, over)


def end_short(ctx: GameContext, view: SceneView) -> SceneView:
    """End a game short of any ending. A battle under way is called off."""
    steps, game = _calmed(ctx, view)
    leaving = [*_called_off(ctx, view), *(view.cast[who] for who in game.allies)]
    over = game.between_scenes().ended(ctx.next_entry)
    ctx.record(
        "episode_end",
        *steps,
        *retiring({foe.id: foe for foe in leaving}.values()),
        battles=_battle_over(view),
        playthrough=(view.game, over),
        details=SceneDetails(ending="stopped"),
    )
    return scene_of(ctx, over)


def set_aside(ctx: GameContext, view: SceneView) -> SceneView:
    """Put a game aside. Votes, rolls and a battle under way will start afresh."""
    steps, game = _calmed(ctx, view)
    leaving = _called_off(ctx, view)
    decided = game.battle if view.battle_end else None
    aside = replace(game, votes=(), call=None, match=None, battle=decided).put_aside(ctx.next_entry)
    ctx.record(
        "aside",
        *steps,
        *retiring(leaving),
        battles=_battle_over(view),
        playthrough=(view.game, aside),
        parent=game.scene_entry,
    )
    return scene_of(ctx, aside)


def _calmed(ctx: GameContext, view: SceneView) -> tuple[list[Step], Playthrough]:
    if view.game.is_gathering:
        return [], view.game
    return steps_of(ctx, view, perils.stop(view.now))


def _called_off(ctx: GameContext, view: SceneView) -> list[Sheet]:
    """Close any match. Returns its rival, and the enemies of any battle, who are to leave."""
    leaving = close_match(ctx.as_the_bot(), view)
    if view.battle:
        foes = [sheet for sheet in view.battle.fighters if sheet.character.is_foe]
        leaving += [foe for foe in foes if foe.is_cast and foe.id not in view.game.allies]
    return leaving


def _battle_over(view: SceneView) -> list[tuple[Battle, Battle]]:
    if view.battle is None:
        return []
    return [(view.battle.battle, replace(view.battle.battle, over=True))]


def close_match(bot: GameContext, view: SceneView) -> list[Sheet]:
    """Close the scene's match if it is unfinished. Returns its rival, who is to leave with it."""
    if view.match is None:
        return []
    if view.match.waiting:
        bot.record("close", details=Details(match=view.game.match), parent=view.game.match)
    return [view.match.sides[1]]
