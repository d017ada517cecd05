"""Leaving a scene, and opening the next with its effects and its battle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from bot.formats.text import fold
from bot.play.battle import ending
from bot.play.battle.battles import add_fighters
from bot.play.battle.ending import Ended
from bot.play.battle.fights import BattleUpdate, view_of
from bot.play.core.caller import Aftermath
from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step, step
from bot.play.core.limits import add_numbered
from bot.play.episodes.state import SceneView, reloaded
from bot.store.battles import Battle
from bot.store.kinds import Details, OverreachDetails, SceneDetails, SceneText
from bot.store.playthroughs import Playthrough
from bot.store.sheets import Sheet, Status
from rules.battle.fight import MOST_FIGHTERS
from rules.battle.join_and_end import join
from rules.beats import Doomed
from rules.berserk import awaits_nightfall
from rules.character import Character
from rules.episodes import scenes as rule
from rules.episodes.episode import Effects, Scene, SceneBattle
from rules.madness import is_due


@dataclass(frozen=True, slots=True)
class EpisodeUpdate(Aftermath):
    """What a move has come to in an episode."""

    now: SceneView
    # The scene that was left, if one was, and what the failures of its check cost.
    left: SceneView | None = None
    prices: Sequence[EntryView] = ()
    # What Go on played in the scene's battle, and the end of that battle.
    fought: BattleUpdate | None = None
    ended: Ended | None = None
    # Whether a battle's boards have pushed the scene's card out of sight.
    is_far_above: bool = False


def open_scene(ctx: GameContext, view: SceneView, key: str, choice: str = "") -> EpisodeUpdate:
    """Leave the scene for the one with this key. `choice` is the label that led there."""
    bot, prices = ctx.as_the_bot(), _pay_for_failures(ctx.as_the_bot(), view)
    ended = _close_what_is_open(bot, view)
    last = reloaded(ctx, view.game) if prices or ended else view
    game, scene = last.game, view.episode.scenes[key]
    place = list(view.episode.scenes).index(key)
    is_first = place not in game.visited
    steps, spared = _effects(ctx, last, scene.effects) if is_first else ([], ())
    is_over = bool(scene.end) or not (
        any(s.after.can_roll for s in steps) if is_first else last.party
    )
    joining = scene.effects.allies if is_first and not is_over else ()
    allies = make_cast(bot, (replace(view.episode.cast[each], ally=True) for each in joining))
    # Players can do nothing in a scene that only waits for a GM, so it makes nobody absent.
    had_no_say = game.guided and view.scene and view.scene.next
    after = replace(
        _leaving(ctx, game),
        over=is_over,
        allies=(*game.allies, *(ally.id for ally in allies)),
        visited=(*game.visited, place) if is_first else game.visited,
        scene=place,
        since=game.since if had_no_say else ctx.store.last_entry + 1,
    )
    told = SceneText(scene.title, choice, *([scene.effects.deed, scene.text] if is_first else []))
    bot.record(
        "scene",
        *steps,
        *(Step(None, ally) for ally in allies),
        *_retirements(ctx, last, is_over=is_over),
        playthrough=(game, after),
        text="\n".join(told).rstrip(),
        details=SceneDetails(
            is_first_visit=is_first,
            spared=spared,
            ending=scene.end or ("defeat" if is_over else None),
        ),
    )
    if scene.battle and not is_over:
        _begin_battle(bot, reloaded(ctx, game), scene, scene.battle)
    ctx.written.clear()
    return EpisodeUpdate(reloaded(ctx, game), view, prices, ended=ended)


def end_early(
    ctx: GameContext, view: SceneView, why: Literal["defeat", "stopped", "left"]
) -> EpisodeUpdate:
    """End a game short of an ending of its own. A battle under way is lost."""
    ended = _close_what_is_open(ctx.as_the_bot(), view)
    (ctx if why == "stopped" else ctx.as_the_bot()).record(
        "episode_end",
        *_retirements(ctx, view, is_over=True),
        playthrough=(view.game, replace(_leaving(ctx, view.game), over=True)),
        details=SceneDetails(ending=why),
    )
    ctx.written.clear()
    return EpisodeUpdate(reloaded(ctx, view.game), view, ended=ended)


def _leaving(ctx: GameContext, game: Playthrough) -> Playthrough:
    """The game with nothing of its scene, as the next entry is to leave it."""
    entry = ctx.store.last_entry + 1
    return replace(
        game, scene=None, scene_entry=entry, votes=(), call=None, match=None, battle=None
    )


def _pay_for_failures(bot: GameContext, view: SceneView) -> list[EntryView]:
    prices = []
    for answer in view.call.answers if view.call else ():
        hero, check = answer.view.sheet, view.scene and view.scene.check
        paid = check and answer.can_overreach and hero in view.party
        if check and paid and (outcome := rule.pay_overreach(hero.character, answer.roll, check)):
            details = OverreachDetails(shown=answer.view.number, call=view.game.call)
            prices.append(
                bot.record("overreach", step(hero, outcome), details=details, parent=answer.first)
            )
    return prices


def _close_what_is_open(bot: GameContext, view: SceneView) -> Ended | None:
    if view.match and view.match.waiting:
        bot.record("close", details=Details(match=view.game.match), parent=view.game.match)
    return ending.finish(bot, view.battle, "lose") if view.battle else None


def _effects(
    ctx: GameContext, view: SceneView, effects: Effects
) -> tuple[list[Step], tuple[int, ...]]:
    """What they do to each living hero, and the ids of those who are spared some of it."""
    steps, spared = [], []
    for hero in view.party:
        c = hero.character
        is_grave = (
            effects.madness > 0
            or (effects.madness_check and is_due(c))
            or (effects.night and awaits_nightfall(c))
        )
        is_spared = is_grave and not _was_present(ctx, view.game, hero)
        outcome = rule.apply_effects(
            c, effects, ctx.dice, ctx.settings, was_absent=is_spared, key=fold
        )
        steps.append(step(hero, outcome))
        spared += [hero.id] * is_spared
    return steps, tuple(spared)


def _was_present(ctx: GameContext, game: Playthrough, hero: Sheet) -> bool:
    journal, since = ctx.store.journal, game.since or game.id
    return ctx.owns(hero) or journal.has_played_since(hero.owner_id or 0, since, game.channel_id)


def _retirements(ctx: GameContext, view: SceneView, *, is_over: bool) -> list[Step]:
    """The rival of a match leaves with its scene, and allies leave at the end."""
    ids = [*view.game.allies * is_over, *([view.match.sides[1].id] if view.match else [])]
    going = ctx.store.sheets.get(ids).values() if ids else ()
    busy = {who for each in ctx.store.battles.under_way() for who in each.roster} if ids else ()
    return [
        Step(foe, foe.with_fields({"retired": True}))
        for foe in going
        if foe.status is Status.FOE and foe.id not in busy
    ]


def make_cast(bot: GameContext, foes: Iterable[Character]) -> list[Sheet]:
    """Store these foes, for no user. Several of one name are numbered."""
    made = []
    for foe, count in Counter(foes).items():
        made += add_numbered(bot.store, None, foe, count)
    return made


def _begin_battle(bot: GameContext, view: SceneView, scene: Scene, terms: SceneBattle) -> None:
    """All who are fit join it, but one whom the fury would doom is only called."""
    game, store = view.game, bot.store
    if not view.fit:
        return
    called = [s for s in view.fit if terms.deadly and Doomed() in join(s.character).beats]
    battle = Battle(
        0,
        game.channel_id,
        scene.title,
        fearless=terms.fearless,
        episode=game.id,
        deadly=terms.deadly,
        called=tuple(hero.id for hero in called),
        round_entry=store.last_entry + 1,
    )
    battle = store.battles.add(battle)
    fighting = replace(game, battle=battle.id)
    record = partial(bot.record, parent=game.scene_entry)
    record("battle", battles=[(None, battle)], playthrough=(game, fighting), text=scene.title)
    keys = rule.enemies_of(terms, len(view.party)).elements()
    enemies = make_cast(bot, (view.episode.cast[key] for key in keys))
    met = replace(battle, roster=tuple(enemy.id for enemy in enemies))
    made = (Step(None, enemy) for enemy in enemies)
    record("foe", *made, battles=[(battle, met)], playthrough=(fighting, fighting))
    allies = store.sheets.get(game.allies)
    joining = [hero for hero in view.fit if hero not in called]
    joining += [allies[who] for who in game.allies if allies[who].can_fight]
    # Only a GM's jump between scenes can bring more allies than the file allows for.
    if joining := joining[: MOST_FIGHTERS - len(enemies) - len(called)]:
        add_fighters(bot, view_of(bot, met), joining)
