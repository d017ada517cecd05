"""The fallen: how each died, and what they had done."""

from collections import defaultdict
from dataclasses import dataclass

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.story.events import Death, Felled, Progress, Story
from bot.play.story.passages import passages
from bot.play.story.sessions import WHOLE
from bot.play.story.telling import Teller
from bot.store.sheets import Sheet, Status

FALLEN_PAGE = 5


@dataclass(frozen=True, slots=True)
class Life:
    """One hero's thread of a story."""

    hero: Sheet
    progress: list[Progress]
    # None for the living, and for one who was brought to the table dead.
    death: Death | None

    @property
    def kills(self) -> int:
        return sum(step.moved.get("kills", 0) for step in self.progress)


def lives_in(story: Story, heroes: list[Sheet]) -> list[Life]:
    """Each hero's life, as a story tells it."""
    progress: defaultdict[int, list[Progress]] = defaultdict(list)
    for step in story.progress:
        progress[step.hero.id].append(step)
    deaths = {event.hero.id: event for event in story.events if isinstance(event, Death)}
    return [
        Life(hero, progress[hero.id], deaths.get(hero.id) if hero.character.dead else None)
        for hero in heroes
    ]


@dataclass(frozen=True, slots=True)
class Fallen:
    lives: list[Life]
    page: int
    total: int


def all_heroes(ctx: GameContext) -> list[Sheet]:
    """The campaign's heroes, the dead and retired included."""
    return ctx.store.sheets.with_status(Status.HERO, Status.RETIRED_HERO)


def the_fallen(page: int = 0) -> Move[Fallen]:
    """One page of the dead, the newest heroes first."""

    async def move(game: Game, caller: Caller) -> Fallen:
        heroes = await game.read(caller, all_heroes)
        dead = [hero for hero in reversed(heroes) if hero.character.dead]
        if not dead:
            raise Refusal("No hero has died here: see /party for the living.")
        shown = min(page, (len(dead) - 1) // FALLEN_PAGE)
        lives = []
        for hero in dead[shown * FALLEN_PAGE :][:FALLEN_PAGE]:
            lives += lives_in(await _story_of(game, caller, hero), [hero])
        return Fallen(lives, shown, len(dead))

    return move


async def _story_of(game: Game, caller: Caller, hero: Sheet) -> Story:
    """The story of one hero's entries.

    A rival who died later of their blow is a kill, and only that rival's entries show it.
    """

    async def thread_of(who: int) -> Story:
        teller = Teller()
        async for passage in passages(game, caller, WHOLE, who):
            teller.read(passage)
        return teller.story

    story = await thread_of(hero.id)
    felled = (event.blow for event in story.events if isinstance(event, Felled))
    for rival in {blow.target.id for blow in felled if blow.by and blow.by.id == hero.id}:
        theirs = (await thread_of(rival)).progress
        own = {each.number for each in story.progress if "kills" in each.moved}
        story.progress.extend(
            each
            for each in theirs
            if each.hero.id == hero.id and "kills" in each.moved and each.number not in own
        )
    return story
