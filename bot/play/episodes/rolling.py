"""A scene's check or match. Its call or match is opened by the first roll."""

from dataclasses import replace

from bot.play.core.context import GameContext
from bot.play.core.deadlines import restart
from bot.play.core.entry_view import Step
from bot.play.episodes.loading import reloaded, scene_of
from bot.play.episodes.recording import make_cast
from bot.play.episodes.state import SceneView
from bot.play.matches import exchanges
from bot.play.rolls import actions
from bot.store.kinds import CallDetails, MatchDetails
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet
from bot.store.skill_note import skill_note
from rules.episodes.contests import all_roll, attempt_of
from rules.episodes.effects import cast_member
from rules.episodes.episode import SceneCheck, SceneMatch
from rules.matches import FORMS
from rules.odds import action_can_doom


def roll_for(ctx: GameContext, view: SceneView, hero: Sheet, *, prayer: bool = False) -> SceneView:
    """Make one hero's roll: an answer to the check, or an exchange of the match."""
    game, scene = view.game, view.scene
    if scene.check:
        if game.call is None:
            game = _open_call(ctx.as_the_bot(), view, scene.check, hero)
        actions.play(ctx, hero, attempt_of(scene, hero.character, prayer=prayer), call=game.call)
        return scene_of(ctx, game)
    if scene.match and view.match is None:
        view = _open_match(ctx.as_the_bot(), view, scene.match, hero)
    if view.match:
        exchanges.roll_for(ctx, view.match, [hero], prayer=prayer)
        restart(ctx.store, view.card, ctx.now)
    return reloaded(ctx, game)


def roll_for_the_rest(ctx: GameContext, view: SceneView) -> SceneView:
    """Have the bot make every roll that is left, but none that can doom. The best goes first."""
    if not (view.takes_moves and (view.scene.check or view.scene.match)):
        return view
    scene = view.scene

    def fitness(hero: Sheet) -> tuple[bool, int]:
        return not hero.away, attempt_of(scene, hero.character).target(hero.character)

    def is_safe(hero: Sheet) -> bool:
        return not action_can_doom(hero.character, attempt_of(scene, hero.character), ctx.settings)

    while safe := list(filter(is_safe, view.yet_to_act)):
        view = roll_for(ctx.as_the_bot(), view, max(safe, key=fitness))
    return view


def _open_call(bot: GameContext, view: SceneView, check: SceneCheck, hero: Sheet) -> Playthrough:
    game = replace(view.game, call=bot.next_entry)
    called = view.party
    if not all_roll(view.scene):
        called = [hero]
        game = replace(game, story=view.now.with_lead(hero.id).story)
    bot.record(
        "call",
        playthrough=(view.game, game),
        text=skill_note(check.skill) if check.skill else "",
        details=CallDetails(
            score=check.ability, edge=check.edge, called=tuple(each.id for each in called)
        ),
        parent=game.scene_entry,
    )
    return game


def _open_match(bot: GameContext, view: SceneView, match: SceneMatch, hero: Sheet) -> SceneView:
    before = view.game
    [rival] = make_cast(bot, [cast_member(view.now, match.against)])
    bot.record("foe", Step(None, rival), playthrough=(before, before), parent=before.scene_entry)
    game = replace(before, match=bot.next_entry, story=view.now.with_lead(hero.id).story)
    score = attempt_of(view.scene, hero.character).score
    details = MatchDetails(
        form=match.form,
        sides=(hero.id, rival.id),
        scores=(score, score),
        goal=FORMS[match.form].goal,
    )
    bot.record("match", playthrough=(before, game), details=details, parent=game.scene_entry)
    return scene_of(bot, game)
