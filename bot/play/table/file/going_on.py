"""Which of a table file's games and battles goes on after an import. A channel holds only one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.core.limits import CHARACTERS_A_CAMPAIGN
from bot.play.table.file.records import StateRecord
from bot.store.episode_files import EpisodeFile


@dataclass(frozen=True, slots=True)
class GoingOn:
    """Games and battles are known by the file's own ids."""

    # The game or lobby that goes on, and its episode's title.
    game: int | None
    title: str
    # The games in play. All but `game` are put aside once they have arrived.
    begun: set[int]
    # The battles that arrive under way: those games' own, and any of a GM's that goes on.
    battles: set[int]
    # How many others were under way.
    gms_battles: int
    lobbies: int


def going_on(
    games: Sequence[StateRecord], battles: Sequence[StateRecord], files: Sequence[EpisodeFile]
) -> GoingOn:
    """The episode in play that moved on last, or else the latest battle, or else lobby."""
    under_way = [game for game in games if not game.state["over"]]
    begun = [game for game in under_way if not _is_gathering(game)]
    lobbies = [game for game in under_way if _is_gathering(game)]
    if len(begun) > CHARACTERS_A_CAMPAIGN:
        raise ValueError("it has more games in play than a table has heroes")
    fought = [battle for battle in battles if not battle.state.get("over")]
    of_gms = [battle for battle in fought if not battle.state.get("episode")]
    arriving = {game.state["battle"] for game in begun} & {battle.id for battle in fought}

    chosen = None
    if begun:
        chosen = max(begun, key=lambda game: game.state["since"])
        # Its story waits for a GM's battle in its own channel, so that battle goes on too.
        beside = [battle for battle in of_gms if battle.channel_id == chosen.channel_id]
        if beside and chosen.state["battle"] not in arriving:
            arriving.add(beside[-1].id)
            of_gms.remove(beside[-1])
    elif of_gms:
        arriving.add(of_gms[-1].id)
    elif lobbies:
        chosen = lobbies[-1]

    titles = {file.number: file.title for file in files}
    return GoingOn(
        game=chosen.id if chosen else None,
        title=titles[chosen.state["file"]] if chosen else "",
        begun={game.id for game in begun},
        battles=arriving,
        gms_battles=len(of_gms),
        lobbies=len(lobbies),
    )


def _is_gathering(game: StateRecord) -> bool:
    return bool(game.state["aside"]) or game.state["story"]["scene"] is None
