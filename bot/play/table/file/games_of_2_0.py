"""Upgrading the games in a table file of release 2.0.0, as its database's are upgraded."""

from collections import defaultdict
from collections.abc import Sequence

from bot.play.table.file.records import EntryRecord, Json, StateRecord
from bot.store.episode_files import EpisodeFile
from migrations.games_of_2_0 import OldGame, outline_of


class OldGames:
    """Give it each entry in order, and then each game."""

    def __init__(self, games: Sequence[StateRecord], files: Sequence[EpisodeFile]) -> None:
        played = {game.state["file"] for game in games}
        outlines = {file.number: outline_of(file.text) for file in files if file.number in played}
        # The entries of a game outlast it, if its author has erased its file.
        self._games: dict[int, OldGame] = defaultdict(lambda: OldGame({}))
        for game in games:
            self._games[game.id] = OldGame(outlines[game.state["file"]])

    def entry(self, item: Json) -> Json:
        if not item.get("episode_changes"):
            return item
        record = EntryRecord.model_validate(item)
        game = self._games[record.details["episode"]]
        return item | {"episode_changes": game.changes(record.episode_changes)}

    def game(self, record: StateRecord) -> StateRecord:
        return record.model_copy(update={"state": self._games[record.id].state(record.state)})
