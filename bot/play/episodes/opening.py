"""Leaving a scene, and opening the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.play.battle.fights import BattleUpdate
from bot.play.core.caller import Aftermath
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, step
from bot.play.episodes.battles import begin_battle
from bot.play.episodes.loading import reloaded, scene_of
from bot.play.episodes.recording import retiring, steps_of
from bot.play.episodes.state import SceneView
from bot.play.episodes.stopping import close_match, conclude
from bot.store.kinds import OverreachDetails, SceneDetails
from bot.store.scene_words import SceneWords
from rules.episodes import contests, way_on
from rules.episodes.choices import OpenChoice, Verdict
from rules.episodes.story import Situation, StoryStep
from rules.episodes.words import Words, filled_in, scene_words


@dataclass(frozen=True, slots=True)
class EpisodeUpdate(Aftermath):
    """What a move has come to in an episode."""

    now: SceneView
    # The scene that was left, if one was, and what the failures of its check cost.
    left: SceneView | None = None
    prices: Sequence[EntryView] = ()
    # The choice by which it was left. With no verdict, a GM made it.
    chosen: OpenChoice | None = None
    verdict: Verdict | None = None
    # What Go on played in the scene's battle, and the end of that battle.
    fought: BattleUpdate | None = None
    ended: EntryView | None = None
    # Whether a battle's boards have pushed the scene's card out of sight.
    is_far_above: bool = False
    # Whether the scene's battle, which had to wait for Face it, has now begun.
    has_begun_a_battle: bool = False
    # The GM who is to be told that a guided scene now waits for them.
    gm_to_ping: int | None = None


def leave_scene(ctx: GameContext, view: SceneView) -> EpisodeUpdate:
    """Go on by the votes that have been cast, or else by the scene's result."""
    if view.scene.choices and (verdict := view.verdict):
        return replace(take_choice(ctx, view, verdict.choice), verdict=verdict)
    return open_next(ctx, view, lambda now: way_on.go_on(now, ctx.dice, view.result))


def take_choice(
    ctx: GameContext, view: SceneView, place: int, *, by_gm: bool = False
) -> EpisodeUpdate:
    """Leave the scene by one of its open choices. Those who voted for it pay first."""
    [choice] = [each for each in view.choices if each.place == place]
    voters = [who for who, vote in view.votes.items() if vote == place]
    update = open_next(
        ctx,
        view,
        lambda now: way_on.choose(now, place, ctx.dice, voters),
        choice.label,
        by_gm=by_gm,
    )
    return replace(update, chosen=choice)


def open_next(
    ctx: GameContext,
    view: SceneView,
    move_on: Callable[[Situation], StoryStep],
    choice: Words = Words(),
    *,
    by_gm: bool = False,
) -> EpisodeUpdate:
    """Settle what is left of this scene, and open the one that `move_on` leads to."""
    bot = ctx.as_the_bot()
    prices = _pay_for_failures(bot, view)
    rivals = close_match(bot, view)
    last = reloaded(ctx, view.game) if prices else view
    moved = move_on(last.now)
    steps, game = steps_of(bot, last, moved, whole_party=True)
    words = _words_of(moved, choice)
    number = ctx.next_entry
    game = replace(game.between_scenes(), scene_entry=number, since=number)
    bot.record(
        "scene",
        *steps,
        *retiring(rivals),
        playthrough=(last.game, game),
        free_beats=tuple(moved.own_beats),
        text=words.text,
        details=SceneDetails(
            is_first_visit=game.story.visit == 1, chosen_by_gm=by_gm, named=words.named
        ),
    )
    now = get_under_way(ctx, scene_of(ctx, game))
    ctx.skip_follow_up()
    return EpisodeUpdate(now, view, prices)


def _words_of(moved: StoryStep, choice: Words) -> SceneWords:
    now = moved.now
    chapters = [now.episode.scenes[key].chapter for key in moved.opened if _is_new(now, key)]
    return SceneWords(
        title=filled_in(now, now.scene.title),
        choice=choice,
        deed="; ".join(moved.deeds),
        body=scene_words(now),
        chapter=next(filter(None, reversed(chapters)), ""),
    )


def _is_new(now: Situation, key: str) -> bool:
    return now.story.visits[now.episode.scene_places[key]] == 1


def get_under_way(ctx: GameContext, view: SceneView) -> SceneView:
    """Once nothing is left to face, begin the scene's battle or, at an ending, end the game."""
    if not view.is_in_play or view.in_peril:
        return view
    waits_for_offers = view.scene.offers and view.party
    if view.now.ending and not waits_for_offers:
        return conclude(ctx, view)
    if view.scene.battle and view.fit and view.game.battle is None:
        return begin_battle(ctx.as_the_bot(), view, view.scene.battle)
    return view


def _pay_for_failures(bot: GameContext, view: SceneView) -> list[EntryView]:
    if view.call is None or view.scene.check is None:
        return []
    prices = []
    for answer in view.call.answers:
        hero = answer.view.sheet
        if not (answer.can_overreach and hero in view.party):
            continue
        if paid := contests.pay_overreach(hero.character, answer.roll, view.scene.check):
            details = OverreachDetails(shown=answer.view.number, call=view.game.call)
            price = bot.record("overreach", step(hero, paid), details=details, parent=answer.first)
            prices.append(price)
    return prices
