"""The fallen: how each died, and what they had done."""

from collections import defaultdict
from dataclasses import dataclass

from bot.play.core.caller import Caller
from bot.play.core.context import GameContext
from bot.play.core.game import Game, Move
from bot.play.core.refusal import Refusal
from bot.play.story.events import Death
from bot.play.story.passages import passages
from bot.play.story.sessions import WHOLE
from bot.play.story.story import Shift, Story
from bot.play.story.telling import Teller
from bot.store.sheets import Sheet, Status

FALLEN_PAGE = 5


@dataclass(frozen=True, slots=True)
class Life:
    """One hero's thread of a story."""

    hero: Sheet
    shifts: list[Shift]
    # None for the living, and for one who was brought to the table dead.
    death: Death | None

    @property
    def kills(self) -> int:
        return sum(shift.moved.get("kills", 0) for shift in self.shifts)


def lives_in(story: Story, heroes: list[Sheet]) -> list[Life]:
    shifts: defaultdict[int, list[Shift]] = defaultdict(list)
    for shift in story.shifts:
        shifts[shift.hero.id].append(shift)
    deaths = {event.hero.id: event for event in story.events if isinstance(event, Death)}
    return [
        Life(hero, shifts[hero.id], deaths.get(hero.id) if hero.character.dead else None)
        for hero in heroes
    ]


@dataclass(frozen=True, slots=True)
class Fallen:
    lives: list[Life]
    page: int
    total: int


def all_heroes(ctx: GameContext) -> list[Sheet]:
    return ctx.store.sheets.with_status(Status.HERO, Status.RETIRED_HERO)


def the_fallen(page: int = 0) -> Move[Fallen]:
    """The newest heroes first."""

    async def move(game: Game, caller: Caller) -> Fallen:
        dead = [
            each for each in reversed(await game.read(caller, all_heroes)) if each.character.dead
        ]
        if not dead:
            raise Refusal("No hero has died here: see /party for the living.")
        shown = min(page, (len(dead) - 1) // FALLEN_PAGE)
        lives = []
        for hero in dead[shown * FALLEN_PAGE :][:FALLEN_PAGE]:
            teller = Teller()
            async for passage in passages(game, caller, WHOLE, hero.id):
                teller.hear(passage)
            lives += lives_in(teller.story, [hero])
        return Fallen(lives, shown, len(dead))

    return move
