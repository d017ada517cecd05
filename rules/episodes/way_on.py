"""Moving a story on: finding the next scene, and opening it. The table and the checker share it."""

from collections.abc import Collection
from dataclasses import replace

from rules.battle.fight import Result
from rules.dice import Dice
from rules.episodes import loot
from rules.episodes.choices import open_choices
from rules.episodes.conditions import number_of
from rules.episodes.contests import one_rolls_for_all
from rules.episodes.effects import apply_effects
from rules.episodes.episode import Casting, Episode, ForkLine, Scene
from rules.episodes.perils import spare_heroes
from rules.episodes.story import HeroId, Situation, Story, StoryStep

# After passing through this many scenes in a row, the story waits for Go on.
MOST_PASSED = 100


def new_story(episode: Episode) -> Story:
    """A story that has not begun."""
    return Story(counters=tuple(counter.start for counter in episode.counters.values()))


def open_scene(now: Situation, key: str, dice: Dice) -> StoryStep:
    """Go straight to a scene: the first, or any that a GM picks."""
    return travel(StoryStep(now, dice), key)


def choose(now: Situation, place: int, dice: Dice, voters: Collection[HeroId] = ()) -> StoryStep:
    """Take one of the open choices, and pay its price."""
    [choice] = [each for each in open_choices(now) if each.place == place]
    step = StoryStep(now, dice)
    step.turn_to(choice.hero)
    loot.pay(step, choice.price, now.here_or_else(now.living), first=voters)
    return travel(step, now.scene.choices[place].to)


def go_on(now: Situation, dice: Dice, result: Result = "win") -> StoryStep:
    """Leave a scene that has no choices. `result` is that of its check, match or battle."""
    step = StoryStep(now, dice, is_about_its_lead=one_rolls_for_all(now.scene))
    return travel(step, _next_scene(step, result))


def all_have_died(now: Situation, dice: Dice) -> StoryStep:
    """Open the scene of `if_all_die`. Unless it is an ending, it waits for a hero to join."""
    key = now.episode.if_all_die
    if key is None:
        raise LookupError("the episode has no scene for when all die")
    step = StoryStep(now, dice)
    fatal_scene = now.story.fatal_scene
    if fatal_scene is None:
        fatal_scene = now.story.scene
    _visit(step, key)
    if step.now.scene.end:
        _have_effects(step)
    else:
        step.set_story(replace(step.now.story, fatal_scene=fatal_scene, needs_a_hero=True))
    return step


def welcome(now: Situation, dice: Dice) -> StoryStep:
    """A hero has joined a story in which all had died, and its scene now has its effects."""
    step = StoryStep(now.with_story(replace(now.story, needs_a_hero=False)), dice)
    _have_effects(step)
    return step


def travel(step: StoryStep, key: str) -> StoryStep:
    """Open a scene, and pass on through any that have no text and nothing to face."""
    while True:
        _visit(step, key)
        _have_effects(step)
        if step.now.scene.text or step.now.story.perils or len(step.opened) >= MOST_PASSED:
            return step
        key = _next_scene(step, "win")


def _visit(step: StoryStep, key: str) -> None:
    story, place = step.now.story, step.now.episode.scene_places[key]
    visits = {**story.visits, place: story.visits.get(place, 0) + 1}
    step.set_story(
        replace(story, scene=place, visits=visits, picks=(), fatal_scene=None, needs_a_hero=False)
    )
    step.opened.append(key)


def _have_effects(step: StoryStep) -> None:
    """A scene opens in this order: its lead, and then its effects."""
    scene = step.now.scene
    if step.now.living:
        step.now = step.now.with_lead(_lead(step, scene.lead))
    if step.now.story.visit == 1 or scene.effects.repeat:
        apply_effects(step, scene.effects, step.now.living)
        spare_heroes(step, step.now.away)


def _lead(step: StoryStep, casting: Casting | None) -> HeroId:
    now = step.now
    heroes = now.here_or_else(now.living)
    if casting is None:
        if step.is_about_its_lead or now.lead in heroes:
            return now.lead
        return now.greatest_in_pathos(heroes)
    if casting.of is None:
        return heroes[step.cast_lot(len(heroes)) - 1]
    numbers = {who: number_of(now.heroes[who], casting.of) for who in heroes}
    if casting.by == "highest":
        return max(heroes, key=numbers.__getitem__)
    return min(heroes, key=numbers.__getitem__)


def _next_scene(step: StoryStep, result: Result) -> str:
    now, scene = step.now, step.now.scene
    if now.story.fatal_scene is not None:
        fatal = now.episode.scene_at(now.story.fatal_scene)
        return _after(fatal, "lose") or now.episode.scene_keys[now.story.fatal_scene]
    for line in scene.fork:
        if (key := _follow_line(step, line)) is not None:
            return key
    if scene.next is not None:
        return scene.next
    key = _after(scene, result)
    # A GM can jump to the scene of `if_all_die`, which has no way on of its own.
    if key is None:
        return now.episode.start
    return key


def _after(scene: Scene, result: Result) -> str | None:
    """Where the result of a scene's check, match or battle leads."""
    if scene.check:
        if result == "win":
            return scene.check.success
        return scene.check.failure
    if scene.battle and scene.battle.fled is not None and result == "fled":
        return scene.battle.fled
    if contest := scene.battle or scene.match:
        if result == "win":
            return contest.win
        return contest.lose
    return None


def _follow_line(step: StoryStep, line: ForkLine) -> str | None:
    """The scene that a line of a fork leads to, or None if the line does not apply."""
    now = step.now
    if not line.conditions.hold(now):
        return None
    if line.chance is not None and step.cast_lot(6) > line.chance:
        return None
    hero = line.conditions.hero_who_meets(now)
    if line.draw is None:
        step.turn_to(hero)
        return line.to
    deck = _left_to_draw(now.with_lead(hero), line.draw)
    if not deck:
        return None
    key = deck[step.cast_lot(len(deck)) - 1]
    step.turn_to(hero)
    step.turn_to(now.episode.scenes[key].conditions.hero_who_meets(step.now))
    return key


def _left_to_draw(now: Situation, deck: str) -> list[str]:
    """The scenes of a deck that have not been seen, and whose conditions hold."""
    episode = now.episode
    unseen = [
        key for key in episode.decks[deck] if episode.scene_places[key] not in now.story.visits
    ]
    return [key for key in unseen if episode.scenes[key].conditions.hold(now)]
