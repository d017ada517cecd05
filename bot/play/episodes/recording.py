"""Between the story engine and the store: what a step of the story does, as one entry."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.play.core.context import GameContext
from bot.play.core.entry_view import EntryView, Step
from bot.play.core.limits import add_numbered
from bot.play.episodes.state import SceneView
from bot.store.kinds import EntryKind, SceneDetails
from bot.store.playthroughs import Playthrough
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet, Status
from rules.character import Character
from rules.episodes.story import Ally, StoryStep

# A scene's card tells this many of the latest things that have happened in it.
_MOST_TOLD = 30


def steps_of(
    ctx: GameContext, view: SceneView, step: StoryStep, *, whole_party: bool = False
) -> tuple[list[Step], Playthrough]:
    """What a step does to the heroes and allies, and the game with its story moved on."""
    steps = []
    for hero in view.party:
        after, beats = step.now.heroes[hero.id], tuple(step.beats.get(hero.id, ()))
        if whole_party or beats or after != hero.character:
            steps.append(Step(hero, hero.with_character(after), beats))
    game = replace(view.game, story=step.now.story)
    if step.now.allies == view.now.allies:
        return steps, game
    ally_steps, allies = _steps_of_allies(ctx, view, step.now.allies)
    roles = tuple(view.episode.cast_keys.index(ally.key) for ally in allies)
    ids = tuple(ally.id or 0 for ally in allies)
    return [*steps, *ally_steps], replace(game, allies=ids, ally_roles=roles)


def _steps_of_allies(
    ctx: GameContext, view: SceneView, allies: Sequence[Ally]
) -> tuple[list[Step], list[Ally]]:
    """Those who have left retire, the others are as the story leaves them, and some may be new."""
    staying = [ally for ally in allies if ally.id is not None]
    kept = {ally.id: ally.character for ally in staying}
    steps = retiring(view.cast[who] for who in view.game.allies if who not in kept)
    for who in view.game.allies:
        if who in kept and kept[who] != view.cast[who].character:
            steps.append(Step(view.cast[who], view.cast[who].with_character(kept[who])))
    joining = (ally for ally in allies if ally.id is None)
    for key, alike in groupby(joining, key=lambda ally: ally.key):
        for sheet in make_cast(ctx, (ally.character for ally in alike)):
            steps.append(Step(None, sheet))
            staying.append(Ally(key, sheet.character, sheet.id))
    return steps, staying


def record_happening(
    ctx: GameContext,
    view: SceneView,
    kind: EntryKind,
    step: StoryStep,
    words: SceneWords = SceneWords(),
    *,
    of: Sheet | None = None,
) -> EntryView:
    """Record a step that stays within the scene, for its card to tell. `of` is who made it."""
    steps, game = steps_of(ctx, view, step)
    if of is not None:
        own = [each for each in steps if each.after.id == of.id] or [Step(of, of)]
        steps = [*own, *(each for each in steps if each.after.id != of.id)]
    number = ctx.next_entry
    game = replace(game, told=(*game.told, number)[-_MOST_TOLD:])
    # The party has the whole of its time to face something, and again once all is faced.
    if bool(game.story.perils) != bool(view.now.story.perils):
        game = replace(game, since=number)
    words = words._replace(deed="; ".join(step.deeds))
    return ctx.record(
        kind,
        *steps,
        playthrough=(view.game, game),
        free_beats=tuple(step.own_beats),
        text=words.text,
        details=SceneDetails(named=words.named),
        parent=view.game.scene_entry,
    )


def retiring(foes: Iterable[Sheet]) -> list[Step]:
    """These of the cast leave the table."""
    return [
        Step(foe, foe.with_fields({"retired": True})) for foe in foes if foe.status is Status.FOE
    ]


def make_cast(ctx: GameContext, foes: Iterable[Character]) -> list[Sheet]:
    """Store these foes, for no user. Several of one name are numbered."""
    made = []
    for foe, count in Counter(foes).items():
        made += add_numbered(ctx.store, None, foe, count)
    return made
