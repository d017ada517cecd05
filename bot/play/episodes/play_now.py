"""What Play now has for the caller: episodes, games to take up, and the endings reached so far."""

from collections import defaultdict
from typing import NamedTuple

from bot.play.core.context import GameContext
from bot.play.core.game import reads
from bot.play.episodes.files import Offered, offered
from bot.store.entry import Entry
from bot.store.playthroughs import Playthrough
from bot.store.scene_words import SceneWords
from bot.store.sheets import Sheet
from rules.episodes.episode import Ending

# As many as a menu holds.
_MOST_ASIDE = 25
# Endings are looked for among this many of the table's latest games.
_MOST_ENDED = 500


class GamePutAside(NamedTuple):
    number: int
    title: str
    scene: str
    party: list[Sheet]


class Reached(NamedTuple):
    scene: str
    ending: Ending


class PlayNow(NamedTuple):
    offer: Offered
    aside: list[GamePutAside]
    # By the episode's title.
    endings: dict[str, list[Reached]]


@reads
def look(ctx: GameContext) -> PlayNow:
    """List what the caller can start or go on with, and the endings that they have reached."""
    heroes = {sheet.id for sheet in ctx.store.sheets.owned_by(ctx.caller.user_id)}
    return PlayNow(offered().within(ctx), _put_aside(ctx, heroes), _endings(ctx, heroes))


def _put_aside(ctx: GameContext, heroes: set[int]) -> list[GamePutAside]:
    """The caller's own come first, and then the latest. A GM sees them all."""
    games = sorted(ctx.store.playthroughs.put_aside(), key=lambda game: -(game.since or 0))
    own = [game for game in games if heroes.intersection(game.party)]
    if ctx.is_gm:
        own += [game for game in games if game not in own]
    games = own[:_MOST_ASIDE]
    titles = _titles(ctx, games)
    cast = ctx.store.sheets.get({who for game in games for who in game.party})
    return [
        GamePutAside(game.id, *titles[game.id], [cast[who] for who in game.party]) for game in games
    ]


def _endings(ctx: GameContext, heroes: set[int]) -> dict[str, list[Reached]]:
    games = ctx.store.playthroughs.latest_over(_MOST_ENDED)
    own = [game for game in reversed(games) if game.ending and heroes.intersection(game.party)]
    # One game of each ending is enough to name it.
    own = list({(game.file, game.story.scene): game for game in own}.values())
    titles = _titles(ctx, own)
    endings: defaultdict[str, list[Reached]] = defaultdict(list)
    for game in own:
        title, scene = titles[game.id]
        if game.ending and Reached(scene, game.ending) not in endings[title]:
            endings[title].append(Reached(scene, game.ending))
    return dict(endings)


def _titles(ctx: GameContext, games: list[Playthrough]) -> dict[int, tuple[str, str]]:
    """Each game's title and that of its scene. They are in the journal, so no file is read."""
    numbers = {number for game in games for number in (game.id, game.scene_entry or game.id)}
    entries = {entry.number: entry for entry in ctx.store.journal.load(numbers)}
    # In release 2.0.0, a game lost its title if whoever started it erased their data.
    return {
        game.id: (
            entries[game.id].text or "An episode",
            _scene_title(ctx, entries[game.scene_entry or game.id]),
        )
        for game in games
    }


def _scene_title(ctx: GameContext, entry: Entry) -> str:
    title = SceneWords.of(entry).title
    named = {}
    if title.heroes:
        named = ctx.store.sheets.get(title.heroes)
    return title.naming(lambda who: named[who].name or "Someone erased")
