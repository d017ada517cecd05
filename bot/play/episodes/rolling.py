"""A scene's check or match. Its call or match is opened by the first roll."""

from dataclasses import replace
from functools import partial

from bot.play.core.context import GameContext
from bot.play.core.deadlines import restart
from bot.play.core.entry_view import Step
from bot.play.episodes.opening import make_cast
from bot.play.episodes.state import SceneView, reloaded
from bot.play.matches import exchanges
from bot.play.rolls import actions
from bot.store.kinds import CallDetails, MatchDetails
from bot.store.shared_cards import SharedCard
from bot.store.sheets import Sheet
from bot.store.user_data import skill_note
from rules.matches import FORMS
from rules.odds import action_can_doom


def roll_for(ctx: GameContext, view: SceneView, hero: Sheet, *, prayer: bool = False) -> SceneView:
    """Make one hero's roll: an answer to the check, or an exchange of the match."""
    if not (view.call or view.match):
        view = _open(ctx.as_the_bot(), view, hero)
    if view.match:
        exchanges.roll_for(ctx, view.match, [hero], prayer=prayer)
        restart(ctx.store, SharedCard("episode", view.game.id), ctx.now)
    else:
        actions.play(ctx, hero, view.attempt(hero.character, prayer=prayer), call=view.game.call)
    return reloaded(ctx, view.game)


def roll_for_the_rest(ctx: GameContext, view: SceneView) -> SceneView:
    """Have the bot make every roll that is left, but none that can doom. The best goes first."""
    bot = ctx.as_the_bot()
    while not view.choices and (safe := [h for h in view.yet_to_act if _is_safe(ctx, view, h)]):
        best = max(safe, key=lambda hero: view.attempt(hero.character).target(hero.character))
        view = roll_for(bot, view, best)
    return view


def _is_safe(ctx: GameContext, view: SceneView, hero: Sheet) -> bool:
    return not action_can_doom(hero.character, view.attempt(hero.character), ctx.settings)


def _open(bot: GameContext, view: SceneView, hero: Sheet) -> SceneView:
    game, scene = view.game, view.scene
    record = partial(bot.record, parent=game.scene_entry)
    if scene and (check := scene.check):
        called = tuple(each.id for each in (view.party if check.who == "all" else [hero]))
        record(
            "call",
            playthrough=(game, replace(game, call=bot.store.last_entry + 1)),
            text=skill_note(check.skill) if check.skill else "",
            details=CallDetails(score=check.ability, edge=check.edge, called=called),
        )
    elif scene and (match := scene.match):
        [rival] = make_cast(bot, [view.episode.cast[match.against]])
        record("foe", Step(None, rival), playthrough=(game, game))
        score, goal = view.attempt(hero.character).score, FORMS[match.form].goal
        record(
            "match",
            playthrough=(game, replace(game, match=bot.store.last_entry + 1)),
            details=MatchDetails(
                form=match.form, sides=(hero.id, rival.id), scores=(score, score), goal=goal
            ),
        )
    return reloaded(bot, game)
